#include "hub/changes/access.hpp"
#include "hub/changes/agents.hpp"
#include "hub/changes/triggers.hpp"
#include "hub/changes/webhooks.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/access_changes.hpp"
#include "hub/store/rows/events.hpp"

namespace spoke::hub {
namespace {

Result<> keep_an_admin(ReadTx& tx, const Principal& leaving) {
  if (leaving.role != Role::admin || count_admins(tx) > 1) return {};
  return fail(Errc::conflict, leaving.name + " is the workspace's only admin",
              "make someone else an admin first");
}

Result<MemberList> list(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Member> page(limit);
  scan_members(call.tx, params.cursor.value_or(""),
               [&](const Principal& member) { return page.add(as_member(member), member.name); });
  return page.as<MemberList>();
}

// A node looks up here whom its owner grants a level to, which may be an API key or a trigger.
Result<OneMember> get(ReadCall& call, const MemberParams& params) {
  const auto key = find_principal(call.tx, params.member);
  if (key && key->kind == PrincipalKind::key) return OneMember{as_member(*key)};
  SPOKE_TRY(member, find_member(call.tx, params.member));
  return OneMember{as_member(member)};
}

Result<OneMember> update(Call& call, const UpdateMemberParams& params) {
  SPOKE_TRY(member, find_member(call.tx, params.member));
  if (params.role < member.role) {
    SPOKE_CHECK(keep_an_admin(call.tx, member));
    revoke_invites_by(call.tx, member.id);  // One of them could hand the old role back.
    revoke_keys_of(call.tx, member.id, params.role, call.caller.self);
    delete_webhooks_of(call.tx, member.id);
  }
  if (params.role != member.role) {
    record_access_change(call.tx, call.caller.self.name,
                         fmt::format("changed {} from {} to {}", member.name, name_of(member.role),
                                     name_of(params.role)));
  }
  member.role = params.role;
  set_role(call.tx, member.id, member.role);
  OneMember result{as_member(member)};
  append_event(call.tx, api::kMemberUpdated, result);
  return result;
}

Result<OneMember> remove(Call& call, const MemberParams& params) {
  Tx& tx = call.tx;
  SPOKE_TRY(member, find_member(tx, params.member));
  SPOKE_CHECK(keep_an_admin(tx, member));
  OneMember result{as_member(member)};
  append_event(tx, api::kMemberRemoved, result, {.subject = member.id.value});
  record_access_change(tx, call.caller.self.name, "removed " + member.name);
  for (Node& node : nodes_of(tx, member.id)) revoke_node(call.tx, std::move(node));
  revoke_keys_of(call.tx, member.id, std::nullopt, call.caller.self);
  for (const PrincipalId& trigger : triggers_of(tx, member.id)) delete_trigger(tx, trigger);
  delete_webhooks_of(tx, member.id);
  end_access(call.tx, member.id);
  return result;
}

}  // namespace

Methods member_methods() {
  return {
      method(api::kMembersList, list),
      method(api::kMembersGet, get),
      method(api::kMembersUpdate, update),
      method(api::kMembersRemove, remove),
  };
}

}  // namespace spoke::hub
