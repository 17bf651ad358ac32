#include "hub/store/rows/access_changes.hpp"

#include <limits>

namespace spoke::hub {

void record_access_change(Tx& tx, const std::string& actor, const std::string& what) {
  tx.run(
      "INSERT INTO access_changes (workspace, number, at, actor, what) "
      "SELECT $1, COALESCE(MAX(number), 0) + 1, $2, $3, $4 FROM access_changes WHERE workspace = "
      "$1",
      tx.workspace, tx.now, actor, what);
}

void scan_access_changes(ReadTx& tx, std::optional<std::int64_t> before,
                         const Visit<AccessChange>& visit) {
  tx.scan(visit,
          "SELECT number, at, actor, what FROM access_changes WHERE workspace = $1 AND number < $2 "
          "ORDER BY number DESC",
          tx.workspace, before.value_or(std::numeric_limits<std::int64_t>::max()));
}

}  // namespace spoke::hub
