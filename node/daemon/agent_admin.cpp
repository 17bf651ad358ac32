#include "node/daemon/agent_admin.hpp"

#include <fmt/core.h>

#include "node/daemon/device_admin.hpp"
#include "node/daemon/isolation_change.hpp"
#include "node/providers/openclaw/openclaw.hpp"
#include "node/runs/policy.hpp"
#include "shared/base/text.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kLongestModel = 256;
constexpr Duration kSlowestClock = std::chrono::minutes(5);  // Of a device that asks a new agent.

// An approved request runs at `read`.
Result<> check_level(const AgentSettings& settings, Level level) {
  const auto provider = find_provider(settings.provider);
  return provider && level > Level::deny ? (*provider)->check_level(std::max(level, Level::read))
                                         : Result<>();
}

// Finds now what would otherwise fail every run.
Result<> change_program(AgentSettings& settings, const AgentChange& change) {
  SPOKE_TRY(provider, find_provider(settings.provider));
  if (!change.command.empty()) settings.command = change.command;
  settings.directory = change.directory.value_or(settings.directory);
  settings.variables = change.variables;
  if (change.session == "new") settings.session.reset();
  if (change.session && change.session != "new")
    SPOKE_CHECK(set_session(settings, *change.session));
  if (std::error_code unknown; !std::filesystem::is_directory(settings.directory, unknown)) {
    return fail(Errc::not_found, "there is no directory " + settings.directory);
  }
  if (!settings.command.empty()) {
    SPOKE_CHECK(find_program({settings.command, settings.directory, environment_of(settings)}));
  } else if (provider->name == "command" || provider->name == "acp") {
    return fail(Errc::invalid_request, "this agent needs its command, after --");
  }
  return {};
}

Result<> change_gateway(AgentSettings& settings, const AgentChange& change) {
  if (settings.provider != kOpenClawProvider.name) {
    if (!change.url && !change.token_file) return {};
    return fail(Errc::invalid_request, "--url and --token-file are for --provider openclaw");
  }
  if (change.url) settings.url = change.url;
  SPOKE_CHECK(parse_gateway_url(settings.url.value_or("")));
  if (!change.token_file) return {};
  SPOKE_CHECK(read_file(*change.token_file));
  settings.token_file = change.token_file;
  return {};
}

Result<> change_model(AgentSettings& settings, const std::string& model) {
  settings.model.reset();
  if (model.empty()) return {};
  const auto provider = find_provider(settings.provider);
  if (!provider || !(*provider)->takes_model) {
    return fail(Errc::invalid_request,
                fmt::format("Spoke cannot choose the model of a `{}` agent", settings.provider),
                "choose it in that agent's own settings, or in its command after --");
  }
  if (model.size() > kLongestModel || model.starts_with('-') || printable_line(model) != model ||
      model.find(' ') != std::string::npos) {
    return fail(Errc::invalid_request, "that is not a model's name",
                "give the provider's own name for it, or '' for the provider's choice");
  }
  settings.model = model;
  return {};
}

Result<AgentSettings> changed(AgentSettings settings, const AgentChange& change) {
  Policy& policy = settings.policy;
  policy.owner = change.owner.value_or(policy.owner);
  policy.others = change.others.value_or(policy.others);
  if (change.daily_cost)
    policy.daily_cost = *change.daily_cost > 0 ? change.daily_cost : std::nullopt;
  if (change.daily_cap) policy.daily_cap = *change.daily_cap > 0 ? change.daily_cap : std::nullopt;
  settings.activity = change.activity.value_or(settings.activity);
  if (change.context) settings.context = change.context;
  SPOKE_CHECK(change_gateway(settings, change));
  if (change.model) SPOKE_CHECK(change_model(settings, *change.model));
  if (change.isolation) SPOKE_CHECK(change_isolation(settings, *change.isolation));
  SPOKE_CHECK(check_level(settings, policy.owner));
  SPOKE_CHECK(check_level(settings, policy.others));
  if (!change.command.empty() || change.directory || change.session) {
    SPOKE_CHECK(change_program(settings, change));
  }
  return settings;
}

void save(Workspace& workspace, const LocalAgent& agent) {
  workspace.agents().save(agent);
  workspace.report_terms(agent);
  workspace.runner().reconsider(agent.id);
}

template <class Record>
Json as_result(const Record& agent) {
  return {{"agent", encode(agent)}};
}

}  // namespace

Result<> set_session(AgentSettings& settings, const std::string& id) {
  SPOKE_TRY(provider, find_provider(settings.provider));
  SPOKE_CHECK(provider->check_session_id(id));
  const SessionState state = provider->inspect_session(id, environment_of(settings));
  if (state.exists == Known::no) {
    return fail(Errc::not_found,
                fmt::format("{} has no session {} on this machine", provider->name, id),
                "leave the session out to start a new one");
  }
  settings.session = id;
  if (state.directory) settings.directory = state.directory->string();
  return {};
}

