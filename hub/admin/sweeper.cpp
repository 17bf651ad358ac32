#include "hub/admin/sweeper.hpp"

#include "hub/changes/deadlines.hpp"

namespace spoke::hub {
namespace {

constexpr Duration kPeriod = std::chrono::seconds(1);

}  // namespace

Sweeper::Sweeper(const Services& services, const Connections& connections)
    : services_(services),
      presence_(services.loop),
      deadlines_(services.loop),
      index_(services.loop),
      erased_(services.loop) {
  repeat(presence_, services.limits.heartbeat, [&connections] {
    return [connected = connections.presences()](Scope& scope) {
      sweep_presence(scope, connected);
      return false;
    };
  });
  repeat(deadlines_, kPeriod, [] {
    return [](Scope& scope) {
      sweep_deadlines(scope);
      return false;
    };
  });
  // Indexing a message costs as much as storing it, and a search brings the index up to date
  // itself.
  repeat(index_, kPeriod, [this] {
    return [put_off = services_.store.crowded() || services_.store.problem()](Scope& scope) {
      return !put_off && sweep_index(scope.tx);
    };
  });
  repeat(
      erased_, kPeriod, [] { return [](Scope& scope) { return sweep_erased(scope.tx, false); }; },
      Store::Access::essential_write);
}

void Sweeper::stop() {
  stopped_ = true;
}

void Sweeper::repeat(net::Timer& timer, Duration period, const std::function<Sweep()>& next,
                     Store::Access access) {
  if (stopped_) return;
  services_.store.submit<bool>(
      access,
      [&limits = services_.limits, sweep = next()](Tx& tx) {
        Scope scope{tx, limits};
        return sweep(scope);
      },
      [this, &timer, period, next, access](const Result<bool>& again) {
        timer.after(again.value_or(false) ? Duration::zero() : period,
                    [this, &timer, period, next, access] { repeat(timer, period, next, access); });
      });
}

}  // namespace spoke::hub
