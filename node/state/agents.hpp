#pragma once

#include "node/state/agent_settings.hpp"
#include "shared/sql/database.hpp"

namespace spoke::node {

// One workspace's agents on this machine.
class AgentStore {
 public:
  AgentStore(sql::Database& db, NodeId node) : db_(db), node_(std::move(node)) {}

  const NodeId& node() const { return node_; }
  std::vector<LocalAgent> all() const;

  // By id or by name.
  Result<LocalAgent> find(std::string_view name) const;

  void save(const LocalAgent& agent);
  void erase(const PrincipalId& id);

  std::string new_mcp_token(const PrincipalId& id);
  std::optional<PrincipalId> with_mcp_token(const std::string& token) const;

 private:
  sql::Database& db_;
  NodeId node_;
};

}  // namespace spoke::node
