#include "hub/changes/access.hpp"
#include "hub/changes/agents.hpp"
#include "hub/changes/founding.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/access_changes.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kMostUses = 100'000;
constexpr std::chrono::seconds kLongestLife = std::chrono::days(366);
constexpr std::size_t kLongestNodeName = 128;
constexpr std::size_t kShortestRetryKey = 16;

Result<Invitation> create(Call& call, const CreateInviteParams& params) {
  const Caller& caller = call.caller;
  if (params.self && params.role) {
    return fail(Errc::invalid_request, "give `role` or `self`, not both");
  }
  if (!params.self && caller.role != Role::admin) {
    return fail(Errc::forbidden, "only an admin can invite someone new",
                "for another machine or browser of your own, use `spoke invite --self`");
  }
  Invite invite{.role = params.role.value_or(Role::member),
                .member_id = params.self ? std::optional(caller.self.id) : std::nullopt,
                .created_by = caller.self.id,
                .node_id = caller.credential.node_id ? caller.credential.node_id
                                                     : caller.credential.from_node_id,
                .uses_left = params.uses.value_or(1),
                .expires_at = call.tx.now + call.tx.limits.invite_lifetime,
                .credential_id = caller.credential.id};
  SPOKE_CHECK(check_range("uses", invite.uses_left, 1, kMostUses));
  if (const auto seconds = params.expires_in_seconds) {
    SPOKE_CHECK(check_range("expiresInSeconds", *seconds, 1, kLongestLife.count()));
    invite.expires_at = call.tx.now + std::chrono::seconds(*seconds);
  }
  if (!params.self) {
    record_access_change(call.tx, caller.self.name,
                         fmt::format("made an invite with the role {}", name_of(invite.role)));
  }
  append_event(call.tx, api::kInviteUpdated, {});
  return make_invite(call.tx, invite, call.transport->here->url);
}

bool may_manage(const Caller& caller, const Invite& invite) {
  return caller.role == Role::admin || invite.member_id == caller.self.id;
}

OpenInvite shown(ReadTx& tx, const Invite& invite) {
  OpenInvite open{.id = invite.id,
                  .role = invite.role,
                  .uses_left = invite.uses_left,
                  .expires_at = invite.expires_at};
  if (const auto member = principal_by_id(tx, invite.member_id.value_or(PrincipalId{}))) {
    open.member = member->name;
    open.role = member->role;
  }
  if (const auto creator = principal_by_id(tx, invite.created_by.value_or(PrincipalId{}))) {
    open.creator = creator->name;
  }
  return open;
}

Result<InviteList> list(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<OpenInvite> page(limit);
  scan_usable_invites(call.tx, params.cursor.value_or(""), [&](const Invite& invite) {
    return !may_manage(call.caller, invite) || page.add(shown(call.tx, invite), invite.id.value);
  });
  return page.as<InviteList>();
}

Result<OneInvite> revoke(Call& call, const InviteParams& params) {
  const auto invite = invite_by_id(call.tx, params.invite_id);
  // The id is not repeated, because it may be the link.
  if (!invite || !may_manage(call.caller, *invite))
    return fail(Errc::not_found, "no invite has that id");
  revoke_invite(call.tx, invite->id);
  if (!invite->member_id) {
    record_access_change(call.tx, call.caller.self.name,
                         fmt::format("revoked an invite with the role {}", name_of(invite->role)));
  }
  append_event(call.tx, api::kInviteUpdated, {});
  return OneInvite{shown(call.tx, *invite)};
}

Failure unusable(std::string why) {
  return fail(Errc::unauthorized, std::move(why), "ask for a new invite");
}

// It also enters the invite's workspace. One that is used up is still found, for a repeated accept.
Result<Invite> find_invite(ReadTx& tx, const std::string& url) {
  SPOKE_TRY(link, parse_invite(url));
  const auto invite = invite_by_secret(tx, link.secret);
  if (!invite) return unusable("this hub does not know the invite");
  if (invite->revoked) return unusable("the invite has been revoked");
  if (invite->expires_at <= tx.now) return unusable("the invite has expired");
  tx.workspace = invite->workspace;
  return *invite;
}

Result<> check_not_used_up(const Invite& invite) {
  if (invite.uses_left == 0) return unusable("the invite has already been used");
  return {};
}

