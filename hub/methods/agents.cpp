#include <fmt/core.h>

#include "hub/changes/agents.hpp"
#include "hub/changes/messages.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/handles.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/threads.hpp"
#include "shared/api/agent_tools.hpp"
#include "shared/api/scheduling.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestRepository = 1 * kKiB;
constexpr std::size_t kLongestProvider = 64;
constexpr std::size_t kLongestDescription = 2 * kKiB;
constexpr std::size_t kMostMemberLevels = 10'000;
constexpr std::size_t kLongestId = 64;

Result<> check_profile(const std::string& provider, const std::string& description) {
  SPOKE_CHECK(check_size("provider", provider, kLongestProvider));
  return check_size("description", description, kLongestDescription);
}

// A run's requests get the lowest level in its chain, and a viewer cannot ask at all.
Agent with_access(ReadCall& call, Agent agent) {
  const Caller& caller = call.caller;
  const auto terms = agent.isolate ? terms_of(call.tx, agent.id) : std::nullopt;
  if (!terms) return agent;
  const auto askers =
      caller.chain ? caller.chain->members : std::vector{caller.credential.principal_id};
  agent.access = caller.role < Role::member ? Level::deny : level_under(*terms, askers);
  return agent;
}

Result<AgentList> list(ReadCall& call, const ListAgentsParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Agent> page(limit);
  scan_agents(call.tx, params.cursor.value_or(""), [&](const Agent& agent) {
    const bool listed =
        is_active(agent) || (params.include_archived && agent.status == AgentStatus::archived);
    const bool wanted =
        listed && !is_tool(agent) && params.node_id.value_or(agent.node_id) == agent.node_id;
    return !wanted || page.add(with_access(call, agent), agent.id.value);
  });
  return page.as<AgentList>();
}

Result<OneAgent> get(ReadCall& call, const AgentParams& params) {
  SPOKE_TRY(agent, find_agent(call.tx, params.agent));
  return OneAgent{with_access(call, agent)};
}

Result<OneAgent> register_agent(Call& call, const Registration& params) {
  Tx& tx = call.tx;
  const NodeId node = call.caller.credential.node_id.value_or(NodeId{});
  if (params.provider == kToolProvider && find_agent_tool(lookup_name(params.name)) != nullptr) {
    return fail(Errc::conflict, "Spoke has a tool of its own by that name", "choose another name");
  }
  const auto known = find_agent(tx, params.name);
  const bool is_new = !known || known->node_id != node;
  const std::string description = params.description.value_or(is_new ? "" : known->description);
  SPOKE_CHECK(check_profile(params.provider, description));
  PrincipalId id = is_new ? PrincipalId{} : known->id;
  if (is_new) {
    SPOKE_TRY(handle, free_handle(tx, params.name));
    id = insert_principal(tx, PrincipalKind::agent, handle, Role::member).id;
    insert_agent(tx, id, node);
  }
  set_profile(tx, id, params.provider, description);
  set_agent_state(tx, id, AgentState::active);
  set_problem(tx, id, std::nullopt);
  set_inbox_only(tx, id, params.inbox_only);
  if (params.project) {
    set_joined(tx, id, ensure_public_channel(tx, project_channel_name(*params.project)).id, true);
  }
  return OneAgent{announce_agent(tx, is_new ? api::kAgentRegistered : api::kAgentUpdated, id)};
}

