#include "node/state/agents.hpp"

#include <fmt/core.h>

#include "shared/base/codec.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::node {
namespace {

struct AgentRow {
  PrincipalId id;
  std::string name;
  std::string settings;
};
BOOST_DESCRIBE_STRUCT(AgentRow, (), (id, name, settings))

LocalAgent from_row(const AgentRow& row) {
  auto settings = decode<AgentSettings>(parse_json(row.settings));
  if (!settings) {
    throw sql::DatabaseError(
        fmt::format("the settings of {} are damaged: {}", row.name, settings.error().message));
  }
  return {row.id, row.name, std::move(*settings)};
}

}  // namespace

std::vector<LocalAgent> AgentStore::all() const {
  std::vector<LocalAgent> agents;
  for (const AgentRow& row : db_.all<AgentRow>(
           "SELECT id, name, settings FROM agents WHERE node_id = $1 ORDER BY name", node_)) {
    agents.push_back(from_row(row));
  }
  return agents;
}

Result<LocalAgent> AgentStore::find(std::string_view name) const {
  const std::string select = "SELECT id, name, settings FROM agents WHERE node_id = $1 AND ";
  const std::string key = lower_ascii(trim(name, "@ "));
  auto row = db_.one<AgentRow>(select + "id = $2", node_, key);
  if (!row) row = db_.one<AgentRow>(select + "name = $2", node_, key);
  if (row) return from_row(*row);
  return fail(Errc::not_found, fmt::format("this machine has no agent `{}`", name),
              "`spoke agent list` shows where each agent lives");
}

void AgentStore::save(const LocalAgent& agent) {
  db_.run(
      "INSERT INTO agents (node_id, id, name, settings) VALUES ($1, $2, $3, $4) "
      "ON CONFLICT (node_id, id) DO UPDATE SET name = $3, settings = $4",
      node_, agent.id, agent.name, as_json_text(agent.settings).text);
}

void AgentStore::erase(const PrincipalId& id) {
  db_.run("DELETE FROM agents WHERE node_id = $1 AND id = $2", node_, id);
}

std::string AgentStore::new_mcp_token(const PrincipalId& id) {
  std::string token = new_secret("spm");
  db_.run("UPDATE agents SET mcp_token_digest = $3 WHERE node_id = $1 AND id = $2", node_, id,
          digest(token));
  return token;
}

std::optional<PrincipalId> AgentStore::with_mcp_token(const std::string& token) const {
  return db_.one<PrincipalId>("SELECT id FROM agents WHERE node_id = $1 AND mcp_token_digest = $2",
                              node_, digest(token));
}

}  // namespace spoke::node