Result<InvitePreview> preview(ReadCall& call, const PreviewInviteParams& params) {
  SPOKE_TRY(invite, find_invite(call.tx, params.invite));
  SPOKE_CHECK(check_not_used_up(invite));
  return InvitePreview{current_workspace(call.tx).name, shown(call.tx, invite)};
}

// The member whom the invite signs in, or a new one that is not stored yet.
Result<Principal> who_joins(ReadTx& tx, const Invite& invite,
                            const std::optional<std::string>& name) {
  if (invite.member_id) return find_member(tx, invite.member_id->value);
  if (!name) return fail(Errc::invalid_request, "`name` is required");
  SPOKE_TRY(handle, free_handle(tx, *name));
  return Principal{{.name = handle}};
}

Result<Joined> joined(ReadTx& tx, const Credential& credential, std::string token) {
  SPOKE_TRY(member, find_member(tx, credential.principal_id.value));
  return Joined{std::move(token), as_member(member), current_workspace(tx).name,
                credential.node_id};
}

// A browser has one cookie for a workspace, and someone who loses theirs may have no way back in.
Result<std::vector<Credential>> sign_ins_to_end(ReadCall& call, const Invite& invite,
                                                bool replace) {
  std::vector<Credential> replaced;
  for (const std::string& token : call.transport->cookies) {
    const auto held = credential_by_token(call.tx, token);
    if (!held || held->workspace != invite.workspace || held->node_id) continue;
    const auto member = find_member(call.tx, held->principal_id.value);
    if (!member) continue;
    if (!replace && invite.member_id != member->id) {
      return fail(Errc::conflict, "this browser is already signed in as " + member->name,
                  "give `replace` to end that sign-in; the link has not been used");
    }
    replaced.push_back(*held);
  }
  return replaced;
}

// Only the digest of a token is kept, so a repeat gets a new token for the same credential.
// The key is the joiner's own secret: without it, a used link is of no use to whoever finds it.
Result<Joined> accept(Call& call, const RedeemParams& params) {
  Tx& tx = call.tx;
  SPOKE_CHECK(check_size("node", params.node.value_or(""), kLongestNodeName));
  SPOKE_CHECK(check_size("label", params.label.value_or(""), kLongestNodeName));
  SPOKE_TRY(invite, find_invite(tx, params.invite));

  std::string token = new_secret("spk");
  std::optional<std::string> attempt;
  if (params.idempotency_key) {
    if (params.idempotency_key->size() < kShortestRetryKey) {
      return fail(Errc::invalid_request, "`idempotencyKey` must be at least 16 random characters");
    }
    attempt = digest(invite.id.value + " " + *params.idempotency_key);
    if (const auto earlier = credential_by_redemption(tx, *attempt)) {
      replace_token(tx, earlier->id, token);
      return joined(tx, *earlier, std::move(token));
    }
  }
  SPOKE_CHECK(check_not_used_up(invite));

  SPOKE_TRY(replaced, params.node ? std::vector<Credential>()
                                  : sign_ins_to_end(call, invite, params.replace));
  SPOKE_TRY(member, who_joins(tx, invite, params.name));

  for (const Credential& old : replaced) end_sign_in(tx, old.principal_id, old.id);
  if (!invite.member_id) {
    member = insert_principal(tx, PrincipalKind::member, member.name, invite.role);
    append_event(tx, api::kMemberJoined, {as_member(member)});
    record_access_change(tx, member.name, fmt::format("joined as {}", name_of(invite.role)));
  } else {
    append_event(tx, api::kInviteUpdated, {});
  }
  Credential credential{{new_id("credential", tx.now)}, tx.workspace, member.id};
  if (params.node) credential.node_id = insert_node(tx, member.id, printable_line(*params.node));
  if (!params.node && invite.member_id) credential.from_node_id = invite.node_id;
  if (params.label) credential.label = printable_line(*params.label);
  insert_credential(tx, credential, token, attempt);
  spend_invite(tx, invite.id);
  return joined(tx, credential, std::move(token));
}

}  // namespace

Methods invite_methods() {
  return {
      method(api::kInvitesCreate, create),   method(api::kInvitesAccept, accept),
      method(api::kInvitesPreview, preview), method(api::kInvitesList, list),
      method(api::kInvitesRevoke, revoke),
  };
}

}  // namespace spoke::hub
