#include "hub/changes/deadlines.hpp"

#include "hub/changes/agents.hpp"
#include "hub/changes/patches.hpp"
#include "hub/changes/runs.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/store/absences.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/idempotency.hpp"
#include "hub/store/rows/search.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

void end_runs(Scope& scope, const std::vector<StoredRun>& runs, const Outcome& outcome) {
  for (const StoredRun& run : runs) {
    scope.tx.workspace = run.workspace;
    finish_run(scope, run.id, outcome);
  }
}

}  // namespace

void sweep_presence(Scope& scope, const std::vector<Presence>& connected) {
  Tx& tx = scope.tx;
  for (const Presence& presence : renew_presences(tx, connected)) node_stayed(tx, presence);
  const TimePoint stale = tx.now - (scope.limits.heartbeat * (kMissedHeartbeats + 1));
  for (const Presence& presence : presences_unrenewed_since(tx, stale)) node_left(tx, presence);
}

void sweep_deadlines(Scope& scope) {
  Tx& tx = scope.tx;
  const Limits& limits = scope.limits;
  const ServedTime served(tx);
  end_runs(scope, runs_unstarted_since(tx, served.ago(limits.queue_timeout)),
           {RunStatus::timed_out, RunError{"expired", "it did not start within " +
                                                          format_duration(limits.queue_timeout)}});
  end_runs(scope, runs_without_node_since(tx, served.ago(limits.node_lost_timeout)),
           failed_with("node_lost",
                       "its node has been away for " + format_duration(limits.node_lost_timeout)));
  give_up_overdue_changes(scope, served.ago(limits.node_lost_timeout));
  for (const Workspace& workspace : all_workspaces(tx)) {
    tx.workspace = workspace.id;
    for (StoredApproval& approval : overdue_approvals(tx)) {
      settle_approval(scope, std::move(approval), ApprovalStatus::expired);
    }
    expire_leases(tx);
    dispatch_tasks(scope);
    prune_events(tx, served.ago(limits.event_retention));
  }
  erase_expired_uploads(tx);
  forget_keys(tx, served.ago(limits.key_retention));
}

bool sweep_index(Tx& tx) {
  bool more = false;
  for (const Workspace& workspace : all_workspaces(tx)) {
    tx.workspace = workspace.id;
    more = index_new_messages(tx) || more;
  }
  return more;
}

bool sweep_erased(Tx& tx, bool at_once) {
  return erase_unused_content(tx) || wipe_stale_index(tx, at_once);
}

}  // namespace spoke::hub
