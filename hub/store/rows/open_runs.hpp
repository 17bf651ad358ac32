#pragma once

#include "hub/domain/capacity.hpp"
#include "hub/store/tx.hpp"

// Unfinished runs, in the form that the rules of capacity take.
namespace spoke::hub {

// Whether a queued run has to wait for others of its agent.
bool lacks_room(ReadTx& tx, const Run& run);

// The agent's started and queued runs that belong to tasks.
std::vector<OpenRun> open_task_runs(ReadTx& tx, const PrincipalId& agent);

// The run that asked for this one now waits for it.
void mark_awaited(Tx& tx, const RunId& id, TimePoint until);

// The workspace's runs that have started or are awaited.
std::vector<OpenRun> started_and_awaited_runs(ReadTx& tx);

}  // namespace spoke::hub
