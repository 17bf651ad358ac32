#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::hub {

struct StoredApproval : SignedApproval {
  Audience audience;
  bool discreet = false;
};
BOOST_DESCRIBE_STRUCT(StoredApproval, (SignedApproval), (audience, discreet))

StoredApproval insert_approval(Tx& tx, const ApprovalRequest& request, TimePoint expires_at);
void save_decision(Tx& tx, const SignedApproval& approval);

// An approval to start shows the request, which may since have been edited or deleted.
void erase_request_detail(Tx& tx, const RunId& run);

std::optional<StoredApproval> approval_by_id(ReadTx& tx, const ApprovalId& id);
std::optional<StoredApproval> approval_by_key(ReadTx& tx, const RunId& run, const std::string& key);
std::vector<StoredApproval> approvals_of(ReadTx& tx, const RunId& run);
std::vector<StoredApproval> pending_approvals_of(ReadTx& tx, const RunId& run);
std::optional<StoredApproval> overdue_approval(ReadTx& tx);
void scan_approvals(ReadTx& tx, ApprovalStatus status, const std::optional<RunId>& run,
                    const std::string& after_id, const Visit<StoredApproval>& visit);

}  // namespace spoke::hub
