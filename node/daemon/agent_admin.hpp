#pragma once

#include "node/daemon/workspace.hpp"

// Changes to this machine's agents. Changes of policy work while the hub is away.
namespace spoke::node {

// The provider of an agent that only talks to us over MCP, and that we cannot invoke.
inline constexpr const char* kInboxOnly = "mcp";

void add_agent(Workspace& workspace, const AgentChange& change, const Link::Done& done);
void edit_agent(Workspace& workspace, const AgentChange& change, const Link::Done& done);
void allow_member(Workspace& workspace, const AllowParams& params, const Link::Done& done);

// Tells the hub, which also revives the agent and clears its problem, and then saves it.
// The result is the hub's agent, with `settings`.
void register_agent(Workspace& workspace, const std::string& name,
                    const std::optional<std::string>& description, const AgentSettings& settings,
                    const Link::Done& done);

// Checks from the provider's files, and without a prompt, that the session is there.
Result<> set_session(AgentSettings& settings, const std::string& id);

// `write`, unless the provider cannot enforce that.
Level default_owner_level(const std::string& provider);

// Only if its session is certainly gone.
bool has_lost_session(const AgentSettings& settings);

// Such agents go on without a session: others' requests never needed it.
void forget_lost_sessions(Workspace& workspace);

// Has the hub archive them instead, for someone who asked to clear them out.
void reconcile_agents(Workspace& workspace);

}  // namespace spoke::node
