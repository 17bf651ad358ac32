#pragma once

#include "node/mcp/session_reporter.hpp"

namespace spoke::node::mcp {

// Serves MCP on stdin and stdout until stdin ends. It answers the handshake itself, so a client
// starts even when there is no node.
void serve_stdio(NodeCalls node, const Path& spoke_home);

}  // namespace spoke::node::mcp
