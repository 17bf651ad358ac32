#include "node/terminal/claude_turn.hpp"

#include "node/providers/claude/claude.hpp"

namespace spoke::node {
namespace {

// A prompt that Claude Code has slipped into a turn that was under way.
bool is_joined_prompt(JsonView record) {
  return record["attachment"]["type"] == "queued_command" &&
         record["attachment"]["commandMode"] != "task-notification";
}

}  // namespace

void ClaudeTurn::read(JsonView record) {
  if (end_ || record["isSidechain"].is_true()) return;
  if (!prompt_id_) return read_before_turn(record);
  if (record["type"] == "user") read_prompt(record);
  if (record["type"] == "assistant") read_reply(record);
  if (is_joined_prompt(record)) end_ = joined_by_person();
  if (record["subtype"] == "turn_duration") end_ = end_so_far();
}

void ClaudeTurn::read_before_turn(JsonView record) {
  const auto is_ours = [this](JsonView content) {
    return text_of_blocks(content).find(run_.value) != std::string::npos;
  };
  if (is_joined_prompt(record) && is_ours(record["attachment"]["prompt"])) {
    end_ = joined_by_person();
  }
  if (record["type"] != "user" || !record["origin"].present()) return;
  const std::string id = record["promptId"].text();
  if (record["origin"]["kind"] != "peer" || !is_ours(record["message"]["content"])) {
    earlier_prompt_id_ = id;
    return;
  }
  prompt_id_ = id;
  if (id == earlier_prompt_id_) end_ = joined_by_person();
}

// Tools' results and Claude Code's own notes are "user" records too, but have no origin.
void ClaudeTurn::read_prompt(JsonView record) {
  const JsonView id = record["promptId"];
  if (id.present() && id.text() != prompt_id_) {
    end_ = end_so_far();
  } else if (record["origin"].present() && record["origin"]["kind"] != "task-notification") {
    end_ = outcome_ ? end_so_far() : joined_by_person();
  } else if (record["rowSource"] == "harness" &&
             text_of_blocks(record["message"]["content"]).starts_with("[Request interrupted")) {
    end_ = stopped_by_person();
  }
}

// Each block of a message is a record of its own.
void ClaudeTurn::read_reply(JsonView record) {
  const JsonView message = record["message"];
  if (std::exchange(message_id_, message["id"].text()) != message["id"].text()) text_.clear();
  for (const JsonView block : message["content"].items()) {
    if (block["type"] == "text") text_ += block["text"].text();
  }
  outcome_.reset();
  if (record["isApiErrorMessage"].is_true()) {
    outcome_ = kClaudeCli.failure(record["apiErrorStatus"].integer(), text_);
  } else if (message["stop_reason"].present() && message["stop_reason"] != "tool_use") {
    outcome_.emplace();
  }
}

TurnEnd ClaudeTurn::end_so_far() const {
  if (!outcome_) return stopped_by_person();
  return {*outcome_, outcome_->status == RunStatus::completed ? text_ : ""};
}

}  // namespace spoke::node
