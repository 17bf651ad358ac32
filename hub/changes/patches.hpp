#pragma once

#include "hub/dispatch/call.hpp"
#include "shared/api/catalogue.hpp"

// The change that an isolated run returns, from its report to its deletion.
namespace spoke::hub {

// `runs.reportChange`
Result<Nothing> report_change(Call& call, const ChangeReport& params);

// Its node may never report. If it does after all, the report is taken.
void stop_expecting_change(Tx& tx, StoredRun& run);

// Across the hub: does so for finished runs whose agent is gone, or whose node has been away long.
void give_up_overdue_changes(Scope& scope, TimePoint away_since);

// Takes the patch and its file names out of the store, and refuses a report that is still to come.
void erase_change(Tx& tx, const RunId& id);

}  // namespace spoke::hub
