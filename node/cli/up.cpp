#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/devices.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/link/hub_address.hpp"
#include "node/share/local_hub.hpp"

namespace spoke::node {
namespace {

constexpr std::int64_t kSignInSeconds = 3600;

Result<> greet(Context context, const LocalHub& hub) {
  const Membership& own = hub.membership();
  SPOKE_TRY(invitation, call_hub(own, api::kInvitesCreate,
                                 {.self = true, .expires_in_seconds = kSignInSeconds}));
  context.workspace = own.label;
  SPOKE_TRY(link, paired_link(context, invitation));
  link.base = hub.http_url();
  return report(
      context,
      {{"url", own.url},
       {"httpUrl", hub.http_url()},
       {"member", own.member},
       {"signIn", format_invite(link)}},
      fmt::format(R"(
Spoke is up at {}, and you are its admin, {}.

Sign in, once, within the hour:
  {}

Next, in another terminal:
  spoke agent add shout -- tr a-z A-Z    make a program an agent
  spoke ask shout "hello"                ask it
  spoke invite                           a link for a teammate
  spoke share                            put this hub on the internet

Ctrl-C stops it. Your messages stay in {}.)",
                  own.url, own.member, format_invite(link), context.home.root().string()));
}

Result<> up(const Context& context, const LocalHubOptions& options) {
  net::EventLoop loop;
  const net::StopSignal signal(loop);
  LocalHub hub(loop, context.home);
  auto started = hub.start(options, signal);
  if (started) started = greet(context, hub);
  if (started) loop.run_until([&] { return signal.raised() || hub.ended(); });
  const auto stopped = hub.stop();
  return started ? stopped : started;
}

}  // namespace

void add_up_command(Command& program, const Context& context) {
  const auto options = std::make_shared<LocalHubOptions>();
  const auto settings = std::make_shared<Settings>();
  options->default_name = default_handle();
  options->reload_node = [&context] { return reload_node(context); };
  declare_settings(*settings, *options);
  settings->explain_other_keys("the hub's other settings are variables, such as SPOKE_RATE_LIMIT");
  Command command = program.add("up", "Run a hub and a node on this machine, with you as admin");
  command.group(kConnecting)
      .option("--name", "HANDLE", into(options->name), "Your handle, the first time [your login]")
      .examples("Examples:\n  spoke up\n  spoke up --listen 0.0.0.0:7443 --name ada")
      .action([&context, options, settings]() -> Result<> {
        SPOKE_CHECK(require_owner());
        SPOKE_CHECK(settings->load());
        return up(context, *options);
      });
  settings->offer(command);
}

}  // namespace spoke::node
