#include "hub/admin/sweeper.hpp"

#include "hub/changes/cleanups.hpp"
#include "hub/changes/deadlines.hpp"
#include "hub/store/rows/idempotency.hpp"
#include "hub/store/rows/search.hpp"

namespace spoke::hub {

Sweeper::Sweeper(const Services& services, const Connections& connections, const LogTail& tail)
    : services_(services), tail_(tail) {
  const auto always = [](Slice slice) { return [slice = std::move(slice)] { return slice; }; };
  const auto renewing = [&connections] {
    return [connected = connections.presences()](Tx& tx) {
      sweep_presence(tx, connected);
      return false;
    };
  };
  const auto forgetting = [](Tx& tx) {
    return forget_keys(tx, ServedTime(tx).ago(tx.limits.key_retention));
  };
  // On a full disk, the index would take the room that has been freed for messages.
  const auto indexing = [this] {
    return [put_off = services_.store.problem().has_value()](Tx& tx) {
      return !put_off && index_new_messages(tx);
    };
  };
  const auto erasing = [](Tx& tx) {
    return continue_cleanups(tx, true) || wipe_stale_index(tx, false);
  };
  add({.next = renewing, .only = 0, .period = services.limits.heartbeat});
  add({.next = always(sweep_deadlines)});
  add({.next = always(forgetting),
       .only = 1});  // Any one lock keeps two hubs from doing it at once.
  add({.next = indexing});
  add({.next = always(erasing), .essential = true});
}

void Sweeper::add(Sweep sweep) {
  sweep.timer = std::make_unique<net::Timer>(services_.loop);
  begin_round(sweeps_.emplace_back(std::move(sweep)));
}

void Sweeper::begin_round(Sweep& sweep) {
  if (sweep.only) sweep.due.push_back(*sweep.only);
  for (const auto& [workspace, seq] : tail_.position().seqs) {
    if (!sweep.only) sweep.due.push_back(workspace);
  }
  go_on(sweep);
}

void Sweeper::go_on(Sweep& sweep) {
  if (stopped_) return;
  if (sweep.due.empty())
    return sweep.timer->after(sweep.period, [this, &sweep] { begin_round(sweep); });
  services_.store.write<bool>(
      {.workspace = sweep.due.front(), .essential = sweep.essential, .alone = true}, sweep.next(),
      [this, &sweep](const Result<bool>& more) {
        if (!more.value_or(false)) sweep.due.pop_front();
        go_on(sweep);
      });
}

}  // namespace spoke::hub
