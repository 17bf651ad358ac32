#pragma once

#include "hub/store/rows/nodes.hpp"

namespace spoke::hub {

// What happens because time has passed. Each step acts only on what it finds in the store, so
// doing it twice, late or on two hubs at once is harmless.

// Across the hub: renews this hub's own nodes, then takes offline those that nobody has renewed.
void sweep_presence(Tx& tx, const std::vector<Presence>& connected);

// Ends the workspace's runs, approvals and leases that have waited too long, dispatches its tasks,
// and prunes its log. It does one slice of that, and says whether there may be more.
bool sweep_deadlines(Tx& tx);

}  // namespace spoke::hub