Result<OneAgent> update(Call& call, const UpdateAgentParams& params) {
  SPOKE_TRY(agent, find_agent(call.tx, params.agent));
  if (call.caller.run) return fail(Errc::forbidden, "a run cannot change an agent's profile");
  if (call.caller.self.id != agent.id) {
    SPOKE_CHECK(require_owner_or_admin(call, agent.owner_id, "change an agent"));
  }
  if (params.provider && is_tool(agent) != (*params.provider == kToolProvider)) {
    return fail(Errc::invalid_request, "an agent cannot become a tool, nor a tool an agent");
  }
  agent.provider = params.provider.value_or(agent.provider);
  agent.description = params.description.value_or(agent.description);
  SPOKE_CHECK(check_profile(agent.provider, agent.description));
  if (params.name && lookup_name(*params.name) != agent.name) {
    // The deny list knows a tool by its name.
    if (is_tool(agent)) return fail(Errc::invalid_request, "a tool cannot be renamed");
    SPOKE_TRY(handle, free_handle(call.tx, *params.name));
    rename_principal(call.tx, agent.id, handle);
    rename_dms_of(call.tx, agent.id);
  }
  set_profile(call.tx, agent.id, agent.provider, agent.description);
  return OneAgent{announce_agent(call.tx, api::kAgentUpdated, agent.id)};
}

Result<OneAgent> remove(Call& call, const AgentParams& params) {
  SPOKE_TRY(agent, find_agent(call.tx, params.agent));
  SPOKE_CHECK(require_owner_or_admin(call, agent.owner_id, "delete an agent"));
  return OneAgent{end_agent(call.tx, agent, AgentState::deleted)};
}

Result<> check_terms(const AgentTerms& terms) {
  SPOKE_CHECK(check_range("terms.parallel", terms.parallel, 1, kMostParallel));
  if (terms.members.size() > kMostMemberLevels) {
    return fail(Errc::too_large,
                fmt::format("`terms.members` takes at most {} members", kMostMemberLevels));
  }
  for (const MemberLevel& each : terms.members) {
    SPOKE_CHECK(check_size("terms.members[].memberId", each.member_id.value, kLongestId));
  }
  return {};
}

// True if that changes its status.
bool set_installed(Tx& tx, const Agent& agent, bool installed) {
  const std::string missing = "not_installed";
  if (!installed) return set_problem(tx, agent.id, missing);
  return agent.reason == missing && set_problem(tx, agent.id, std::nullopt);
}

Result<OneAgent> report(Call& call, const AgentReport& params) {
  SPOKE_TRY(agent, find_agent(call.tx, params.agent));
  if (agent.node_id != call.caller.credential.node_id) {
    return fail(Errc::forbidden, "only an agent's own node can report on it");
  }
  if (params.gone && is_active(agent))
    return OneAgent{end_agent(call.tx, agent, AgentState::archived)};
  if (params.terms) SPOKE_CHECK(check_terms(*params.terms));
  SPOKE_CHECK(check_size("repository", params.repository.value_or(""), kLongestRepository));
  const bool moved = params.repository && set_repository(call.tx, agent.id, *params.repository);
  const bool new_terms = params.terms && set_terms(call.tx, agent.id, *params.terms);
  if (new_terms) erase_grants_of(call.tx, agent.id);  // They were given under the old ones.
  const bool reconnected = params.connected && set_connected(call.tx, agent.id, *params.connected);
  const bool found_or_lost = params.installed && set_installed(call.tx, agent, *params.installed);
  if (!new_terms && !reconnected && !moved && !found_or_lost) return OneAgent{agent};
  return OneAgent{announce_agent(call.tx, api::kAgentUpdated, agent.id)};
}

Result<AskedNodes> reconcile(Call& call, const Nothing& /*params*/) {
  AskedNodes asked;
  scan_nodes(call.tx, "", [&](const Node& node) {
    if (node.online && require_owner_or_admin(call, node.owner_id, "")) asked.nodes.push_back(node);
    return true;
  });
  for (const Node& node : asked.nodes) announce_node(call.tx, api::kNodeReconcile, node);
  return asked;
}

}  // namespace

Methods agent_methods() {
  return {
      method(api::kAgentsList, list),           method(api::kAgentsGet, get),
      method(api::kAgentsUpdate, update),       method(api::kAgentsDelete, remove),
      method(api::kAgentsReconcile, reconcile), method(api::kAgentsRegister, register_agent),
      method(api::kAgentsReport, report),
  };
}

}  // namespace spoke::hub
