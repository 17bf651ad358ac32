#pragma once

#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/nodes.hpp"
#include "hub/store/tx.hpp"
#include "shared/api/agents.hpp"
#include "shared/api/nodes.hpp"

// Agents and nodes coming and going, with all that has to go with them. History always stays.
namespace spoke::hub {

Agent announce_agent(Tx& tx, api::Event<OneAgent> event, const PrincipalId& id);
Node announce_node(Tx& tx, api::Event<OneNode> event, const Node& node, std::string subject = "");

// Archives or deletes it, and fails its unfinished runs.
Agent end_agent(Tx& tx, const Agent& agent, AgentState state);
bool fail_runs_of_agent(Tx& tx, const PrincipalId& id, Seq& reached, Seq last_seq);  // A slice.

// Its credentials die, and its agents are archived and give up their handles.
Node revoke_node(Tx& tx, Node node);

// Does nothing if another connection has taken the node over.
void node_left(Tx& tx, const Presence& presence);

// For a node that was taken for gone while its hub could not reach the store. Does nothing if
// another connection holds it.
void node_stayed(Tx& tx, const Presence& presence);

Result<std::string> free_handle(ReadTx& tx, std::string_view name);

}  // namespace spoke::hub
