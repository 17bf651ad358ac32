#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// What a node tool's run was asked, where any other run has a message.
struct ToolCall {
  bool confirmed = false;  // The caller wants the owner asked, if the node's policy needs that.
  std::string args;
};
BOOST_DESCRIBE_STRUCT(ToolCall, (), (confirmed, args))

void insert_tool_call(Tx& tx, const RunId& run, const ToolCall& call);
std::optional<ToolCall> tool_call_of(Tx& tx, const RunId& run);
void erase_tool_args(Tx& tx, const RunId& run);

std::vector<std::string> denied_tools(Tx& tx);
void set_tool_denied(Tx& tx, const std::string& name, bool denied);

}  // namespace spoke::hub
