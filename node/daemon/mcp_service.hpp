#pragma once

#include "node/daemon/local_caller.hpp"
#include "shared/net/http_server.hpp"

// The node's side of MCP. Tools act as an agent or as one of its runs, and never as the owner.
namespace spoke::node {

// From `spoke mcp`: outside any run if `caller` is the owner.
Async<SessionReply> handle_session_call(LocalCaller caller, SessionCall call);

// Streamable HTTP, for the holder of an agent's or a run's token.
void serve_mcp(const std::function<std::optional<LocalCaller>()>& find_caller,
               const net::Exchange& exchange);

// A new token for the agent, in place of any earlier one. A new name becomes an agent that has an
// inbox but cannot be invoked.
Async<McpAccess> grant_mcp_access(Workspace& workspace, AgentChange agent);

}  // namespace spoke::node
