#pragma once

#include "hub/store/tx.hpp"

// Credentials, and the invites that lead to them. Only a secret's digest is stored, and a secret
// is looked up across the hub: it is what says which workspace is meant.
namespace spoke::hub {

struct Credential {
  CredentialId id;
  WorkspaceId workspace = 0;
  PrincipalId principal_id;
  std::optional<NodeId> node_id;

  // Of a sign-in: the node that made its link, or that made the sign-in that did, and so on.
  std::optional<NodeId> from_node_id;
  std::optional<std::string> label;
};
BOOST_DESCRIBE_STRUCT(Credential, (), (id, workspace, principal_id, node_id, from_node_id, label))

std::vector<SignIn> sign_ins_of(ReadTx& tx, const PrincipalId& member);

// `redemption` names the attempt to join that made it, so that the attempt can be repeated.
void insert_credential(Tx& tx, const Credential& credential, const std::string& token,
                       const std::optional<std::string>& redemption);
std::optional<Credential> credential_by_token(ReadTx& tx, const std::string& token);
std::optional<Credential> credential_by_id(ReadTx& tx, const CredentialId& id);
std::optional<Credential> credential_by_redemption(ReadTx& tx, const std::string& redemption);
void replace_token(Tx& tx, const CredentialId& id, const std::string& token);
void erase_credential(Tx& tx, const CredentialId& id);

// Their credentials, and the invites that they made or that would sign them in.
void erase_access_of_member(Tx& tx, const PrincipalId& member);

// Its credential, and the invites made on it or by a sign-in that came from it.
void erase_access_of_node(Tx& tx, const NodeId& node);

struct Invite {
  InviteId id;
  WorkspaceId workspace = 0;
  Role role = Role::member;
  std::optional<PrincipalId> member_id;  // It signs this member in, and makes no new one.
  std::optional<PrincipalId> created_by;
  std::optional<NodeId> node_id;  // Where it was made, or where its maker's sign-in came from.
  std::int64_t uses_left = 1;
  TimePoint expires_at;
  std::optional<CredentialId> credential_id;  // Its maker's.
  bool revoked = false;
};
BOOST_DESCRIBE_STRUCT(Invite, (),
                      (id, workspace, role, member_id, created_by, node_id, uses_left, expires_at,
                       credential_id, revoked))

void insert_invite(Tx& tx, const Invite& invite, const std::string& secret);
std::optional<Invite> invite_by_secret(ReadTx& tx, const std::string& secret);
std::optional<Invite> invite_by_id(ReadTx& tx, const InviteId& id);
void scan_usable_invites(ReadTx& tx, const std::string& after_id, const Visit<Invite>& visit);
void revoke_invite(Tx& tx, const InviteId& id);
void spend_invite(Tx& tx, const InviteId& id);
void revoke_invites_by(Tx& tx, const PrincipalId& member);  // Those for new members.
void revoke_invites_made_with(Tx& tx, const CredentialId& credential);
void revoke_sign_in_links(Tx& tx, const PrincipalId& member);

}  // namespace spoke::hub
