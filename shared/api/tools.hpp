#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"
#include "shared/api/runs.hpp"
#include "shared/base/json.hpp"

// Calling tools through the hub.
namespace spoke {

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

struct InvokeToolParams {
  std::optional<std::string> name;
  std::optional<std::string> tool;
  Json args;
  std::optional<ThreadId> thread_id;
  std::optional<std::string> agent;
  bool confirm = false;
  std::optional<std::int64_t> timeout_ms;
  std::optional<std::string> idempotency_key;
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(InvokeToolParams, (),
                      (name, tool, args, thread_id, agent, confirm, timeout_ms, idempotency_key,
                       signature))

BOOST_DEFINE_ENUM_CLASS(ToolErrc, not_found, forbidden, requires_approval, failed, unfinished)

struct ToolError {
  ToolErrc code = ToolErrc::failed;
  std::string message;
};
BOOST_DESCRIBE_STRUCT(ToolError, (), (code, message))

struct ToolResult {
  bool ok = false;
  Json output;
  std::optional<ToolError> error;
  std::optional<RunId> run_id;
};
BOOST_DESCRIBE_STRUCT(ToolResult, (), (ok, output, error, run_id))

struct ToolParams {
  std::string name;
};
BOOST_DESCRIBE_STRUCT(ToolParams, (), (name))

struct DenyList {
  std::vector<std::string> denied;
};
BOOST_DESCRIBE_STRUCT(DenyList, (), (denied))

// A node tool is a command that is registered as an agent with this provider. So it has an agent's
// policy and runs, but no message wakes it and no list of agents shows it.
inline constexpr const char* kToolProvider = "tool";

inline bool is_tool(const Agent& agent) {
  return agent.provider == kToolProvider;
}

namespace api {

inline constexpr Read<PageParams, ToolList> kToolsList{
    "tools.list", {.agents = true}, "Spoke's own tools and the nodes' tools."};

inline constexpr Write<InvokeToolParams, ToolResult> kToolsInvoke{
    "tools.invoke",
    {.agents = true, .then = "tools.wait"},
    "Use the tool `name` (or `tool`) and wait for it. A tool's failure is a result, with "
    "`ok` false. An owner is asked for approval only with `confirm`."};

inline constexpr Read<WaitParams, ToolResult> kToolsWait{
    "tools.wait",
    {.agents = true, .waits = true},
    "Wait on for a tool that `tools.invoke` left unfinished or awaiting approval."};

inline constexpr Write<ToolParams, DenyList> kToolsDeny{
    "tools.deny", {.role = Role::admin}, "Refuse a tool to every `tools.invoke`."};

inline constexpr Write<ToolParams, DenyList> kToolsAllow{
    "tools.allow",
    {.role = Role::admin},
    "Take a tool off the deny list. Its node's policy still applies."};

inline constexpr Event<DenyList> kToolsUpdated{"tools.updated"};

}  // namespace api
}  // namespace spoke
