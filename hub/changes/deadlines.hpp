#pragma once

#include "hub/dispatch/call.hpp"
#include "hub/store/rows/nodes.hpp"

// What happens because time has passed. Each step acts only on what it finds in the store, so
// doing it twice, late or on two hubs at once is harmless.
namespace spoke::hub {

// Renews this hub's own nodes, then takes offline those that nobody has renewed.
void sweep_presence(Scope& scope, const std::vector<Presence>& connected);

// Ends the runs, approvals and leases that have waited too long, dispatches tasks, and prunes.
void sweep_deadlines(Scope& scope);

// Says whether there is more to index.
bool sweep_index(Tx& tx);

// Removes a bounded part of what deletions have left behind, and says whether there is more.
// With `at_once`, also what could have waited.
bool sweep_erased(Tx& tx, bool at_once);

}  // namespace spoke::hub
