#include <fmt/core.h>

#include "node/cli/browser.hpp"
#include "node/cli/commands.hpp"
#include "node/cli/devices.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/link/hub_address.hpp"
#include "node/process/process.hpp"
#include "node/share/qr_code.hpp"
#include "node/state/schema.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/net/address.hpp"

namespace spoke::node {
namespace {

constexpr std::int64_t kLinkSeconds = 600;

// On the hub's own machine the plain listener spares the browser's warning about the certificate.
// A loopback address may be a forwarded port, so that listener has to prove that it is the hub.
Result<std::string> browser_base(const Context& context, const NodeClient& node) {
  SPOKE_TRY(db, open_state(context.home));
  SPOKE_TRY(membership, choose_membership(*db, context.workspace));
  SPOKE_TRY(url, net::parse_url(membership.url));
  SPOKE_TRY(status, node.call(api::kHubStatus));
  if (!url.secure || !net::is_loopback(url.endpoint.host)) return to_string(url);
  membership.url = status.http_url;
  SPOKE_TRY(plain, net::parse_url(status.http_url));
  return to_string(verify_hub(membership) ? plain : url);
}

// Other users can read a program's arguments, so the link goes by a page that only we can read.
Result<> show_in_browser(const Home& home, const std::string& link) {
  const Path page = home.root() / "sign-in.html";
  SPOKE_CHECK(write_file(page, fmt::format("<!doctype html><title>Spoke</title>"
                                           R"(<meta http-equiv="refresh" content="0;url={}">)",
                                           link)));
  const auto chosen = environment_variable("BROWSER");
  Launch launch{.command = chosen ? std::vector{*chosen} : browser_command(),
                .environment = current_environment()};
  launch.command.push_back(page.string());
  return start_detached(launch, home.root() / "browser.log");
}

struct OpenArguments {
  bool only_print = false;
  bool phone = false;
};

Result<> open(const Context& context, const OpenArguments& arguments) {
  SPOKE_CHECK(require_owner());
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(base, browser_base(context, node));
  SPOKE_TRY(invitation,
            node.call(api::kInvitesCreate, {.self = true, .expires_in_seconds = kLinkSeconds}));
  SPOKE_TRY(link, paired_link(context, invitation));
  if (!arguments.phone) link.base = base;
  invitation.url = format_invite(link);
  SPOKE_CHECK(report(context, encode(invitation), invitation.url));
  if (arguments.phone && !context.json) {
    print_qr_code(invitation.url);
    note("Scan or open that on your phone. It signs you in once, within ten minutes.");
    if (invitation.local_only)
      warn("Only this machine can reach that address. Run `spoke share` first.");
  }
  if (arguments.only_print || arguments.phone || context.json) return {};
  const auto shown = show_in_browser(context.home, invitation.url);
  note(shown ? "If no browser opens, use that link. It signs you in once, within ten minutes."
             : fmt::format("Open that link within ten minutes ({}).", shown.error().message));
  return {};
}

}  // namespace

void add_open_command(Command& program, const Context& context) {
  const auto arguments = std::make_shared<OpenArguments>();
  program.add("open", "Sign in to the workspace in your browser")
      .group(kConnecting)
      .flag("--print", arguments->only_print, "Only print the one-use link")
      .flag("--phone", arguments->phone,
            "Print a link to the hub's public address, and its QR code")
      .action(binder(context, arguments)(open));
}

}  // namespace spoke::node
