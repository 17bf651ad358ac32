#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

const std::string kPrincipals =
    "SELECT id, name, kind, role, created_at FROM principals "
    "WHERE workspace = $1 AND retired = 0 ";

}  // namespace

Principal insert_principal(Tx& tx, PrincipalKind kind, std::string_view name, Role role,
                           std::optional<std::string_view> id_prefix) {
  const Principal principal{
      {{new_id(id_prefix.value_or(name_of(kind)), tx.now)}, std::string(name), kind}, role, tx.now};
  tx.run(
      "INSERT INTO principals "
      "(id, workspace, kind, name, role, created_at, joined_seq, read_direct_seq, read_other_seq, "
      "number) SELECT $1, $2, $3, $4, $5, $6, $7, $7, $7, COALESCE(MAX(number), 0) + 1 "
      "FROM principals WHERE workspace = $2",
      principal.id, tx.workspace, kind, name, role, tx.now, current_workspace(tx).last_seq);
  return principal;
}

std::optional<Principal> principal_by_id(ReadTx& tx, const PrincipalId& id) {
  static const std::string kById = kPrincipals + "AND id = $2";
  return tx.cached<Principal>(kById, id.value);
}

std::optional<Principal> principal_by_name(ReadTx& tx, std::string_view handle) {
  static const std::string kByName = kPrincipals + "AND name = $2";
  return tx.cached<Principal>(kByName, handle);
}

std::vector<std::string> all_handles(ReadTx& tx) {
  return tx.all<std::string>("SELECT name FROM principals WHERE workspace = $1 AND retired = 0",
                             tx.workspace);
}

void scan_members(ReadTx& tx, const std::string& after_name, const Visit<Principal>& visit) {
  tx.scan(visit, kPrincipals + "AND kind = 'member' AND name > $2 ORDER BY name", tx.workspace,
          after_name);
}

std::int64_t count_admins(ReadTx& tx) {
  return tx.get<std::int64_t>(
      "SELECT COUNT(*) FROM principals "
      "WHERE workspace = $1 AND retired = 0 AND kind = 'member' AND role = 'admin'",
      tx.workspace);
}

std::int64_t count_removed_members(ReadTx& tx) {
  return tx.get<std::int64_t>(
      "SELECT COUNT(*) FROM principals WHERE workspace = $1 AND kind = 'member' AND retired = 1",
      tx.workspace);
}

std::optional<Principal> former_agent(ReadTx& tx, std::string_view name) {
  return tx.one<Principal>(
      "SELECT id, name, kind, role, created_at FROM principals WHERE workspace = $1 AND retired = "
      "1 "
      "AND kind = 'agent' AND (name = $2 OR id = $2) ORDER BY number DESC LIMIT 1",
      tx.workspace, name);
}

void rename_principal(Tx& tx, const PrincipalId& id, const std::string& handle) {
  tx.run("UPDATE principals SET name = $2 WHERE id = $1", id, handle);
}

void set_role(Tx& tx, const PrincipalId& id, Role role) {
  tx.run("UPDATE principals SET role = $2 WHERE id = $1", id, role);
}

void retire_principal(Tx& tx, const PrincipalId& id) {
  tx.run("UPDATE principals SET retired = 1 WHERE id = $1", id);
}

InboxPosition load_inbox_position(ReadTx& tx, const PrincipalId& id) {
  return tx.get<InboxPosition>(
      "SELECT read_direct_seq AS direct, read_other_seq AS other FROM principals WHERE id = $1",
      id);
}

void save_inbox_position(Tx& tx, const PrincipalId& id, const InboxPosition& position) {
  tx.run("UPDATE principals SET read_direct_seq = $2, read_other_seq = $3 WHERE id = $1", id,
         position.direct, position.other);
}

}  // namespace spoke::hub
