#pragma once

#include "hub/dispatch/call.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/nodes.hpp"

// Agents and nodes coming and going, with all that has to go with them. History always stays.
namespace spoke::hub {

Agent announce_agent(Tx& tx, std::string event, const PrincipalId& id);
Node announce_node(Tx& tx, std::string event, const Node& node, std::string subject = "");

// Archives or deletes it, and fails its unfinished runs.
Agent end_agent(Scope& scope, const Agent& agent, AgentState state);

// Its credentials die, and its agents are archived and give up their handles.
Node revoke_node(Scope& scope, Node node);

// Does nothing if another connection has taken the node over.
void node_left(Tx& tx, const Presence& presence);

// For a node that was taken for gone while its hub could not reach the store. Does nothing if
// another connection holds it.
void node_stayed(Tx& tx, const Presence& presence);

Result<std::string> free_handle(Tx& tx, std::string_view name);

}  // namespace spoke::hub
