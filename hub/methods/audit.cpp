#include "hub/changes/runs.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/access_changes.hpp"
#include "hub/store/rows/approvals.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestExcerpt = 1 * kKiB;

AuditApproval audit_of(const Caller& caller, const StoredApproval& approval, bool withheld) {
  AuditApproval shown{approval.id, approval.status, !approval.tool};
  if (approval.status == ApprovalStatus::allowed || approval.status == ApprovalStatus::denied) {
    shown.decided_by = approval.owner;
  }
  if (withheld || !approval.tool) return shown;
  shown.tool = approval.tool;
  if (!approval.discreet || approval.owner_id == caller.self.id) {
    shown.detail = cut_text(approval.detail, kLongestExcerpt);
  }
  return shown;
}

AuditEntry audit_of(ReadCall& call, const StoredRun& run) {
  AuditEntry entry{.run_id = run.id,
                   .at = run.created_at,
                   .requester = run.requester,
                   .requester_id = run.requester_id,
                   .origin = run.origin,
                   .origin_id = run.origin_id,
                   .agent = run.agent,
                   .agent_id = run.agent_id,
                   .status = run.status,
                   .approved_level = run.approved_level,
                   .withheld = !may_see_run(call.caller, run)};
  if (run.error) entry.error_code = run.error->code;
  for (const StoredApproval& approval : approvals_of(call.tx, run.id)) {
    entry.approvals.push_back(audit_of(call.caller, approval, entry.withheld));
  }
  if (const auto request = entry.withheld ? std::nullopt : request_of(call.tx, run)) {
    entry.request = cut_text(request->text, kLongestExcerpt);
  }
  return entry;
}

Result<AuditList> list(ReadCall& call, const ListAuditParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(from, page_start(params));
  SPOKE_TRY(agent_id, agent_filter(call.tx, params.agent));
  Page<AuditEntry> page(limit);
  const bool is_admin = call.caller.role == Role::admin;
  const RunFilter filter{.agent = agent_id,
                         .seen_by = is_admin ? std::nullopt : audience_filter(call.caller)};
  scan_runs(call.tx, filter, from, [&](const StoredRun& run) {
    return page.add(audit_of(call, run), std::to_string(run.seq));
  });
  return page.as<AuditList>();
}

Result<AccessChangeList> list_access_changes(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(before, seq_cursor(params.cursor));
  Page<AccessChange> page(limit);
  scan_access_changes(call.tx, before, [&](const AccessChange& change) {
    return page.add(change, std::to_string(change.number));
  });
  return page.as<AccessChangeList>();
}

}  // namespace

Methods audit_methods() {
  return {
      method(api::kAuditList, list),
      method(api::kAuditAccess, list_access_changes),
  };
}

}  // namespace spoke::hub
