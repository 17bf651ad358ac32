#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/exposure.hpp"
#include "node/cli/local_hub.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/cli/sharing.hpp"
#include "node/link/hub_address.hpp"
#include "node/share/launch.hpp"
#include "node/share/origin.hpp"
#include "node/state/schema.hpp"
#include "shared/os/descriptors.hpp"

namespace spoke::node {
namespace {

constexpr Duration kStopTimeout = std::chrono::seconds(45);
constexpr Duration kDetachTimeout = std::chrono::seconds(30);

struct Arguments {
  TunnelOptions tunnel;
  LocalHubOptions hub;
  Settings settings;
  std::optional<std::string> token_file;
  std::optional<std::string> hostname;
  std::optional<net::Endpoint> watch;
  std::optional<Duration> duration;
  bool check = false;
  bool yes = false;
  bool no_invite = false;
  bool detach = false;
  bool status = false;
  bool stop = false;
};

Setter into_endpoint(std::optional<net::Endpoint>& value) {
  return [&value](const std::string& text) -> Result<> {
    SPOKE_TRY(endpoint, net::parse_endpoint(text));
    value = std::move(endpoint);
    return {};
  };
}

Setter into_seconds(Duration& value) {
  return [set = into(value)](const std::string& text) {
    return set(parse_duration(text) ? text : text + "s");
  };
}

std::string_view how_to_stop(const Arguments& arguments) {
  if (arguments.watch)
    return "stop its cloudflared, as the share script does with `--docker --stop`";
  return arguments.detach ? "run `spoke share --stop`"
                          : "press Ctrl-C, or run `spoke share --stop`";
}

void warn_if_moved(const ShareState& state) {
  if (!state.url || !state.moved) return;
  warn("The URL has changed. Each teammate who joined by the old one runs:\n  spoke hub-url " +
       *state.url);
}

Result<> print_status(const Context& context) {
  const ShareState state = load_share_state(context.home);
  if (context.json) return report(context, encode(state), "");
  if (state.url) say(*state.url);
  if (state.until) note("Sharing ends at " + local_time(*state.until) + ".");
  warn_if_moved(state);
  if (state.url && state.problem) warn(state.problem->message);
  if (state.url) return {};
  return fail(
      {.message = state.sharing ? "the tunnel is not up yet" : "the hub is not being shared",
       .hint = state.problem ? std::optional(state.problem->message) : std::nullopt});
}

Result<> stop(const Context& context) {
  const auto is_over = [&] { return !load_share_state(context.home).sharing; };
  if (is_over()) return report(context, {{"stopped", false}}, "The hub is not being shared.");
  const bool watching = load_share_state(context.home).watching;
  SPOKE_CHECK(request_share_stop(context.home));
  if (!wait_until(is_over, kStopTimeout))
    return fail(Errc::unavailable, "`spoke share` has not stopped");
  return report(context, {{"stopped", true}}, after_sharing(watching));
}

void print_url(const Context& context, const std::string& url) {
  context.json ? print_json({{"url", url}}, -1) : say(url);
}

// Null if there is no hub yet, or if it is the home's own and is not running.
Result<std::optional<Membership>> running_hub(const Context& context) {
  SPOKE_TRY(db, open_state(context.home));
  if (load_memberships(*db).empty()) return std::nullopt;
  SPOKE_TRY(joined, choose_membership(*db, context.workspace));
  SPOKE_TRY(url, parse_hub_url(joined.url));
  auto hub = check_shareable(joined);
  const bool own_and_stopped =
      own_hub_is_stopped(context.home) && net::is_loopback(url.endpoint.host);
  if (!hub && hub.error().code == Errc::unavailable && own_and_stopped) return std::nullopt;
  SPOKE_CHECK(hub);
  return std::move(*hub);
}

// In a container, the hub already runs on the home's data, and nobody has joined it from there.
Result<> adopt_own_hub(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(db, open_state(context.home));
  if (!load_memberships(*db).empty() || !std::filesystem::exists(context.home.hub_data()))
    return {};
  net::EventLoop loop;
  LocalHub own(loop, context);
  SPOKE_CHECK(own.adopt(arguments.hub));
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

Result<> share_hub(net::EventLoop& loop, const Context& context, const Arguments& arguments,
                   const Membership& hub, const std::function<bool()>& should_stop) {
  TunnelOptions options = arguments.tunnel;
  options.directory = context.home.share_directory();
  note(arguments.watch ? "Waiting for the tunnel..." : "Starting the tunnel...");
  std::unique_ptr<Origin> origin;
  const auto start = [&](Tunnel::Handlers handlers) -> Result<std::unique_ptr<Tunnel>> {
    if (arguments.watch) {
      return Tunnel::watch(loop, {*arguments.watch, arguments.hostname, options.timings},
                           std::move(handlers));
    }
    SPOKE_TRY(opened, open_origin(loop, options, by_tls_only(hub)));
    origin = std::move(opened);
    options.origin = origin->service();
    return Tunnel::start(loop, options, std::move(handlers));
  };
  const auto on_url = [&](const ShareState& state, bool first) {
    print_url(context, state.url.value_or(""));
    warn_if_moved(state);
    if (first && !arguments.no_invite) print_welcome(hub, how_to_stop(arguments));
  };
  Sharing sharing(loop, context.home, by_tls_only(hub), arguments.watch.has_value(), on_url);
  return sharing.run(
      start,
      arguments.duration ? std::optional(current_time() + *arguments.duration) : std::nullopt,
      should_stop);
}

Result<> share_in_foreground(const Context& context, const Arguments& arguments,
                             const std::optional<Membership>& running) {
  const auto lock = take_share_lock(context.home);
  SPOKE_CHECK(lock);
  net::EventLoop loop;
  const net::StopSignal signal(loop);
  if (running)
    return share_hub(loop, context, arguments, *running, [&] { return signal.raised(); });

  note("Starting a hub on this machine...");
  LocalHub own(loop, context);
  const auto shared = [&]() -> Result<> {
    SPOKE_CHECK(own.start(arguments.hub, signal));
    SPOKE_TRY(hub, check_shareable(own.membership()));
    return share_hub(loop, context, arguments, hub, [&] { return signal.raised() || own.ended(); });
  }();
  const auto stopped = own.stop();
  return shared ? stopped : shared;
}

Launch detached_self(const Context& context, const Arguments& arguments) {
  Launch launch{{own_program().string(), "share", "--yes", "--no-invite", "--cloudflared",
                 arguments.tunnel.cloudflared, "--timeout",
                 format_duration(arguments.tunnel.timings.start_up), "--outage",
                 format_duration(arguments.tunnel.timings.blip)},
                {},
                current_environment()};
  const auto pass = [&](const char* flag, const std::optional<std::string>& value) {
    if (value) launch.command.insert(launch.command.end(), {flag, *value});
  };
  pass("--workspace", context.workspace);
  pass("--name", arguments.hub.name);
  pass("--listen", arguments.hub.listen);
  pass("--http-listen", arguments.hub.http_listen);
  pass("--token-file", arguments.token_file);
  pass("--hostname", arguments.hostname);
  if (arguments.watch) pass("--watch", to_string(*arguments.watch));
  if (arguments.duration) pass("--for", format_duration(*arguments.duration));
  return launch;
}

// What a `spoke` that has failed said last, in its log.
std::optional<std::string> last_words(const Path& log) {
  constexpr std::string_view kMark = "\nspoke: ";
  const std::string said = "\n" + read_file(log).value_or("");
  const auto at = said.rfind(kMark);
  if (at == std::string::npos) return std::nullopt;
  return std::string(trim(said.substr(at + kMark.size())));
}

Result<> share_in_background(const Context& context, const Arguments& arguments) {
  const Home& home = context.home;
  const Path log = home.share_directory() / "share.log";
  net::EventLoop loop;
  const net::StopSignal signal(loop);
  SPOKE_CHECK(write_file(log, ""));
  SPOKE_CHECK(start_detached(detached_self(context, arguments), log));
  // After Ctrl-C the hub must not become public, but a share can be stopped only once it has begun.
  const auto is_settled = [&] {
    loop.poll();
    const ShareState state = load_share_state(home);
    return state.url || last_words(log) || (signal.raised() && state.pid);
  };
  wait_until(is_settled, kDetachTimeout + arguments.tunnel.timings.start_up);
  const ShareState settled = load_share_state(home);
  if (!settled.url || signal.raised()) {
    SPOKE_CHECK(request_share_stop(home));
    wait_until([&] { return !load_share_state(home).sharing; }, kStopTimeout);
    if (signal.raised()) return fail(Errc::unavailable, "interrupted, so the hub is not shared");
    return fail(Errc::unavailable,
                last_words(log).value_or("the tunnel did not come up; see " + log.string()));
  }
  print_url(context, *settled.url);
  warn_if_moved(settled);
  SPOKE_TRY(hub, running_hub(context));
  if (hub && !arguments.no_invite) print_welcome(*hub, how_to_stop(arguments));
  return {};
}

// Watching opens nothing. Whoever starts that cloudflared asks first, with --check.
bool asks(const Arguments& arguments) {
  return !arguments.watch || arguments.check;
}

Result<> check_usage(const Arguments& arguments) {
  if (arguments.watch && arguments.token_file) {
    return wrong_usage(
        "a cloudflared that is only watched has its own token; give only --hostname");
  }
  if (arguments.watch && arguments.detach && arguments.duration) {
    return wrong_usage("--for cannot end a tunnel that is only watched, so not with --detach");
  }
  if (!arguments.watch && arguments.token_file.has_value() != arguments.hostname.has_value()) {
    return wrong_usage("a named tunnel needs both --token-file and --hostname");
  }
  if (arguments.hostname) SPOKE_CHECK(named_tunnel_url(*arguments.hostname));
  if (asks(arguments) && !arguments.yes && !is_terminal(stdin)) {
    return wrong_usage(
        "sharing makes the hub public, and there is no terminal to ask on: add --yes");
  }
  return {};
}

Result<> share(const Context& context, Arguments& arguments) {
  SPOKE_CHECK(require_owner());
  if (arguments.status) return print_status(context);
  if (arguments.stop) return stop(context);
  SPOKE_CHECK(arguments.settings.load());
  SPOKE_CHECK(check_usage(arguments));
  if (arguments.token_file) arguments.tunnel.named = {*arguments.token_file, *arguments.hostname};
  if (!arguments.watch) SPOKE_CHECK(find_cloudflared(arguments.tunnel));
  SPOKE_CHECK(take_share_lock(context.home));  // Let go at once: it shows that the way is clear.
  if (arguments.watch) SPOKE_CHECK(adopt_own_hub(context, arguments));
  SPOKE_TRY(running, running_hub(context));
  if (asks(arguments)) SPOKE_CHECK(confirm_exposure(context, running, arguments.yes));
  if (arguments.check) return {};
  return arguments.detach ? share_in_background(context, arguments)
                          : share_in_foreground(context, arguments, running);
}

}  // namespace

void add_share_command(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      program.add("share", "Put this machine's hub on the internet, through cloudflared");
  command.group(kConnecting)
      .flag("--yes", arguments->yes, "Do not ask first")
      .option("--for", "TIME", into(arguments->duration), "Stop after this long, such as 2h")
      .flag("--detach", arguments->detach, "Go on in the background")
      .flag("--status", arguments->status, "Print the URL of the share in progress")
      .flag("--stop", arguments->stop, "Stop the share in progress")
      .flag("--no-invite", arguments->no_invite, "Do not make an invite")
      .option("--cloudflared", "PATH", into(arguments->tunnel.cloudflared),
              "The program [cloudflared]")
      .option("--timeout", "SECONDS", into_seconds(arguments->tunnel.timings.start_up),
              "How long the tunnel may take to come up [60]")
      .option("--outage", "TIME", into(arguments->tunnel.timings.blip),
              "How long it may be without Cloudflare [45s]")
      .option("--watch", "ADDR", into_endpoint(arguments->watch),
              "Follow the cloudflared with this metrics address, and start none")
      .flag("--check", arguments->check, "Only check, warn and ask; exit 0 means go ahead")
      .option("--token-file", "FILE", into(arguments->token_file), "A named tunnel's token")
      .option("--hostname", "HOST", into(arguments->hostname), "A named tunnel's public name")
      .option("--name", "HANDLE", into(arguments->hub.name),
              "Your handle, if this starts a new hub")
      .examples(
          "With no hub running here, it starts one as `spoke up` does. The URL alone goes to "
          "stdout.\n\n"
          "Examples:\n  spoke share\n  spoke share --detach --for 2h")
      .action([&context, arguments] { return share(context, *arguments); });
  declare_settings(arguments->settings, arguments->hub);
  arguments->settings.offer(command, {"listen", "http-listen"});
}

}  // namespace spoke::node
