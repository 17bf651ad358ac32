#include <fmt/format.h>

#include "node/cli/commands.hpp"
#include "node/cli/devices.hpp"
#include "node/cli/keyboard.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/cli/simple_commands.hpp"
#include "node/link/hub_address.hpp"
#include "node/link/install_line.hpp"
#include "node/state/schema.hpp"

// Commands about which hubs this machine is in, and about letting others in.
namespace spoke::node {
namespace {

struct Arguments {
  std::string text;
  std::vector<std::string> other_urls;
  std::optional<std::string> name;
  bool no_start = false;
  std::optional<Role> role;
  bool self = false;
  std::int64_t uses = 1;
  std::optional<Duration> expires;
  bool force = false;
};

Result<std::unique_ptr<sql::Database>> open_as_owner(const Context& context) {
  SPOKE_CHECK(require_owner());
  return open_state(context.home);
}

// Anyone can add their own device to a link, and only the person knows who made it.
void pair_with_maker(sql::Database& db, const Membership& membership, const LinkMaker& maker) {
  const std::string& id = maker.device.value;
  if (can_prompt() &&
      !confirm(fmt::format("This link lets the device {} act as you on this machine.\n"
                           "Did you make the link yourself, on that device?",
                           id))) {
    return note("This machine does not trust that device. `spoke device trust` changes that.");
  }
  Devices(db, membership).accept_pairing(maker);
  note(fmt::format(
      "This machine trusts the device {0}, which made the link, as yours. If someone else\n"
      "made it, run: spoke device revoke {0} --with-vouched",
      id));
}

Result<> join(Context context, const Arguments& arguments) {
  SPOKE_TRY(text, read_text(arguments.text));
  SPOKE_TRY(link, parse_invite(text));
  SPOKE_TRY(db, open_as_owner(context));
  auto joined = join_hub(*db, link, arguments.name.value_or(default_handle()));
  if (!joined && joined.error().code == Errc::conflict) {
    joined.error().hint = fmt::format(
        "{}: choose yours with --name. If that is you, join with a link from `spoke invite --self` "
        "on another of your machines, or from `spoke-hub invite --data DIR --member NAME` on the "
        "hub's",
        joined.error().hint.value_or(""));
  }
  SPOKE_CHECK(joined);
  if (link.maker) pair_with_maker(*db, *joined, *link.maker);
  context.workspace = joined->label;
  SPOKE_CHECK(reload_node(context));
  if (!arguments.no_start) {
    SPOKE_TRY(node, NodeClient::open(context));
    if (const auto reached = node.call(api::kHubStatus); !reached) warn(reached.error().message);
  }
  if (load_memberships(*db).size() > 1) {
    note(fmt::format("Commands now go to `{}`; --workspace and `spoke use` choose another.",
                     joined->label));
  }
  return report(
      context,
      {{"workspace", joined->label},
       {"url", joined->url},
       {"nodeId", joined->node_id.value},
       {"member", {{"id", joined->member_id.value}, {"name", joined->member}}}},
      fmt::format("Joined `{}` at {} as {}.", joined->label, joined->url, joined->member));
}

// Stdout has only the link, for scripts.
Result<> print_invitation(const Context& context, const Invitation& invitation) {
  SPOKE_TRY(link, parse_invite(invitation.url));
  SPOKE_TRY(hub, net::parse_url(link.base));
  const auto pins =
      pins_of({.fingerprint = link.fingerprint, .tls_fingerprint = link.tls_fingerprint});
  const std::string posix = install_line(Syntax::posix, hub, pins, format_invite(link));
  const std::string windows = install_line(Syntax::powershell, hub, pins, format_invite(link));
  Json result = encode(invitation);
  result.update({{"install", posix}, {"installOnWindows", windows}});
  SPOKE_CHECK(report(context, result, invitation.url));
  if (context.json) return {};
  note(fmt::format("\nTo install Spoke from this hub and join:\n  {}\n\nOr in PowerShell:\n  {}",
                   posix, windows));
  return {};
}

Result<> invite(const Context& context, const Arguments& arguments) {
  if (arguments.self && arguments.role) return wrong_usage("--self does not go with --role");
  if (arguments.self) SPOKE_CHECK(require_owner());
  CreateInviteParams params{arguments.role, arguments.self, arguments.uses};
  if (arguments.expires) {
    params.expires_in_seconds = std::chrono::ceil<std::chrono::seconds>(*arguments.expires).count();
  }
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(invitation, node.call(api::kInvitesCreate, params));
  if (arguments.self) {
    SPOKE_TRY(link, paired_link(context, invitation, arguments.uses));
    invitation.url = format_invite(link);
  }
  SPOKE_CHECK(print_invitation(context, invitation));
  if (invitation.local_only) {
    warn(
        "Only this machine can reach that address. Run `spoke share` to put the hub on the "
        "internet, or start it with `--listen 0.0.0.0:7443` for your network; then invite again.");
  }
  return {};
}

Result<> hub_url(const Context& context, const Arguments& arguments) {
  if (arguments.other_urls.size() >= kMostAddresses) {
    return wrong_usage(fmt::format("a node keeps at most {} addresses of a hub", kMostAddresses));
  }
  SPOKE_TRY(db, open_as_owner(context));
  SPOKE_TRY(hub, choose_membership(*db, context.workspace));
  hub.url = arguments.text;
  hub.other_urls = arguments.other_urls;
  std::vector<std::string> urls;
  for (Membership& each : at_each_address(hub)) {
    // It may come from a sentence, or from a browser's address bar.
    SPOKE_TRY(url, parse_hub_url(trim(each.url, " \t\r\n\"'`<>.,")));
    url.path.clear();
    each.url = to_string(url);
    SPOKE_CHECK(verify_hub(each));
    if (std::ranges::find(urls, each.url) == urls.end()) urls.push_back(each.url);
  }
  set_hub_url(*db, hub.fingerprint, urls.front(), {urls.begin() + 1, urls.end()});
  SPOKE_CHECK(reload_node(context));
  return report(
      context, {{"url", urls.front()}, {"urls", urls}},
      fmt::format("It is the same hub. This node now reaches it at {}", fmt::join(urls, " or ")));
}

Result<> use(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(db, open_as_owner(context));
  SPOKE_TRY(chosen, choose_membership(*db, arguments.text));
  make_default(*db, chosen.node_id);
  return report(context, {{"workspace", chosen.label}},
                fmt::format("Commands now go to `{}`.", chosen.label));
}

Result<> leave(Context context, const Arguments& arguments) {
  SPOKE_TRY(db, open_as_owner(context));
  SPOKE_TRY(left, choose_membership(*db, arguments.text));
  auto revoked = call_hub(left, api::kNodesRevoke, {left.node_id});
  if (!revoked && revoked.error().code != Errc::unauthorized && !arguments.force) {
    revoked.error().hint = "--force forgets the workspace without telling its hub";
    return fail(revoked.error());
  }
  // A running node is saving what the revocation changed, so the rows must not go behind its back.
  context.workspace = left.label;
  SPOKE_TRY(node, NodeClient::find(context));
  if (node) SPOKE_CHECK(node->call(local::kLeave));
  if (!node) erase_membership(*db, left.node_id);
  return report(context, {{"workspace", left.label}},
                fmt::format("This machine has left `{}`.", left.label));
}

}  // namespace

void add_membership_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  program.add("join", "Join a hub with an invite link, and start the node")
      .group(kConnecting)
      .required("LINK", arguments->text, "The invite link, or - to read it from stdin")
      .option("--name", "HANDLE", into(arguments->name), "Your handle there [your login]")
      .flag("--no-start", arguments->no_start, "Do not start the node")
      .examples("Example:\n  spoke join 'https://hub.example.com:7443/join#spi_...' --name ben")
      .action(bound(join));
  Command inviting = program.add("invite", "Print an invite link; or list and revoke them");
  inviting.group(kConnecting)
      .option("--role", "ROLE", into(arguments->role), "viewer, member or admin [member]")
      .flag("--self", arguments->self, "For another machine or browser of your own")
      .option("--uses", "N", into(arguments->uses, 1), "How many can join with it [1]")
      .option("--expires", "TIME", into(arguments->expires), "How long it lasts, such as 2h [7d]")
      .action(bound(invite));
  add_list(inviting, context, "List the invites that can still be used", api::kInvitesList,
           &InviteList::invites,
           {{"ID", "id"},
            {"ROLE", "role"},
            {"SIGNS IN", "member"},
            {"BY", "creator"},
            {"USES", "usesLeft"},
            {"EXPIRES", "expiresAt"}});
  call_with_argument(inviting.add("revoke", "Make an invite link useless"), context, "ID",
                     api::kInvitesRevoke);
  program.add("hub-url", "Point this node at its hub's new address, or at several")
      .group(kConnecting)
      .required("URL", arguments->text,
                "It must prove to be the same hub before it gets a credential")
      .option("MORE", "URL...", into(arguments->other_urls),
              "Further addresses, which the node moves on to when one fails")
      .action(bound(hub_url));
  program.add("use", "Choose the workspace that commands go to")
      .group(kConnecting)
      .required("WORKSPACE", arguments->text, "As `spoke status` names it")
      .action(bound(use));
  program.add("leave", "Take this machine, and its agents, out of a workspace")
      .group(kConnecting)
      .required("WORKSPACE", arguments->text, "As `spoke status` names it")
      .flag("--force", arguments->force, "Even if the hub cannot be told")
      .action(bound(leave));
}

}  // namespace spoke::node
