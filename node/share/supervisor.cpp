#include "node/share/supervisor.hpp"

#include <fmt/core.h>

#include "node/link/hub_address.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/os/terminal.hpp"

namespace spoke::node {
namespace {

constexpr Duration kTick{200};

Path lock_file(const Home& home) {
  return home.share_directory() / "share.lock";
}
Path state_file(const Home& home) {
  return home.share_directory() / "state.json";
}
Path last_url_file(const Home& home) {
  return home.share_directory() / "last-url";
}
Path stop_file(const Home& home) {
  return home.share_directory() / "stop";
}

}  // namespace

// The file outlives a `spoke share` that is killed, and the lock does not.
ShareState load_share_state(const Home& home) {
  auto state = decode<ShareState>(parse_json(read_file(state_file(home)).value_or("")))
                   .value_or(ShareState{});
  if (!FileLock::is_held(lock_file(home))) return {.problem = state.problem};
  state.sharing = true;
  return state;
}

Result<> request_share_stop(const Home& home) {
  return write_file(stop_file(home), "");
}

std::string_view share_ended_message(bool watching) {
  return watching ? "Invites no longer use the tunnel, which is open until its cloudflared stops."
                  : "Sharing has stopped; the URL no longer reaches the hub.";
}

Result<std::unique_ptr<FileLock>> take_share_lock(const Home& home) {
  SPOKE_CHECK(make_private_directory(home.root()));
  SPOKE_CHECK(make_private_directory(home.share_directory()));
  SPOKE_TRY(lock, FileLock::try_take(lock_file(home)));
  if (!lock) {
    return fail(Errc::conflict, "`spoke share` is already running",
                "`spoke share --status` shows its URL, and `spoke share --stop` stops it");
  }
  std::filesystem::remove(state_file(home));
  std::filesystem::remove(stop_file(home));
  return std::move(lock);
}

ShareSupervisor::ShareSupervisor(net::EventLoop& loop, const Home& home, Membership hub,
                                 bool watching, const std::string& beacon, OnUrl on_url)
    : loop_(loop),
      home_(home),
      hub_(std::move(hub)),
      watching_(watching),
      beacon_(beacon.empty() ? std::nullopt : std::optional(beacon)),
      on_url_(std::move(on_url)),
      ticker_(loop) {}

Result<> ShareSupervisor::run(const StartTunnel& start, std::optional<TimePoint> until,
                              const std::function<bool()>& should_stop) {
  state_ = {.sharing = true,
            .pid = process_id(),
            .until = until,
            .watching = watching_,
            .beacon = beacon_};
  save_state();
  bool gone = false;
  SPOKE_TRY(tunnel, start({.on_up = [this](const std::string& url) { on_up(url); },
                           .on_down = [this](const Error& why) { on_down(why); },
                           .on_failed = [this](const Error& error) { failure_ = error; },
                           .on_stopped = [&gone] { gone = true; }}));
  tick();
  loop_.run_until([&] { return failure_ || told_to_stop_ || should_stop(); });
  ticker_.cancel();
  tunnel->stop();
  state_ = {.problem = failure_};
  std::ignore = update_lease();  // If the hub cannot be told, the lease lapses by itself.
  save_state();
  loop_.run_until([&] { return gone; });
  if (failure_) return fail(*failure_);
  note(share_ended_message(watching_));
  return {};
}

void ShareSupervisor::on_up(const std::string& url) {
  state_.url = url;
  state_.problem.reset();
  if (const auto told = update_lease();
      !told && (announced_.empty() || !is_passing(told.error()))) {
    failure_ = told.error();
    return;
  }
  state_.moved = state_.moved || read_file(last_url_file(home_)).value_or(url) != url;
  if (const auto saved = write_file(last_url_file(home_), url); !saved) warn(saved.error().message);
  save_state();
  const std::string before = std::exchange(announced_, url);
  before == url ? note("The tunnel is back, at the same URL.") : on_url_(state_, before.empty());
}

void ShareSupervisor::on_down(const Error& why) {
  warn(fmt::format(
      "The tunnel is down: {}. Trying again{}.", why.message,
      why.retry_after_ms ? " in " + format_duration(Duration(*why.retry_after_ms)) : ""));
  if (why.hint) note("  If it stays down: " + *why.hint);
  state_.url.reset();
  state_.problem = why;
  std::ignore = update_lease();
  save_state();
}

void ShareSupervisor::tick() {
  ticker_.after(kTick, [this] { tick(); });
  const TimePoint now = current_time();
  told_to_stop_ =
      std::filesystem::exists(stop_file(home_)) || (state_.until && now >= *state_.until);
  if (state_.url && renewal_.has_passed()) renew();
}

void ShareSupervisor::renew() {
  const auto told = update_lease();
  if (told) {
    if (!std::exchange(hub_is_unreachable_, false)) return;
    state_.problem.reset();
    return save_state();
  }
  Error why = told.error();
  if (!is_passing(why)) {
    why.message = "sharing has stopped: " + why.message;
    failure_ = why;
  } else if (!std::exchange(hub_is_unreachable_, true)) {
    why.message = "The hub does not answer: " + why.message;
    warn(why.message);
    state_.problem = why;
    save_state();
  }
}

// The holder is the same each time, so that a restart can take over the lease of a killed one.
Result<> ShareSupervisor::update_lease() {
  renewal_ = Deadline(kShareLease / 3);
  SPOKE_CHECK(call_hub(hub_, api::kHubShare, {hub_.node_id.value, state_.url, beacon_}));
  return {};
}

void ShareSupervisor::save_state() {
  if (const auto saved = write_file(state_file(home_), dump_json(encode(state_))); !saved) {
    warn(saved.error().message);
  }
}

}  // namespace spoke::node
