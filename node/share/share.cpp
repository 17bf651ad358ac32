#include "node/share/share.hpp"

#include <fmt/core.h>

#include "node/link/hub_address.hpp"
#include "node/share/launch.hpp"
#include "node/share/origin.hpp"
#include "node/share/preflight.hpp"
#include "node/state/schema.hpp"
#include "shared/os/descriptors.hpp"
#include "shared/os/terminal.hpp"
#include "shared/os/wait.hpp"

namespace spoke::node {
namespace {

constexpr Duration kStopTimeout = std::chrono::seconds(45);
constexpr Duration kDetachTimeout = std::chrono::seconds(30);

std::string_view how_to_stop(const ShareOptions& options) {
  if (options.watch) return "stop its cloudflared, as the share script does with `--docker --stop`";
  return options.detach ? "run `spoke share --stop`" : "press Ctrl-C, or run `spoke share --stop`";
}

// Null if there is no hub yet, or if it is the home's own and is not running.
Result<std::optional<Membership>> running_hub(const Home& home, const ShareOptions& options) {
  SPOKE_TRY(db, open_state(home));
  if (load_memberships(*db).empty()) return std::nullopt;
  SPOKE_TRY(joined, choose_membership(*db, options.workspace));
  SPOKE_TRY(url, parse_hub_url(joined.url));
  auto hub = check_shareable(joined);
  const bool own_and_stopped = own_hub_is_stopped(home) && net::is_loopback(url.endpoint.host);
  if (!hub && hub.error().code == Errc::unavailable && own_and_stopped) return std::nullopt;
  SPOKE_CHECK(hub);
  return std::move(*hub);
}

// In a container, the hub already runs on the home's data, and nobody has joined it from there.
Result<> adopt_own_hub(const Home& home, const ShareOptions& options) {
  SPOKE_TRY(db, open_state(home));
  if (!load_memberships(*db).empty() || !std::filesystem::exists(home.hub_data())) return {};
  net::EventLoop loop;
  LocalHub own(loop, home);
  SPOKE_CHECK(own.adopt(options.hub));
  note(fmt::format(
      "Joined the hub as its admin `{}`. For a link of your own: spoke-hub invite --role admin",
      own.membership().member));
  return {};
}

Result<std::unique_ptr<Origin>> open_origin(net::EventLoop& loop, const TunnelOptions& tunnel,
                                            const Membership& hub) {
  const auto dial = [&loop, hub](const net::OnDialled& done) {
    dial_hub(loop, {hub}, [done](std::size_t, auto connection) { done(std::move(connection)); });
  };
  prepare_to_serve();
  // A connection takes two descriptors, and the node in this process needs its own.
  return Origin::open(loop, {.directory = tunnel.directory,
                             .is_named = tunnel.named.has_value(),
                             .connections = descriptor_limit() / 4,
                             .dial_hub = dial});
}

Result<> share_hub(net::EventLoop& loop, const Home& home, const ShareOptions& options,
                   const Membership& hub, const std::function<bool()>& should_stop) {
  TunnelOptions tunnel = options.tunnel;
  tunnel.directory = home.share_directory();
  note(options.watch ? "Waiting for the tunnel..." : "Starting the tunnel...");
  std::unique_ptr<Origin> origin;
  const auto start = [&](Tunnel::Handlers handlers) -> Result<std::unique_ptr<Tunnel>> {
    if (options.watch) {
      return Tunnel::watch(loop, {*options.watch, options.hostname, tunnel.timings},
                           std::move(handlers));
    }
    SPOKE_TRY(opened, open_origin(loop, tunnel, by_tls_only(hub)));
    origin = std::move(opened);
    tunnel.origin = origin->service();
    return Tunnel::start(loop, tunnel, std::move(handlers));
  };
  const auto on_url = [&](const ShareState& state, bool first) {
    options.print_url(state.url.value_or(""));
    warn_if_moved(state);
    if (first && !options.no_invite) print_welcome(hub, how_to_stop(options));
  };
  ShareSupervisor supervisor(loop, home, by_tls_only(hub), options.watch.has_value(),
                             options.beacon, on_url);
  return supervisor.run(
      start, options.duration ? std::optional(current_time() + *options.duration) : std::nullopt,
      should_stop);
}

Result<> share_in_foreground(const Home& home, const ShareOptions& options,
                             const std::optional<Membership>& running) {
  const auto lock = take_share_lock(home);
  SPOKE_CHECK(lock);
  net::EventLoop loop;
  const net::StopSignal signal(loop);
  if (running) return share_hub(loop, home, options, *running, [&] { return signal.raised(); });

  note("Starting a hub on this machine...");
  LocalHub own(loop, home);
  const auto shared = [&]() -> Result<> {
    SPOKE_CHECK(own.start(options.hub, signal));
    SPOKE_TRY(hub, check_shareable(own.membership()));
    return share_hub(loop, home, options, hub, [&] { return signal.raised() || own.ended(); });
  }();
  const auto stopped = own.stop();
  return shared ? stopped : shared;
}

Launch detached_self(const ShareOptions& options) {
  Launch launch{
      {own_program().string(), "share", "--yes", "--no-invite", "--cloudflared",
       options.tunnel.cloudflared, "--timeout", format_duration(options.tunnel.timings.start_up),
       "--outage", format_duration(options.tunnel.timings.outage)},
      {},
      current_environment()};
  const auto pass = [&](const char* flag, const std::optional<std::string>& value) {
    if (value) launch.command.insert(launch.command.end(), {flag, *value});
  };
  pass("--workspace", options.workspace);
  pass("--name", options.hub.name);
  pass("--listen", options.hub.listen);
  pass("--http-listen", options.hub.http_listen);
  pass("--token-file", options.token_file);
  pass("--beacon", options.beacon.empty() ? "none" : options.beacon);
  pass("--hostname", options.hostname);
  if (options.watch) pass("--watch", to_string(*options.watch));
  if (options.duration) pass("--for", format_duration(*options.duration));
  return launch;
}

// The error that a failed `spoke` left at the end of its log.
std::optional<std::string> last_error(const Path& log) {
  constexpr std::string_view kMark = "\nspoke: ";
  const std::string said = "\n" + read_file(log).value_or("");
  const auto at = said.rfind(kMark);
  if (at == std::string::npos) return std::nullopt;
  return std::string(trim(said.substr(at + kMark.size())));
}

Result<> share_in_background(const Home& home, const ShareOptions& options) {
  const Path log = home.share_directory() / "share.log";
  net::EventLoop loop;
  const net::StopSignal signal(loop);
  SPOKE_CHECK(write_file(log, ""));
  SPOKE_CHECK(start_detached(detached_self(options), log));
  // After Ctrl-C the hub must not become public, but a share can be stopped only once it has begun.
  const auto is_settled = [&] {
    loop.poll();
    const ShareState state = load_share_state(home);
    return state.url || last_error(log) || (signal.raised() && state.pid);
  };
  wait_until(is_settled, kDetachTimeout + options.tunnel.timings.start_up);
  const ShareState settled = load_share_state(home);
  if (!settled.url || signal.raised()) {
    SPOKE_CHECK(stop_share(home));
    if (signal.raised()) return fail(Errc::unavailable, "interrupted, so the hub is not shared");
    return fail(Errc::unavailable,
                last_error(log).value_or("the tunnel did not come up; see " + log.string()));
  }
  options.print_url(*settled.url);
  warn_if_moved(settled);
  SPOKE_TRY(hub, running_hub(home, options));
  if (hub && !options.no_invite) print_welcome(*hub, how_to_stop(options));
  return {};
}

}  // namespace

Result<> share(const Home& home, const ShareOptions& options) {
  if (!options.watch) SPOKE_CHECK(find_cloudflared(options.tunnel));
  SPOKE_CHECK(take_share_lock(home));  // Released at once: only tests for another share.
  if (options.watch) SPOKE_CHECK(adopt_own_hub(home, options));
  SPOKE_TRY(running, running_hub(home, options));
  if (options.needs_consent())
    SPOKE_CHECK(confirm_share(home, running, options.beacon, options.yes));
  if (options.check) return {};
  return options.detach ? share_in_background(home, options)
                        : share_in_foreground(home, options, running);
}

Result<> stop_share(const Home& home) {
  SPOKE_CHECK(request_share_stop(home));
  if (wait_until([&] { return !load_share_state(home).sharing; }, kStopTimeout)) return {};
  return fail(Errc::unavailable, "`spoke share` has not stopped");
}

void warn_if_moved(const ShareState& state) {
  if (!state.url || !state.moved) return;
  warn(fmt::format(
      "The URL has changed. {}:\n  spoke hub-url {}\n"
      "A browser has to sign in again: `spoke open`, or for a phone `spoke open --phone`.",
      state.beacon ? "Nodes find it by themselves. On one that does not, run"
                   : "Each teammate who joined by the old one runs",
      *state.url));
}

}  // namespace spoke::node
