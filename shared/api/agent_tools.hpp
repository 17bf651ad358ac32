#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/error.hpp"
#include "shared/base/json.hpp"

// The tools that an agent gets from its node over MCP, and that anyone can use at the hub through
// `tools.invoke`. A tool that only calls its `method` needs no code on either side.
namespace spoke {

struct ToolParameter {
  const char* name;
  const char* help;
  const char* type = "string";
  std::span<const char* const> fields;  // Of an object. They are strings, as an array's items are.
};

struct AgentTool {
  std::string_view name;
  const char* help;
  std::vector<ToolParameter> required;
  std::vector<ToolParameter> optional;
  std::string_view method;  // It is called with the tool's arguments.
};

const std::vector<AgentTool>& agent_tools();

// Null if there is none.
const AgentTool* find_agent_tool(std::string_view name);

// The tool's `method`, unless these arguments choose another.
Result<std::string> method_for(const AgentTool& tool, const Json& arguments);

}  // namespace spoke
