#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/approvals.hpp"

// The record of changes in who may do what. Unlike the log, it is never pruned.
namespace spoke::hub {

void record_access_change(Tx& tx, const std::string& actor, const std::string& what);

// Newest first.
void scan_access_changes(ReadTx& tx, std::optional<std::int64_t> before,
                         const Visit<AccessChange>& visit);

}  // namespace spoke::hub
