#include "hub/store/rows/agents.hpp"

namespace spoke::hub {
namespace {

const std::string kAgents = R"sql(
  SELECT a.id, p.name, a.provider, a.description, o.name AS owner, n.owner_id, n.name AS node,
    a.node_id,
    CASE WHEN a.state <> 'active' THEN a.state
         WHEN n.connection_id IS NULL OR a.inbox_only = 1 THEN 'offline'
         WHEN EXISTS (SELECT 1 FROM runs r WHERE r.agent_id = a.id AND r.finished_at IS NULL
                                             AND r.started_at IS NOT NULL) THEN 'busy'
         WHEN a.problem IS NOT NULL THEN 'needs_attention'
         ELSE 'ready' END AS status,
    CASE WHEN a.inbox_only = 1 THEN 'inbox_only' ELSE a.problem END AS reason,
    CASE WHEN n.connection_id IS NULL THEN 0 ELSE a.connected END AS connected, a.inbox_only,
    a.isolate, a.parallel, NULLIF(a.repository, '') AS repository
  FROM agents a JOIN principals p ON p.id = a.id JOIN nodes n ON n.id = a.node_id
  JOIN principals o ON o.id = n.owner_id )sql";

const std::string kInvocable =
    "SELECT id FROM agents WHERE workspace = $1 AND state = 'active' AND provider <> $2 "
    "AND inbox_only = 0 ";

}  // namespace

void insert_agent(Tx& tx, const PrincipalId& id, const NodeId& node) {
  tx.run(
      "INSERT INTO agents (id, workspace, node_id, provider, description, state) "
      "VALUES ($1, $2, $3, '', '', 'active')",
      id, tx.workspace, node);
}

void set_profile(Tx& tx, const PrincipalId& id, const std::string& provider,
                 const std::string& description) {
  tx.run("UPDATE agents SET provider = $2, description = $3 WHERE id = $1", id, provider,
         description);
}

void set_agent_state(Tx& tx, const PrincipalId& id, AgentState state) {
  tx.run("UPDATE agents SET state = $2 WHERE id = $1", id, state);
}

void set_inbox_only(Tx& tx, const PrincipalId& id, bool inbox_only) {
  tx.run("UPDATE agents SET inbox_only = $2 WHERE id = $1", id, inbox_only);
}

bool set_problem(Tx& tx, const PrincipalId& id, const std::optional<std::string>& problem) {
  return tx.run("UPDATE agents SET problem = $2 WHERE id = $1 AND problem IS DISTINCT FROM $2", id,
                problem) > 0;
}

bool set_connected(Tx& tx, const PrincipalId& id, bool connected) {
  return tx.run("UPDATE agents SET connected = $2 WHERE id = $1 AND connected <> $2", id,
                connected) > 0;
}

bool set_repository(Tx& tx, const PrincipalId& id, const std::string& name) {
  return tx.run(
             "UPDATE agents SET repository = $2 WHERE id = $1 AND COALESCE(repository, '') <> $2",
             id, name) > 0;
}

bool set_terms(Tx& tx, const PrincipalId& id, AgentTerms terms) {
  std::ranges::sort(terms.members, {}, &MemberLevel::member_id);
  return tx.run(
             "UPDATE agents SET isolate = $2, parallel = $3, terms = $4 "
             "WHERE id = $1 AND terms IS DISTINCT FROM $4",
             id, terms.isolate, terms.parallel, as_json_text(terms).text) > 0;
}

PrincipalId owner_of(ReadTx& tx, const PrincipalId& id) {
  return tx.get<PrincipalId>(
      "SELECT n.owner_id FROM agents a JOIN nodes n ON n.id = a.node_id WHERE a.id = $1", id);
}

std::optional<AgentTerms> terms_of(ReadTx& tx, const PrincipalId& id) {
  const auto text =
      tx.one<std::string>("SELECT terms FROM agents WHERE id = $1 AND terms IS NOT NULL", id);
  if (!text) return std::nullopt;
  return decode<AgentTerms>(parse_json(*text)).value();
}

std::optional<Agent> agent_by_id(ReadTx& tx, const PrincipalId& id) {
  return tx.one<Agent>(kAgents + "WHERE a.workspace = $1 AND a.id = $2", tx.workspace, id);
}

void scan_agents(ReadTx& tx, const std::string& after_id, const Visit<Agent>& visit) {
  tx.scan(visit, kAgents + "WHERE a.workspace = $1 AND a.id > $2 ORDER BY a.id", tx.workspace,
          after_id);
}

std::vector<Agent> agents_on(ReadTx& tx, const NodeId& node) {
  return tx.all<Agent>(kAgents + "WHERE a.node_id = $1 ORDER BY a.id", node);
}

std::vector<PrincipalId> invocable_agent_ids(ReadTx& tx) {
  return tx.all<PrincipalId>(kInvocable + "ORDER BY id", tx.workspace, std::string(kToolProvider));
}

bool is_invocable(ReadTx& tx, const PrincipalId& id) {
  return tx
      .one<PrincipalId>(kInvocable + "AND id = $3", tx.workspace, std::string(kToolProvider), id)
      .has_value();
}

}  // namespace spoke::hub