Level default_owner_level(const std::string& provider) {
  return check_level({.provider = provider}, Level::write) ? Level::write : Level::read;
}

Async<RegisteredAgent> register_agent(Workspace& workspace, std::string name,
                                      std::optional<std::string> description,
                                      AgentSettings settings) {
  Registration registration{name, settings.provider, std::move(description)};
  registration.inbox_only = settings.provider == kInboxOnly;
  if (const auto provider = find_provider(settings.provider);
      !provider || (*provider)->has_sessions) {
    registration.project = Path(settings.directory).filename().string();
  }
  const bool is_known =
      workspace.agents().find(name).value_or(LocalAgent{}).settings.provider == settings.provider;
  SPOKE_AWAIT(registered, workspace.hub().call(api::kAgentsRegister, registration));

  LocalAgent agent{registered.agent.id, registered.agent.name, settings};
  // Its owner may have changed it while the hub was answering.
  if (is_known) agent = workspace.agents().find(agent.id.value).value_or(agent);
  if (!is_known) agent.settings.named_at = current_time() - kSlowestClock;
  agent.settings.archived = false;
  agent.settings.removed.reset();
  save(workspace, agent);
  log::info("registration: {} is registered ({})", agent.name, settings.provider);
  co_return RegisteredAgent{registered.agent, agent.settings};
}

Async<Json> add_agent(Workspace& workspace, AgentChange change) {
  const auto existing = workspace.agents().find(change.name);
  if (existing && !existing->settings.archived) {
    co_return fail(Errc::conflict, fmt::format("this machine already has `{}`", existing->name),
                   "change it with `spoke agent edit`, or choose another name");
  }
  AgentSettings first{.provider = change.provider.value_or("")};
  first.policy.owner = default_owner_level(first.provider);
  if (!check_level(first, first.policy.others)) first.policy.others = Level::deny;
  SPOKE_CO_TRY(settings, changed(first, change));
  if (existing) workspace.agents().erase(existing->id);
  SPOKE_AWAIT(added, register_agent(workspace, change.name, change.description, settings));
  co_return as_result(added);
}

Async<Json> edit_agent(Workspace& workspace, AgentChange change) {
  SPOKE_CO_TRY(agent, workspace.agents().find(change.name));
  SPOKE_CO_TRY(settings, changed(agent.settings, change));
  agent.settings = settings;
  save(workspace, agent);
  if (!change.description && !change.session) co_return as_result(agent);
  SPOKE_AWAIT(edited, register_agent(workspace, agent.name, change.description, settings));
  co_return as_result(edited);
}

Async<Json> allow_member(Workspace& workspace, AllowParams params) {
  SPOKE_AWAIT_RESULT(found, workspace.hub().call(api::kMembersGet, {params.member}));
  SPOKE_CO_TRY(before, workspace.agents().find(params.name));
  SPOKE_CO_CHECK(found);
  SPOKE_CO_CHECK(check_level(before.settings, params.level));
  const Member& member = found->member;
  if (!is_member(member.id) && !cannot_sign(member.id))
    co_return fail(Errc::invalid_request,
                   params.member + " is not a member, an API key or a trigger");
  std::vector<LocalDevice> devices;
  if (is_member(member.id) && params.level > Level::deny) {
    SPOKE_AWAIT(pinned, pin_devices(workspace, member.id));
    devices = pinned;
  }
  SPOKE_CO_TRY(agent, workspace.agents().find(params.name));
  set_level(agent.settings.policy, workspace.membership().member_id, member, params.level);
  save(workspace, agent);
  Json result = as_result(agent);
  if (params.level == Level::deny) co_return result;
  result.update({{"member", encode(member)}, {"devices", encode(devices)}});
  co_return result;
}

bool is_installed(const AgentSettings& settings) {
  const auto provider = find_provider(settings.provider);
  Launch launch{settings.command, settings.directory, environment_of(settings)};
  if (launch.command.empty() && provider && (*provider)->program != nullptr)
    launch.command = {(*provider)->program(launch.environment)};
  return launch.command.empty() || find_program(launch);
}

bool has_lost_session(const AgentSettings& settings) {
  const auto provider = find_provider(settings.provider);
  return provider && settings.session &&
         (*provider)->inspect_session(*settings.session, environment_of(settings)).exists ==
             Known::no;
}

void forget_lost_sessions(Workspace& workspace) {
  for (LocalAgent& agent : workspace.agents().all()) {
    if (agent.settings.archived || !has_lost_session(agent.settings)) continue;
    log::info("reconciliation: the session of {} is gone, so its owner's next request starts one",
              agent.name);
    agent.settings.session.reset();
    workspace.agents().save(agent);
  }
}

void reconcile_agents(Workspace& workspace) {
  for (const auto& [id, name, settings] : workspace.agents().all()) {
    if (settings.archived || !has_lost_session(settings)) continue;
    log::info("reconciliation: the session of {} is gone, so it is archived", name);
    workspace.hub().notify(api::kAgentsReport, {.agent = id.value, .gone = true});
  }
}

}  // namespace spoke::node
