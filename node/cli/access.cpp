#include <fmt/core.h>
#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/cli/simple_commands.hpp"

// Commands about a workspace's members, sign-ins and API keys, and what they did there.
namespace spoke::node {
namespace {

struct Arguments {
  std::string name;
  std::string role = "member";
  std::optional<std::string> agent;
  std::int64_t limit = 50;
  std::optional<CredentialId> sign_in;
  bool all = false;
  bool access = false;
};

Result<Role> parse_role(const std::string& text) {
  if (const auto role = named<Role>(text)) return *role;
  return fail(Errc::invalid_request, "`role` must be one of " + all_names<Role>());
}

Result<> set_role(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(role, parse_role(arguments.role));
  return call_and_say(context, api::kMembersUpdate, {{arguments.name}, role}, "Changed.");
}

Result<> create_key(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(role, parse_role(arguments.role));
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(made, node.call(api::kKeysCreate, {arguments.name, role}));
  SPOKE_CHECK(report(context, encode(made), made.token));
  note("The token is shown only this once.");
  if (made.hub_url) {
    note(
        fmt::format("With these two, spoke's commands need no node:\n  SPOKE_HUB_URL={}\n  "
                    "SPOKE_API_KEY=(the token)",
                    printable_line(*made.hub_url)));
  }
  return {};
}

Result<> revoke_sign_ins(const Context& context, const Arguments& arguments) {
  if (arguments.all == arguments.sign_in.has_value()) return wrong_usage("give either ID or --all");
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(ended, node.call(api::kSessionsRevoke, {arguments.sign_in, arguments.all}));
  return report(context, encode(ended), "Sign-ins ended: " + std::to_string(ended.sessions.size()));
}

Result<> audit_access(const Context& context, const Arguments& arguments) {
  if (arguments.agent) return wrong_usage("--agent does not go with --access");
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(page, node.call(api::kAuditAccess, newest(arguments.limit)));
  std::ranges::reverse(page.changes);
  if (context.json || page.changes.empty()) return report(context, encode(page), "No changes.");
  print_rows(encode(page.changes), {{"WHEN", "at"}, {"WHO", "actor"}, {"WHAT", "what"}});
  return {};
}

Result<> audit(const Context& context, const Arguments& arguments) {
  if (arguments.access) return audit_access(context, arguments);
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(page, node.call(api::kAuditList, {newest(arguments.limit), arguments.agent}));
  std::ranges::reverse(page.entries);
  if (context.json || page.entries.empty()) return report(context, encode(page), "No runs.");
  print_rows(encode(page.entries), {{"WHEN", "at"},
                                    {"ASKED BY", "requester"},
                                    {"FOR", "origin"},
                                    {"AGENT", "agent"},
                                    {"APPROVED", "approvedLevel"},
                                    {"STATUS", "status"},
                                    {"RUN", "runId"}});
  return {};
}

}  // namespace

void add_access_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  Command member = program.add("member", "List members, change their roles and remove them");
  add_list(member.group(kAdministering), context, "List the members", api::kMembersList,
           &MemberList::members, {{"NAME", "name"}, {"ROLE", "role"}, {"JOINED", "createdAt"}});
  call_with_argument(
      member.add("remove", "Remove a member and archive their agents; their messages stay"),
      context, "NAME", api::kMembersRemove);
  member.add("role", "Change a member's role")
      .required("NAME", arguments->name, "The member")
      .required("ROLE", arguments->role, "viewer, member or admin")
      .action(bound(set_role));

  Command sign_in = program.add("sign-in", "List and end your browsers' sign-ins");
  add_list(sign_in.group(kConnecting), context, "List your sign-ins", api::kSessionsList,
           &SessionList::sessions,
           {{"ID", "id"}, {"BROWSER", "label"}, {"FROM", "node"}, {"SINCE", "createdAt"}});
  sign_in.add("revoke", "End a sign-in, and the links that it made")
      .option("ID", "", into_id(arguments->sign_in), "As `list` shows it")
      .flag("--all", arguments->all, "End them all, and your unused sign-in links")
      .action(bound(revoke_sign_ins));

  Command key = program.add("key", "Make, list and revoke API keys");
  key.group(kAdministering)
      .add("create", "Make a key and print its token")
      .required("NAME", arguments->name, "The handle that it posts under")
      .option("--role", "ROLE", into(arguments->role), "viewer, member or admin [member]")
      .action(bound(create_key));
  add_list(key, context, "List the keys", api::kKeysList, &KeyList::keys,
           {{"NAME", "name"}, {"ROLE", "role"}, {"BY", "creator"}, {"MADE", "createdAt"}});
  call_with_argument(key.add("revoke", "End a key and cancel its runs"), context, "NAME",
                     api::kKeysRevoke);

  program.add("audit", "Show who asked which agent; --json adds for what, and who approved")
      .group(kAdministering)
      .option("--agent", "NAME", into(arguments->agent), "Only this agent's")
      .flag("--access", arguments->access, "Show changes to members, roles and keys instead")
      .option("--limit", "N", into(arguments->limit, 1), "How many of the latest [50]")
      .action(bound(audit));
}

}  // namespace spoke::node
