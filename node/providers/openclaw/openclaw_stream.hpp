#pragma once

#include <map>
#include <string>

#include "node/providers/common/json_view.hpp"
#include "node/providers/common/transcript.hpp"

namespace spoke::node {

// Turns the text and the tool calls of one OpenClaw run into run events.
class OpenClawStream {
 public:
  explicit OpenClawStream(Transcript& transcript) : transcript_(transcript) {}

  // The `agent` events repeat this text, a message at a time, so only `chat` is read for it.
  void on_chat(JsonView payload);

  // For a run that ended unseen, of which the gateway tells only the last message.
  void end_with(const std::string& last_message);

  void on_tool(JsonView data);

 private:
  void show(std::string text);
  void on_exec_result(const std::string& id, JsonView details);

  Transcript& transcript_;
  std::string text_;
  std::map<std::string, std::string> tails_;  // What each open command last showed.
};

}  // namespace spoke::node
