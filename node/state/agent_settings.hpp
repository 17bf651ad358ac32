#pragma once

#include <string>
#include <vector>

#include "shared/protocol/records.hpp"

namespace spoke::node {

// What others learn of an agent's commands: nothing, the line and its exit code, or its output too.
BOOST_DEFINE_ENUM_CLASS(Activity, none, commands, output)

// By id, because a handle can pass to someone else.
struct Grant {
  PrincipalId member_id;
  std::string member;
  Level level = Level::deny;
};
BOOST_DESCRIBE_STRUCT(Grant, (), (member_id, member, level))

struct Policy {
  Level owner = Level::write;
  Level others = Level::ask;
  std::vector<Grant> grants;
};
BOOST_DESCRIBE_STRUCT(Policy, (), (owner, others, grants))

// How to run an agent, and for whom. This is kept on its node, and no hub can change it.
// It is stored as JSON, so a field added later has to be optional.
struct AgentSettings {
  std::string provider;
  std::vector<std::string> command;
  std::string directory;
  std::string path;  // PATH as the owner had it, whoever later starts the node.
  Policy policy;
  Activity activity = Activity::commands;
};
BOOST_DESCRIBE_STRUCT(AgentSettings, (), (provider, command, directory, path, policy, activity))

struct LocalAgent {
  PrincipalId id;
  std::string name;
  AgentSettings settings;
};
BOOST_DESCRIBE_STRUCT(LocalAgent, (), (id, name, settings))

}  // namespace spoke::node
