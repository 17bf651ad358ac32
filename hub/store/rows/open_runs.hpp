#pragma once

#include "hub/domain/capacity.hpp"
#include "hub/store/tx.hpp"

// Unfinished runs, in the form that the rules of capacity take.
namespace spoke::hub {

// Whether a queued run has to wait for others of its agent.
bool lacks_room(Tx& tx, const Run& run);

// The agent's runs that are tasks', oldest first. One that awaits approval to start is left out.
std::vector<OpenRun> open_task_runs(Tx& tx, const PrincipalId& agent);

// The run that asked for this one now waits for it.
void mark_awaited(Tx& tx, const RunId& id, TimePoint until);

// The workspace's runs that have started or are awaited. `awaited` counts as awaited in any case.
std::vector<OpenRun> started_and_awaited_runs(Tx& tx, const RunId& awaited);

}  // namespace spoke::hub
