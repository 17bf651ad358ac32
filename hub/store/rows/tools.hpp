#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// What a node tool's run was asked, where any other run has a message.
struct ToolCall {
  std::string args;
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(ToolCall, (), (args, signature))

void insert_tool_call(Tx& tx, const RunId& run, const ToolCall& call);
std::optional<ToolCall> tool_call_of(ReadTx& tx, const RunId& run);
void erase_tool_args(Tx& tx, const RunId& run);

void mark_unconfirmed(Tx& tx, const RunId& run);
bool is_unconfirmed(ReadTx& tx, const RunId& run);

std::vector<std::string> denied_tools(ReadTx& tx);
void set_tool_denied(Tx& tx, const std::string& name, bool denied);

}  // namespace spoke::hub
