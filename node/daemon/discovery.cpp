#include "node/daemon/discovery.hpp"

#include "node/daemon/agent_admin.hpp"
#include "node/providers/common/json_view.hpp"
#include "shared/base/handle.hpp"
#include "shared/base/text.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr int kMostNamesTried = 50;

bool is_one_shot(const SessionCall& call) {
  return call.one_shot.value_or(false);
}

// The coding agents of this directory, each of which shows that its owner has shared it.
std::vector<LocalAgent> agents_of_project(Workspace& workspace, const SessionCall& call) {
  std::vector<LocalAgent> agents = workspace.agents().all();
  std::erase_if(agents, [&](const LocalAgent& agent) {
    const AgentSettings& settings = agent.settings;
    const auto provider = find_provider(settings.provider);
    const bool is_coding = settings.discovered || (provider && (*provider)->has_sessions);
    return !is_coding || is_removed(settings) || settings.directory != call.directory;
  });
  return agents;
}

// A session that has had no prompt cannot be resumed yet, so the agent keeps the one it has.
void adopt_session(AgentSettings& settings, const SessionCall& call) {
  const auto provider = find_provider(settings.provider);
  if (!provider || !call.session || settings.session == call.session) return;
  if (is_one_shot(call) && !settings.discovered) return;
  if (is_one_shot(call) && settings.session && !has_lost_session(settings)) return;
  if ((*provider)->inspect_session(*call.session, environment_of(settings)).exists == Known::yes) {
    settings.session = call.session;
  }
}

// A person whom one of a project's agents denies is denied by its next agent too.
void inherit_denials(Policy& policy, const Policy& other) {
  if (other.others == Level::deny) policy.others = Level::deny;
  for (const Grant& grant : other.grants) {
    const bool is_new = std::ranges::count(policy.grants, grant.member_id, &Grant::member_id) == 0;
    if (grant.level == Level::deny && is_new) policy.grants.push_back(grant);
  }
}

AgentSettings first_settings(Workspace& workspace, const SessionCall& call) {
  AgentSettings settings{.provider = call.provider.value_or(kInboxOnly),
                         .directory = call.directory,
                         .variables = call.variables,
                         .discovered = call.client};
  if (settings.provider == "acp") settings.command = {"gemini", "--acp"};
  settings.policy.owner = default_owner_level(settings.provider);
  for (const LocalAgent& other : agents_of_project(workspace, call)) {
    inherit_denials(settings.policy, other.settings.policy);
  }
  adopt_session(settings, call);
  return settings;
}

// For a name that a teammate's agent has. The end of the project's name makes room for the owner's.
std::string with_owner(const std::string& name, const std::string& owner) {
  const std::string suffix = "-" + owner.substr(0, kLongestHandle / 2);
  return handle_from(name.substr(0, kLongestHandle - suffix.size()) + suffix, "agent");
}

Async<LocalAgent> register_under_free_name(Workspace& workspace, SessionCall call) {
  const std::string kind = call.provider == "acp" ? "gemini" : call.provider.value_or(call.client);
  const std::string project = Path(call.directory).filename().string();
  std::string base = handle_from(kind + " " + project, "agent");
  // A handle is ASCII, so only the description can show any other name as it is written.
  const bool is_ascii = std::ranges::all_of(project, [](unsigned char c) { return c < 0x80; });
  const auto description = is_ascii ? std::nullopt : std::optional(printable_line(project));
  // Under the name that it asks for, or not at all: otherwise a refusal would share the project.
  const std::string wanted = call.tool == "register" ? JsonView(call.arguments)["name"].text() : "";
  if (!wanted.empty() && workspace.agents().find(lower_ascii(wanted))) {
    co_return fail(Errc::conflict, "the name " + printable_line(wanted) + " is taken",
                   "choose another");
  }
  bool names_owner = false;
  for (int number = 1;; ++number) {
    std::string name = wanted;
    if (name.empty()) name = number == 1 ? base : numbered_handle(base, number);
    if (workspace.agents().find(name)) continue;
    SPOKE_AWAIT_RESULT(
        added, register_agent(workspace, name, description, first_settings(workspace, call)));
    if (added) co_return added->local();
    if (!wanted.empty() || added.error().code != Errc::conflict || number >= kMostNamesTried) {
      co_return fail(added.error());
    }
    // Another call of the same session may have registered it meanwhile.
    if (!recognise_agent(workspace, call)) {
      if (std::exchange(names_owner, true)) continue;
      base = with_owner(base, workspace.membership().member);
      number = 0;
      continue;
    }
    SPOKE_AWAIT_RESULT(found, discover_agent(workspace, call));
    co_return found;
  }
}

