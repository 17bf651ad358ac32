#include "hub/store/rows/api_keys.hpp"

namespace spoke::hub {
namespace {

const std::string kKeys =
    "SELECT p.id, p.name, p.role, p.created_at, c.name AS creator, k.creator_id "
    "FROM api_keys k "
    "JOIN principals p ON p.id = k.id JOIN principals c ON c.id = k.creator_id ";

}  // namespace

ApiKey insert_api_key(Tx& tx, const PrincipalId& id, const PrincipalId& creator) {
  tx.run("INSERT INTO api_keys (id, creator_id) VALUES ($1, $2)", id, creator);
  return tx.get<ApiKey>(kKeys + "WHERE k.id = $1", id);
}

std::vector<ApiKey> api_keys(ReadTx& tx) {
  return tx.all<ApiKey>(kKeys + "WHERE p.workspace = $1 AND p.retired = 0 ORDER BY p.name",
                        tx.workspace);
}

}  // namespace spoke::hub
