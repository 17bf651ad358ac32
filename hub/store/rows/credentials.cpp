#include "hub/store/rows/credentials.hpp"

#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

const std::string kCredentials =
    "SELECT id, workspace, principal_id, node_id, from_node_id, label FROM credentials ";
const std::string kInvites =
    "SELECT id, workspace, role, member_id, created_by, node_id, uses_left, "
    "expires_at, credential_id, revoked FROM invites ";

}  // namespace

void insert_credential(Tx& tx, const Credential& credential, const std::string& token,
                       const std::optional<std::string>& redemption) {
  tx.run(
      "INSERT INTO credentials (id, digest, workspace, principal_id, node_id, redemption, "
      "created_at, from_node_id, label) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
      credential.id, digest(token), credential.workspace, credential.principal_id,
      credential.node_id, redemption, tx.now, credential.from_node_id, credential.label);
}

std::optional<Credential> credential_by_token(ReadTx& tx, const std::string& token) {
  return tx.one<Credential>(kCredentials + "WHERE digest = $1", digest(token));
}

std::optional<Credential> credential_by_id(ReadTx& tx, const CredentialId& id) {
  static const std::string kById = kCredentials + "WHERE id = $2";
  return tx.cached<Credential>(kById, id.value);
}

std::optional<Credential> credential_by_redemption(ReadTx& tx, const std::string& redemption) {
  return tx.one<Credential>(kCredentials + "WHERE redemption = $1", redemption);
}

std::vector<SignIn> sign_ins_of(ReadTx& tx, const PrincipalId& member) {
  return tx.all<SignIn>(
      "SELECT c.id, c.created_at, c.label, n.id AS node_id, n.name AS node FROM credentials c "
      "LEFT JOIN nodes n ON n.id = c.from_node_id "
      "WHERE c.principal_id = $1 AND c.node_id IS NULL ORDER BY c.id",
      member);
}

void replace_token(Tx& tx, const CredentialId& id, const std::string& token) {
  tx.run("UPDATE credentials SET digest = $2 WHERE id = $1", id, digest(token));
}

void erase_credential(Tx& tx, const CredentialId& id) {
  tx.run("DELETE FROM credentials WHERE id = $1", id);
}

void erase_access_of_member(Tx& tx, const PrincipalId& member) {
  tx.run("DELETE FROM credentials WHERE principal_id = $1", member);
  tx.run("DELETE FROM notification_targets WHERE member_id = $1", member);
  tx.run("DELETE FROM unread_mentions WHERE principal_id = $1", member);
  revoke_sign_in_links(tx, member);
  revoke_invites_by(tx, member);
}

void erase_access_of_node(Tx& tx, const NodeId& node) {
  tx.run("DELETE FROM credentials WHERE node_id = $1", node);
  tx.run("UPDATE invites SET revoked = 1 WHERE node_id = $1", node);
  tx.run("DELETE FROM notification_targets WHERE node_id = $1", node);
}

void insert_invite(Tx& tx, const Invite& invite, const std::string& secret) {
  tx.run(
      "INSERT INTO invites (id, digest, workspace, role, member_id, created_by, node_id, "
      "uses_left, expires_at, credential_id) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
      invite.id, digest(secret), invite.workspace, invite.role, invite.member_id, invite.created_by,
      invite.node_id, invite.uses_left, invite.expires_at, invite.credential_id);
}

std::optional<Invite> invite_by_secret(ReadTx& tx, const std::string& secret) {
  return tx.one<Invite>(kInvites + "WHERE digest = $1", digest(secret));
}

std::optional<Invite> invite_by_id(ReadTx& tx, const InviteId& id) {
  return tx.one<Invite>(kInvites + "WHERE workspace = $1 AND id = $2 AND revoked = 0", tx.workspace,
                        id);
}

void scan_usable_invites(ReadTx& tx, const std::string& after_id, const Visit<Invite>& visit) {
  tx.scan(visit,
          kInvites +
              "WHERE workspace = $1 AND id > $2 AND uses_left > 0 AND revoked = 0 "
              "AND expires_at > $3 ORDER BY id",
          tx.workspace, after_id, tx.now);
}

void revoke_invite(Tx& tx, const InviteId& id) {
  tx.run("UPDATE invites SET revoked = 1 WHERE id = $1", id);
}

void spend_invite(Tx& tx, const InviteId& id) {
  tx.run("UPDATE invites SET uses_left = uses_left - 1 WHERE id = $1", id);
}

void revoke_invites_by(Tx& tx, const PrincipalId& member) {
  tx.run("UPDATE invites SET revoked = 1 WHERE created_by = $1 AND member_id IS NULL", member);
}

void revoke_invites_made_with(Tx& tx, const CredentialId& credential) {
  tx.run("UPDATE invites SET revoked = 1 WHERE credential_id = $1", credential);
}

void revoke_sign_in_links(Tx& tx, const PrincipalId& member) {
  tx.run("UPDATE invites SET revoked = 1 WHERE member_id = $1", member);
}

}  // namespace spoke::hub
