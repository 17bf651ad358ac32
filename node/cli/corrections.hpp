#pragma once

#include <string>

#include "node/cli/node_client.hpp"

namespace spoke::node {

// "2 corrections never reached the agent", or that they have yet to. Empty if there are none.
std::string count_corrections(const Run& run);

// The same, and then each one's author and quoted text.
std::string describe_corrections(const NodeClient& node, const Run& run);

}  // namespace spoke::node