Result<> take_session(Workspace& workspace, const PrincipalId& id, const ProfileChange& change,
                      bool has_evidence) {
  SPOKE_TRY(agent, workspace.agents().find(id.value));
  if (!change.session_id) return {};
  if (agent.settings.provider == kInboxOnly) {
    return fail(Errc::invalid_request, "Spoke cannot resume this client's sessions",
                "leave sessionId out");
  }
  SPOKE_TRY(provider, find_provider(agent.settings.provider));
  SPOKE_CHECK(provider->check_session_id(*change.session_id));
  if (has_evidence) return {};
  const std::string directory = agent.settings.directory;
  SPOKE_CHECK(set_session(agent.settings, *change.session_id));
  if (!agent.settings.discovered || agent.settings.directory != directory) {
    return fail(Errc::forbidden, "only its owner can move this agent to that session",
                "they can run `spoke agent edit NAME --session ID`");
  }
  workspace.agents().save(agent);
  return {};
}

}  // namespace

// A one-shot session borrows the agent of an open one, rather than leave a second agent behind.
std::optional<LocalAgent> recognise_agent(Workspace& workspace, const SessionCall& call) {
  const std::string provider = call.provider.value_or(kInboxOnly);
  std::optional<LocalAgent> best;
  int best_rank = 0;
  for (LocalAgent& agent : workspace.agents().all()) {
    const AgentSettings& settings = agent.settings;
    if (settings.provider != provider) continue;
    const auto holder = workspace.presence().connection_of(agent.id);
    const bool is_free = is_one_shot(call) || holder.value_or(call.connection) == call.connection;
    int rank = 0;
    if (is_free && settings.discovered == call.client && settings.directory == call.directory) {
      rank = is_removed(settings) ? 1 : 2;
      if (agent.id == call.agent_id) rank = 3;
    }
    if (is_one_shot(call) && !settings.discovered && !settings.archived &&
        settings.directory == call.directory) {
      rank = 2;
    }
    if (call.session && settings.session == call.session) rank = 4;
    if (rank > best_rank) {
      best_rank = rank;
      best = std::move(agent);
    }
  }
  return best;
}

Result<> check_shared(Workspace& workspace, const SessionCall& call) {
  if (call.tool == "register") return {};
  const auto agent = recognise_agent(workspace, call);
  if (agent ? !is_removed(agent->settings) : !agents_of_project(workspace, call).empty()) return {};
  return fail(Errc::forbidden,
              agent ? "this session's agent was removed from the workspace"
                    : "this project is not shared with the workspace",
              "go on without Spoke; call `register` only if your user asks to share the project");
}

Async<LocalAgent> discover_agent(Workspace& workspace, SessionCall call) {
  auto agent = recognise_agent(workspace, call);
  // Only the hub knows whether it was removed while this node was away.
  if (agent && agent->settings.archived && !workspace.hub().is_online()) {
    SPOKE_AWAIT_RESULT(reached, workspace.hub().call(api::kHubStatus, {}));
    SPOKE_CO_CHECK(reached);
    SPOKE_CO_CHECK(check_shared(workspace, call));
    agent = recognise_agent(workspace, call);
  }
  if (!agent) {
    SPOKE_AWAIT_RESULT(added, register_under_free_name(workspace, call));
    co_return added;
  }
  AgentSettings& settings = agent->settings;
  const auto before = settings.session;
  if (settings.archived) settings.session.reset();
  if (settings.discovered) settings.variables = call.variables;
  adopt_session(settings, call);
  if (settings.session == before && !settings.archived) co_return *agent;

  log::info("registration: {} has moved to another session", agent->name);
  workspace.agents().save(*agent);
  SPOKE_AWAIT_RESULT(revived, register_agent(workspace, agent->name, std::nullopt, settings));
  if (!settings.archived) co_return *agent;
  SPOKE_CO_CHECK(revived);
  if (revived->id != agent->id) workspace.agents().erase(agent->id);
  co_return revived->local();
}

Async<OneAgent> change_profile(Workspace& workspace, PrincipalId id, ProfileChange change,
                               bool has_evidence) {
  SPOKE_CO_CHECK(take_session(workspace, id, change, has_evidence));
  HubClient& hub = workspace.hub();
  const ActingAs as{.agent_id = id};
  const UpdateAgentParams update{{id.value}, change.name, std::nullopt, change.description};
  SPOKE_AWAIT_RESULT(agent, change.name || change.description
                                ? hub.call(api::kAgentsUpdate, update, as)
                                : hub.call(api::kAgentsGet, {id.value}, as));
  co_return agent;
}

}  // namespace spoke::node
