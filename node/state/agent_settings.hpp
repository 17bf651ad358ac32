#pragma once

#include <string>
#include <vector>

#include "shared/api/records.hpp"
#include "shared/api/triggers.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {

// What others learn of an agent's commands: nothing, the line and its exit code, or its output too.
BOOST_DEFINE_ENUM_CLASS(Activity, none, commands, output)

// What others' requests start from: nothing, or a copy of the owner's session.
BOOST_DEFINE_ENUM_CLASS(SessionContext, fresh, fork)

// By id, because a handle can pass to someone else.
struct Grant {
  PrincipalId member_id;
  std::string member;
  Level level = Level::deny;
};
BOOST_DESCRIBE_STRUCT(Grant, (), (member_id, member, level))

// Stands in a run's chain for someone whose signature is missing or not trusted.
inline const PrincipalId kStranger{"stranger"};

inline bool is_member(const PrincipalId& id) {
  return id.value.starts_with("member_");
}

// An API key or a trigger. Whoever runs the hub could ask in its name.
inline bool cannot_sign(const PrincipalId& id) {
  return id.value.starts_with("key_") || is_trigger(id);
}

struct Policy {
  Level owner = Level::write;
  Level others = Level::ask;
  std::vector<Grant> grants;
  std::optional<std::int64_t> daily_cap;  // Runs in 24 hours for each person but the owner.
  std::optional<double> daily_cost;       // The same, in US dollars.
};
BOOST_DESCRIBE_STRUCT(Policy, (), (owner, others, grants, daily_cap, daily_cost))

// Which runs are isolated, and how the owner has widened their sandbox.
struct IsolationSettings {
  std::optional<Isolate> isolate;  // Absent, the provider's default applies.
  std::optional<std::int64_t> parallel;
  std::vector<std::string> expose;
  std::vector<std::string> allow_hosts;
  std::vector<std::string> env;  // Names. The values are the node's.
  std::optional<std::string> setup;
};
BOOST_DESCRIBE_STRUCT(IsolationSettings, (), (isolate, parallel, expose, allow_hosts, env, setup))

// How to run an agent, and for whom. This is kept on its node, and no hub can change it.
// It is stored as JSON, so a field added later has to be optional.
struct AgentSettings {
  std::string provider;
  std::vector<std::string> command;
  std::string directory;
  std::vector<std::string> variables;  // As NAME=VALUE, from `variables_to_keep`.
  Policy policy;
  Activity activity = Activity::commands;
  std::optional<std::string> session;  // Its own, which is its owner's.
  std::optional<SessionContext> context;
  std::optional<std::string> discovered;  // The MCP client that registered it by connecting.
  bool archived = false;
  std::optional<std::string> url;  // Of its gateway.
  std::optional<std::string> token_file;
  std::optional<IsolationSettings> isolation;
  std::optional<bool> removed;       // It was deleted. This stays so that no session adds it again.
  std::optional<std::string> model;  // The provider's own name for it.
  std::optional<TimePoint> named_at;  // A request that was signed earlier did not mean this agent.
};
BOOST_DESCRIBE_STRUCT(AgentSettings, (),
                      (provider, command, directory, variables, policy, activity, session, context,
                       discovered, archived, url, token_file, isolation, removed, model, named_at))

inline bool is_removed(const AgentSettings& settings) {
  return settings.removed.value_or(false);
}

// Where the owner has their programs and sessions, whoever later starts the node. Never a secret.
std::vector<std::string> variables_to_keep(const Environment& environment);

// The node's own, with those.
Environment environment_of(const AgentSettings& settings);

struct LocalAgent {
  PrincipalId id;
  std::string name;
  AgentSettings settings;
};
BOOST_DESCRIBE_STRUCT(LocalAgent, (), (id, name, settings))

}  // namespace spoke::node
