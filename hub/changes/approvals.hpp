#pragma once

#include "hub/store/rows/approvals.hpp"
#include "hub/store/rows/runs.hpp"

// An owner's decisions on whether a run may start, or may use a tool.
namespace spoke::hub {

// What the thread's grants allow a run that asks to start, if they cover it.
std::optional<Level> level_granted_to(ReadTx& tx, const StoredRun& run, bool warned);

StoredApproval request_approval(Tx& tx, StoredRun run, const ApprovalRequest& request);

// What the owner allows a run that asked to start.
struct Allowance {
  Level level = Level::read;
  bool live = false;
};

StoredApproval settle_approval(Tx& tx, StoredApproval approval, ApprovalStatus status,
                               Allowance allowance = {});

// Allows the run's askers at this level for the rest of its thread, waiting runs included.
void grant_thread(Tx& tx, const StoredApproval& approval, Level level);
bool allow_granted_runs(Tx& tx, const ThreadId& thread, Seq& reached);  // A slice of that.

// For a run that is ending.
void withdraw_approvals(Tx& tx, const StoredRun& run);

}  // namespace spoke::hub
