#include "hub/changes/agents.hpp"

#include <fmt/core.h>

#include "hub/changes/runs.hpp"
#include "hub/domain/handles.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/threads.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::hub {

Agent announce_agent(Tx& tx, std::string event, const PrincipalId& id) {
  auto agent = agent_by_id(tx, id);
  if (!agent) throw std::logic_error("an agent has vanished");
  append_event(tx, {.name = std::move(event),
                    .payload = as_json_text(OneAgent{*agent}),
                    .node_id = agent->node_id});
  return std::move(*agent);
}

Node announce_node(Tx& tx, std::string event, const Node& node, std::string subject) {
  append_event(tx, {.name = std::move(event),
                    .payload = as_json_text(OneNode{node}),
                    .node_id = node.id,
                    .subject = std::move(subject)});
  return node;
}

Agent end_agent(Scope& scope, const Agent& agent, AgentState state) {
  const auto why = failed_with("agent_gone", fmt::format("{} was {}", agent.name, name_of(state)));
  for (const StoredRun& run : unfinished_runs_of(scope.tx, agent.id)) {
    finish_run(scope, run.id, why);
  }
  erase_grants_of(scope.tx, agent.id);
  set_agent_state(scope.tx, agent.id, state);
  if (state == AgentState::deleted) retire_principal(scope.tx, agent.id);
  return announce_agent(scope.tx, fmt::format("agent.{}", name_of(state)), agent.id);
}

Node revoke_node(Scope& scope, Node node) {
  for (const Agent& agent : agents_on(scope.tx, node.id)) {
    if (is_active(agent)) end_agent(scope, agent, AgentState::archived);
    retire_principal(scope.tx, agent.id);
  }
  erase_access_of_node(scope.tx, node.id);
  mark_revoked(scope.tx, node.id);
  node.online = false;
  return announce_node(scope.tx, "node.revoked", node, node.id.value);
}

void node_left(Tx& tx, const Presence& presence) {
  tx.workspace = presence.workspace;
  if (!end_presence(tx, presence)) return;
  if (const auto node = node_by_id(tx, presence.node_id)) announce_node(tx, "node.offline", *node);
}

void node_stayed(Tx& tx, const Presence& presence) {
  tx.workspace = presence.workspace;
  auto node = node_by_id(tx, presence.node_id);
  if (!node || node->online) return;
  begin_presence(tx, presence);
  node->online = true;
  node->last_seen_at = tx.now;
  announce_node(tx, "node.online", *node);
}

Result<std::string> free_handle(Tx& tx, std::string_view name) {
  const auto is_taken = [&](const std::string& handle) {
    return principal_by_name(tx, handle).has_value();
  };
  SPOKE_TRY(handle, clean_handle(name));
  if (is_taken(handle)) return handle_taken(handle, is_taken);
  return handle;
}

}  // namespace spoke::hub
