#include "hub/store/rows/approvals.hpp"

namespace spoke::hub {
namespace {

const std::string kApprovals = R"sql(
  SELECT v.id, v.run_id, a.name AS agent, o.name AS owner, n.owner_id, q.name AS requester,
    v.tool, v.detail, v.status, v.expires_at, v.warning, r.audience, v.discreet, v.signature
  FROM approvals v JOIN runs r ON r.id = v.run_id JOIN nodes n ON n.id = r.node_id
  JOIN principals a ON a.id = r.agent_id JOIN principals o ON o.id = n.owner_id
  JOIN principals q ON q.id = r.requester_id )sql";

}  // namespace

StoredApproval insert_approval(Tx& tx, const ApprovalRequest& request, TimePoint expires_at) {
  const ApprovalId id{new_id("approval", tx.now)};
  tx.run(
      "INSERT INTO approvals (id, workspace, run_id, request_key, tool, discreet, status, "
      "expires_at, detail, warning) VALUES ($1, $2, $3, $4, $5, $6, 'pending', $7, $8, $9)",
      id, tx.workspace, request.run_id, request.key, request.tool, request.discreet, expires_at,
      request.detail.value_or(""), request.warning);
  return tx.get<StoredApproval>(kApprovals + "WHERE v.id = $1", id);
}

void save_decision(Tx& tx, const SignedApproval& approval) {
  tx.run("UPDATE approvals SET status = $2, signature = $3 WHERE id = $1 AND status = 'pending'",
         approval.id, approval.status, approval.signature);
}

void erase_request_detail(Tx& tx, const RunId& run) {
  tx.queue("UPDATE approvals SET detail = '', signature = NULL WHERE run_id = $1 AND tool IS NULL",
           run);
}

std::optional<StoredApproval> approval_by_id(ReadTx& tx, const ApprovalId& id) {
  return tx.one<StoredApproval>(kApprovals + "WHERE n.workspace = $1 AND v.id = $2", tx.workspace,
                                id);
}

std::optional<StoredApproval> approval_by_key(ReadTx& tx, const RunId& run,
                                              const std::string& key) {
  return tx.one<StoredApproval>(kApprovals + "WHERE v.run_id = $1 AND v.request_key = $2", run,
                                key);
}

std::vector<StoredApproval> approvals_of(ReadTx& tx, const RunId& run) {
  return tx.all<StoredApproval>(kApprovals + "WHERE v.run_id = $1 ORDER BY v.id", run);
}

std::vector<StoredApproval> pending_approvals_of(ReadTx& tx, const RunId& run) {
  return tx.all<StoredApproval>(kApprovals + "WHERE v.run_id = $1 AND v.status = 'pending'", run);
}

std::optional<StoredApproval> overdue_approval(ReadTx& tx) {
  return tx.one<StoredApproval>(
      kApprovals +
          "WHERE v.workspace = $1 AND v.status = 'pending' AND v.expires_at <= $2 "
          "ORDER BY v.expires_at LIMIT 1",
      tx.workspace, tx.now);
}

void scan_approvals(ReadTx& tx, ApprovalStatus status, const std::optional<RunId>& run,
                    const std::string& after_id, const Visit<StoredApproval>& visit) {
  tx.scan(visit,
          kApprovals +
              (run ? "WHERE v.run_id = $4 AND n.workspace = $1 " : "WHERE v.workspace = $1 ") +
              "AND v.status = $2 AND v.id > $3 ORDER BY v.id",
          tx.workspace, status, after_id, run);
}

}  // namespace spoke::hub
