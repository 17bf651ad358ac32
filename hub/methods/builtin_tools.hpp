#pragma once

#include <span>

#include "hub/dispatch/method.hpp"

// The tools that agents have over MCP, for any caller. Each is a call of the table's methods, so it
// can do nothing that its caller could not.
namespace spoke::hub {

struct ToolOutput {
  Json output;
  std::optional<RunId> run_id;  // The output is to be this run's answer.
};

struct BuiltinTool {
  std::string_view name;
  std::string_view description;
  Result<ToolOutput> (*invoke)(Call& call, const Json& args);
};

std::span<const BuiltinTool> builtin_tools();
const BuiltinTool* find_builtin_tool(std::string_view name);

}  // namespace spoke::hub
