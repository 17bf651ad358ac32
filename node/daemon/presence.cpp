#include "node/daemon/presence.hpp"

#include "node/mcp/session_call.hpp"
#include "shared/api/agents.hpp"

namespace spoke::node {

void Presence::touch(const PrincipalId& agent, const std::string& connection) {
  const auto [entry, is_new] = present_.try_emplace(agent, loop_);
  entry->second.connection = connection;
  entry->second.expiry.after(kSessionHeartbeat * kMissedHeartbeats, [this, agent] {
    present_.erase(agent);
    report(agent, false);
  });
  if (is_new) report(agent, true);
}

void Presence::leave(const std::string& connection) {
  std::erase_if(present_, [&](const auto& entry) {
    if (entry.second.connection == connection) report(entry.first, false);
    return entry.second.connection == connection;
  });
}

std::optional<std::string> Presence::connection_of(const PrincipalId& agent) const {
  const auto found = present_.find(agent);
  return found == present_.end() ? std::nullopt : std::optional(found->second.connection);
}

void Presence::on_attached(const std::vector<Agent>& agents) {
  for (const Agent& agent : agents) {
    if (agent.connected != present_.contains(agent.id)) report(agent.id, !agent.connected);
  }
}

void Presence::report(const PrincipalId& agent, bool connected) {
  hub_.notify(api::kAgentsReport, {agent.value, connected});
}

}  // namespace spoke::node
