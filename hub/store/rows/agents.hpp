#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::hub {

// An agent's status is worked out from this, its node and its runs whenever it is read.
// A deleted agent stays as a row, which is how a node that was away learns of it.
BOOST_DEFINE_ENUM_CLASS(AgentState, active, archived, deleted)

inline bool is_active(const Agent& agent) {
  return agent.status < AgentStatus::archived;
}

void insert_agent(Tx& tx, const PrincipalId& id, const NodeId& node);
void set_profile(Tx& tx, const PrincipalId& id, const std::string& provider,
                 const std::string& description);
void set_agent_state(Tx& tx, const PrincipalId& id, AgentState state);
void set_inbox_only(Tx& tx, const PrincipalId& id, bool inbox_only);

// These say whether anything changed.
bool set_problem(Tx& tx, const PrincipalId& id, const std::optional<std::string>& problem);
bool set_connected(Tx& tx, const PrincipalId& id, bool connected);
bool set_repository(Tx& tx, const PrincipalId& id, const std::string& name);
bool set_terms(Tx& tx, const PrincipalId& id, AgentTerms terms);

PrincipalId owner_of(ReadTx& tx, const PrincipalId& id);
std::optional<AgentTerms> terms_of(ReadTx& tx, const PrincipalId& id);

// In any state.
std::optional<Agent> agent_by_id(ReadTx& tx, const PrincipalId& id);
void scan_agents(ReadTx& tx, const std::string& after_id, const Visit<Agent>& visit);
std::vector<Agent> agents_on(ReadTx& tx, const NodeId& node);

std::vector<PrincipalId> invocable_agent_ids(ReadTx& tx);
bool is_invocable(ReadTx& tx, const PrincipalId& id);

}  // namespace spoke::hub
