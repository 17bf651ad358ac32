#include "node/daemon/agent_admin.hpp"

#include <fmt/core.h>

#include "node/runs/policy.hpp"
#include "shared/os/log.hpp"
#include "shared/protocol/results.hpp"

namespace spoke::node {
namespace {

// Finds now what would otherwise fail every run.
Result<AgentSettings> changed(AgentSettings settings, const AgentChange& change) {
  settings.provider = change.provider.value_or(settings.provider);
  settings.directory = change.directory.value_or(settings.directory);
  settings.policy.owner = change.owner.value_or(settings.policy.owner);
  settings.policy.others = change.others.value_or(settings.policy.others);
  settings.activity = change.activity.value_or(settings.activity);
  SPOKE_CHECK(find_provider(settings.provider));
  if (change.command.empty() && !change.directory) return settings;

  if (!change.command.empty()) settings.command = change.command;
  settings.path = change.path.value_or(settings.path);
  if (settings.command.empty()) return fail(Errc::invalid_request, "the agent needs a command");
  SPOKE_CHECK(find_program({settings.command, settings.directory, {{"PATH", settings.path}}}));
  return settings;
}

Json save(Workspace& workspace, const LocalAgent& agent) {
  workspace.agents().save(agent);
  workspace.runner().consider();
  return {{"agent", encode(agent)}};
}

}  // namespace

void add_agent(Workspace& workspace, const AgentChange& change, const Link::Done& done) {
  if (const auto existing = workspace.agents().find(change.name)) {
    return done(fail(Errc::conflict, fmt::format("this machine already has `{}`", existing->name),
                     "change it with `spoke agent edit`, or choose another name"));
  }
  const auto settings = changed({}, change);
  if (!settings) return done(fail(settings.error()));
  const Registration registration{change.name, settings->provider, change.description};
  workspace.hub().call({"agents.register", encode(registration)},
                       [&workspace, settings = *settings, done](Result<Json> answer) {
                         const auto registered = decode<OneAgent>(answer);
                         if (!registered) return done(fail(registered.error()));
                         const Agent& agent = registered->agent;
                         save(workspace, {agent.id, agent.name, settings});
                         log::info("registration: added {} ({})", agent.name, agent.provider);
                         (*answer)["agent"]["settings"] = encode(settings);
                         done(std::move(answer));
                       });
}

void edit_agent(Workspace& workspace, const AgentChange& change, const Link::Done& done) {
  auto agent = workspace.agents().find(change.name);
  const auto settings =
      agent.and_then([&](const auto& old) { return changed(old.settings, change); });
  if (!settings) return done(fail(settings.error()));
  agent->settings = *settings;
  const Json saved = save(workspace, *agent);
  if (!change.description) return done(saved);
  workspace.hub().call(
      {"agents.update", {{"agent", agent->id.value}, {"description", *change.description}}},
      [saved, done](const Result<Json>& answer) { done(answer ? saved : answer); });
}

void allow_member(Workspace& workspace, const AllowParams& params, const Link::Done& done) {
  const auto allow = [&workspace, params](const Result<Json>& answer) -> Result<Json> {
    SPOKE_TRY(agent, workspace.agents().find(params.name));
    SPOKE_TRY(found, decode<OneMember>(answer));
    set_level(agent.settings.policy, workspace.membership().member_id, found.member, params.level);
    return save(workspace, agent);
  };
  workspace.hub().call({"members.get", {{"member", params.member}}},
                       [allow, done](const Result<Json>& answer) { done(allow(answer)); });
}

}  // namespace spoke::node
