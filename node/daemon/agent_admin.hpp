#pragma once

#include "node/daemon/workspace.hpp"

// Changes to this machine's agents. Changes of policy work while the hub is away.
namespace spoke::node {

// The provider of an agent that only talks to us over MCP, and that we cannot invoke.
inline constexpr const char* kInboxOnly = "mcp";

Async<Json> add_agent(Workspace& workspace, AgentChange change);
Async<Json> edit_agent(Workspace& workspace, AgentChange change);
Async<Json> allow_member(Workspace& workspace, AllowParams params);

struct RegisteredAgent : Agent {
  AgentSettings settings;

  LocalAgent local() const { return {id, name, settings}; }
};
BOOST_DESCRIBE_STRUCT(RegisteredAgent, (Agent), (settings))

// Tells the hub, which also revives the agent and clears its problem, and then saves it.
Async<RegisteredAgent> register_agent(Workspace& workspace, std::string name,
                                      std::optional<std::string> description,
                                      AgentSettings settings);

// Checks from the provider's files, and without a prompt, that the session is there.
Result<> set_session(AgentSettings& settings, const std::string& id);

// Whether the program that its runs would start is there.
bool is_installed(const AgentSettings& settings);

// `write`, unless the provider cannot enforce that.
Level default_owner_level(const std::string& provider);

// Only if its session is certainly gone.
bool has_lost_session(const AgentSettings& settings);

// Agents whose session is gone go on without one: others' requests never needed it.
void forget_lost_sessions(Workspace& workspace);

// Has the hub archive them instead, for someone who asked to clear them out.
void reconcile_agents(Workspace& workspace);

}  // namespace spoke::node
