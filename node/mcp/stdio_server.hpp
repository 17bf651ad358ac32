#pragma once

#include <functional>
#include <stop_token>

#include "node/mcp/session_call.hpp"
#include "shared/os/files.hpp"

namespace spoke::node::mcp {

// Both block until the node has answered, and are called from several threads at once.
struct NodeCalls {
  using Workspace = std::optional<std::string>;

  // The result is empty if no node runs and the call is not worth starting one for.
  std::function<Result<std::optional<SessionReply>>(const SessionCall&, const Workspace&,
                                                    const std::stop_token&)>
      session;

  // It never starts a node.
  std::function<Result<NextDelivery>(const NextDeliveryParams&, const Workspace&,
                                     const std::stop_token&)>
      next_delivery;
};

// Serves MCP on stdin and stdout until stdin ends. It answers the handshake itself, so a client
// starts even when there is no node.
void serve_stdio(NodeCalls node, const Path& spoke_home);

}  // namespace spoke::node::mcp
