#include "hub/changes/approvals.hpp"

#include <fmt/core.h>
#include "hub/changes/cleanups.hpp"
#include "hub/changes/notifications.hpp"
#include "hub/changes/runs.hpp"
#include "hub/store/rows/threads.hpp"

namespace spoke::hub {
namespace {

void announce(Tx& tx, api::Event<OneApproval> event, StoredApproval approval,
              const StoredRun& run) {
  if (approval.discreet) approval.detail.clear();
  append_event(tx, event, {std::move(approval), run}, about(run));
}

}  // namespace

std::optional<Level> level_granted_to(ReadTx& tx, const StoredRun& run, bool warned) {
  return granted_level(grants_in(tx, run.thread_id, run.agent_id), run, run.owner_id, warned);
}

StoredApproval request_approval(Tx& tx, StoredRun run, const ApprovalRequest& request) {
  StoredApproval approval = insert_approval(tx, request, tx.now + tx.limits.approval_timeout);
  // The run was queued before the grant, and its node asks only now. A node that asks a second
  // time has not believed the grant.
  const bool is_first = !request.tool && approvals_of(tx, run.id).size() == 1;
  const auto granted =
      !is_first ? std::nullopt : level_granted_to(tx, run, request.warning.has_value());
  if (granted) return settle_approval(tx, approval, ApprovalStatus::allowed, {*granted});
  announce(tx, api::kApprovalRequested, approval, save_unfinished(tx, std::move(run)));
  leave_notice(tx, approval.owner_id, {NoticeKind::approval, approval.id.value});
  return approval;
}

StoredApproval settle_approval(Tx& tx, StoredApproval approval, ApprovalStatus status,
                               Allowance allowance) {
  approval.status = status;
  save_decision(tx, approval);
  StoredRun run = reload(tx, approval.run_id);
  const bool is_start = !approval.tool;
  const bool refused = is_start && status != ApprovalStatus::allowed;
  if (is_start && !refused) {
    run.approved_level = allowance.level;
    run.approved_live = allowance.live;
  }
  if (!refused) run = save_unfinished(tx, std::move(run));
  announce(tx, api::kApprovalResolved, approval, run);
  if (refused) {
    const auto* const what =
        status == ApprovalStatus::expired ? "did not approve it in time" : "declined it";
    finish_run(
        tx, run.id,
        failed_with("denied", fmt::format("the agent's owner, {}, {}", approval.owner, what)));
  }
  return approval;
}

void grant_thread(Tx& tx, const StoredApproval& approval, Level level) {
  const StoredRun approved = reload(tx, approval.run_id);
  for (const PrincipalId& asker : askers_of(approved, approved.owner_id)) {
    insert_grant(tx, approved.thread_id, approved.agent_id,
                 {asker, level, approved.from_isolated_run, approval.warning.has_value()});
  }
  start_cleanup(tx, CleanupKind::granted_runs, approved.thread_id.value);
}

bool allow_granted_runs(Tx& tx, const ThreadId& thread, Seq& reached) {
  return for_each_run(
      tx, {.thread = thread, .unfinished = true, .unstarted = true}, reached,
      [&](const StoredRun& run) {
        for (const StoredApproval& pending : pending_approvals_of(tx, run.id)) {
          if (const auto granted = level_granted_to(tx, run, pending.warning.has_value())) {
            settle_approval(tx, pending, ApprovalStatus::allowed, {*granted});
          }
        }
      });
}

void withdraw_approvals(Tx& tx, const StoredRun& run) {
  for (StoredApproval& approval : pending_approvals_of(tx, run.id)) {
    approval.status = ApprovalStatus::withdrawn;
    save_decision(tx, approval);
    announce(tx, api::kApprovalResolved, std::move(approval), run);
  }
}

}  // namespace spoke::hub
