#include "node/share/share.hpp"

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/share/launch.hpp"
#include "shared/net/ntfy.hpp"

namespace spoke::node {
namespace {

struct Arguments : ShareOptions {
  Settings settings;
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
  const ShareState state = load_share_state(context.home);
  if (!state.sharing) return report(context, {{"stopped", false}}, "The hub is not being shared.");
  SPOKE_CHECK(stop_share(context.home));
  return report(context, {{"stopped", true}}, share_ended_message(state.watching));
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
  if (arguments.needs_consent() && !arguments.yes && !is_terminal(stdin)) {
    return wrong_usage(
        "sharing makes the hub public, and there is no terminal to ask on: add --yes");
  }
  return {};
}

Result<> run(const Context& context, Arguments& arguments) {
  SPOKE_CHECK(require_owner());
  if (arguments.status) return print_status(context);
  if (arguments.stop) return stop(context);
  SPOKE_CHECK(arguments.settings.load());
  SPOKE_CHECK(check_usage(arguments));
  if (arguments.token_file) arguments.tunnel.named = {*arguments.token_file, *arguments.hostname};
  if (arguments.beacon.empty() && !arguments.hostname) arguments.beacon = kPublicNtfy;
  const auto beacon = net::parse_ntfy_server(arguments.beacon);
  if (!beacon) return arguments.settings.blame("beacon", beacon.error());
  arguments.beacon = *beacon;
  arguments.workspace = context.workspace;
  arguments.print_url = [&](const std::string& url) {
    context.json ? print_json({{"url", url}}, -1) : say(url);
  };
  return share(context.home, arguments);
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
      .option("--outage", "TIME", into(arguments->tunnel.timings.outage),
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
      .action([&context, arguments] { return run(context, *arguments); });
  arguments->hub.default_name = default_handle();
  arguments->hub.reload_node = [&context] { return reload_node(context); };
  declare_settings(arguments->settings, arguments->hub);
  arguments->hub.is_for_share = true;
  arguments->settings.add(
      "beacon", "URL", arguments->beacon,
      "An ntfy server at which nodes find a new URL, or none; for a quick tunnel, https://ntfy.sh");
  arguments->settings.offer(command, {"listen", "http-listen", "beacon"});
}

}  // namespace spoke::node
