#include "hub/store/rows/principals.hpp"

#include "hub/store/batch.hpp"

namespace spoke::hub {
namespace {

const std::string kPrincipals =
    "SELECT id, name, kind, role, created_at FROM principals "
    "WHERE workspace = $1 AND retired = 0 ";

}  // namespace

Principal insert_principal(Tx& tx, PrincipalKind kind, std::string_view name, Role role) {
  const Principal principal{
      {{new_id(name_of(kind), tx.now)}, std::string(name), kind}, role, tx.now};
  tx.db.run(
      "INSERT INTO principals "
      "(id, workspace, kind, name, role, created_at, joined_seq, read_direct_seq, read_other_seq) "
      "SELECT $1, id, $3, $4, $5, $6, last_seq, last_seq, last_seq FROM workspaces WHERE id = $2",
      principal.id, tx.workspace, kind, name, role, tx.now);
  return principal;
}

std::optional<Principal> principal_by_id(Tx& tx, const PrincipalId& id) {
  return read_once<Principal>(tx, __func__, id.value, [&] {
    return tx.db.one<Principal>(kPrincipals + "AND id = $2", tx.workspace, id);
  });
}

std::optional<Principal> principal_by_name(Tx& tx, std::string_view handle) {
  return tx.db.one<Principal>(kPrincipals + "AND name = $2", tx.workspace, handle);
}

std::vector<std::string> all_handles(Tx& tx) {
  return tx.db.all<std::string>("SELECT name FROM principals WHERE workspace = $1 AND retired = 0",
                                tx.workspace);
}

void scan_members(Tx& tx, const std::string& after_name, const Visit<Principal>& visit) {
  tx.db.scan(visit, kPrincipals + "AND kind = 'member' AND name > $2 ORDER BY name", tx.workspace,
             after_name);
}

std::int64_t count_admins(Tx& tx) {
  return tx.db.get<std::int64_t>(
      "SELECT COUNT(*) FROM principals "
      "WHERE workspace = $1 AND retired = 0 AND kind = 'member' AND role = 'admin'",
      tx.workspace);
}

void rename_principal(Tx& tx, const PrincipalId& id, const std::string& handle) {
  tx.db.run("UPDATE principals SET name = $2 WHERE id = $1", id, handle);
}

void set_role(Tx& tx, const PrincipalId& id, Role role) {
  tx.db.run("UPDATE principals SET role = $2 WHERE id = $1", id, role);
}

void retire_principal(Tx& tx, const PrincipalId& id) {
  tx.db.run("UPDATE principals SET retired = 1 WHERE id = $1", id);
}

InboxPosition load_inbox_position(Tx& tx, const PrincipalId& id) {
  return tx.db.get<InboxPosition>(
      "SELECT read_direct_seq, read_other_seq FROM principals WHERE id = $1", id);
}

void save_inbox_position(Tx& tx, const PrincipalId& id, const InboxPosition& position) {
  tx.db.run("UPDATE principals SET read_direct_seq = $2, read_other_seq = $3 WHERE id = $1", id,
            position.direct, position.other);
}

}  // namespace spoke::hub
