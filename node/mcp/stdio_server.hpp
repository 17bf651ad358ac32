#pragma once

#include <functional>
#include <stop_token>

#include "node/mcp/session_call.hpp"

namespace spoke::node::mcp {

// Blocks until the node has answered, and is called from several threads at once. The result is
// empty if no node runs and the call is not worth starting one for.
using CallNode = std::function<Result<std::optional<SessionReply>>(
    const SessionCall& call, const std::optional<std::string>& workspace,
    const std::stop_token& stop)>;

// Serves MCP on stdin and stdout until stdin ends. It answers the handshake itself, so a client
// starts even when there is no node.
void serve_stdio(CallNode call_node);

}  // namespace spoke::node::mcp
