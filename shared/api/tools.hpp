#pragma once

#include "shared/api/results.hpp"

namespace spoke {

// A node tool is a command that is registered as an agent with this provider. So it has an agent's
// policy and runs, but no message wakes it and no list of agents shows it.
inline constexpr const char* kToolProvider = "tool";

inline bool is_tool(const Agent& agent) {
  return agent.provider == kToolProvider;
}

BOOST_DEFINE_ENUM_CLASS(ToolKind, builtin, node)

struct Tool {
  std::string name;
  ToolKind kind = ToolKind::builtin;
  std::string description;
  bool denied = false;
  std::optional<std::string> owner;
  std::optional<AgentStatus> status;
};
BOOST_DESCRIBE_STRUCT(Tool, (), (name, kind, description, denied, owner, status))

struct ToolList {
  std::vector<Tool> tools;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ToolList, (), (tools, next_cursor))

}  // namespace spoke
