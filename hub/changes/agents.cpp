#include "hub/changes/agents.hpp"

#include "hub/changes/cleanups.hpp"
#include "hub/changes/runs.hpp"
#include "hub/domain/handles.hpp"
#include "hub/store/rows/credentials.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/runs.hpp"
#include "hub/store/rows/threads.hpp"

namespace spoke::hub {

Agent announce_agent(Tx& tx, api::Event<OneAgent> event, const PrincipalId& id) {
  auto agent = agent_by_id(tx, id);
  if (!agent) throw std::logic_error("an agent has vanished");
  append_event(tx, event, {*agent}, {.node_id = agent->node_id});
  return std::move(*agent);
}

Node announce_node(Tx& tx, api::Event<OneNode> event, const Node& node, std::string subject) {
  append_event(tx, event, {node}, {.node_id = node.id, .subject = std::move(subject)});
  return node;
}

// The agent may since have been added again, and have new runs.
bool fail_runs_of_agent(Tx& tx, const PrincipalId& id, Seq& reached, Seq last_seq) {
  const bool deleted = agent_by_id(tx, id).value_or(Agent{}).status == AgentStatus::deleted;
  return for_each_run(tx, {.agent = id, .unfinished = true}, reached, [&](const Run& run) {
    if (run.seq > last_seq) return;
    finish_run(tx, run.id,
               failed_with("agent_gone", run.agent + (deleted ? " was deleted" : " was archived")));
  });
}

Agent end_agent(Tx& tx, const Agent& agent, AgentState state) {
  erase_grants_of(tx, agent.id);
  set_agent_state(tx, agent.id, state);
  start_cleanup(tx, CleanupKind::agent_runs, agent.id.value);
  if (state == AgentState::deleted) retire_principal(tx, agent.id);
  return announce_agent(tx, state == AgentState::deleted ? api::kAgentDeleted : api::kAgentArchived,
                        agent.id);
}

Node revoke_node(Tx& tx, Node node) {
  for (const Agent& agent : agents_on(tx, node.id)) {
    if (is_active(agent)) end_agent(tx, agent, AgentState::archived);
    retire_principal(tx, agent.id);
  }
  confirm_stops(tx, node.id);
  erase_access_of_node(tx, node.id);
  mark_revoked(tx, node.id);
  node.online = false;
  return announce_node(tx, api::kNodeRevoked, node, node.id.value);
}

void node_left(Tx& tx, const Presence& presence) {
  tx.workspace = presence.workspace;
  if (!end_presence(tx, presence)) return;
  if (const auto node = node_by_id(tx, presence.node_id))
    announce_node(tx, api::kNodeOffline, *node);
}

void node_stayed(Tx& tx, const Presence& presence) {
  tx.workspace = presence.workspace;
  auto node = node_by_id(tx, presence.node_id);
  if (!node || node->online) return;
  begin_presence(tx, presence);
  node->online = true;
  node->last_seen_at = tx.now;
  announce_node(tx, api::kNodeOnline, *node);
}

Result<std::string> free_handle(ReadTx& tx, std::string_view name) {
  const auto is_taken = [&](const std::string& handle) {
    return principal_by_name(tx, handle).has_value();
  };
  SPOKE_TRY(handle, clean_handle(name));
  if (is_taken(handle)) return handle_taken(handle, is_taken);
  return handle;
}

}  // namespace spoke::hub
