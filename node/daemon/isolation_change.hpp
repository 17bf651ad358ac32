#pragma once

#include "node/state/agent_settings.hpp"

namespace spoke::node {

// What the change leaves out stays as it is. A list of one empty word clears the list.
Result<> change_isolation(AgentSettings& settings, const IsolationSettings& change);

}  // namespace spoke::node
