#pragma once

#include "hub/store/rows/runs.hpp"

namespace spoke::hub {

// The change that an isolated run returns, from its report to its deletion.

// Saves the fields about the run's change, and tells its readers.
void announce_change(Tx& tx, const StoredRun& run);

// Its node may never report. If it does after all, the report is taken.
void stop_expecting_change(Tx& tx, StoredRun& run);

// Takes the patch and its file names out of the store, and refuses a report that is still to come.
void erase_change(Tx& tx, const RunId& id);

}  // namespace spoke::hub
