#include "node/providers/openclaw/openclaw_stream.hpp"

#include <fmt/core.h>

namespace spoke::node {
namespace {

// The gateway shows the last 2000 characters of a running command's output.
constexpr std::size_t kTailCharacters = 2000;
constexpr std::size_t kMaxTailBytes = 4 * kTailCharacters;
constexpr std::string_view kBetweenMessages = "\n\n";

std::string_view past_overlap(std::string_view before, std::string_view tail) {
  while (!tail.starts_with(before)) before.remove_prefix(1);
  return tail.substr(before.size());
}

}  // namespace

// A snapshot also heals the gap that a lost connection leaves.
void OpenClawStream::on_chat(JsonView payload) {
  if (const JsonView content = payload["message"]["content"]; content.present()) {
    show(text_of_blocks(content));
  } else if (payload["state"] == "delta" && payload["replace"].is_true()) {
    show(payload["deltaText"].text());
  } else if (payload["state"] == "delta") {
    transcript_.say(payload["deltaText"].text());
    text_ += payload["deltaText"].text();
  }
}

void OpenClawStream::show(std::string text) {
  if (text.empty()) return;
  transcript_.show_message(text);
  text_ = std::move(text);
}

void OpenClawStream::end_with(const std::string& last_message) {
  std::size_t start = 0;
  while (!last_message.starts_with(std::string_view(text_).substr(start))) {
    start = text_.find(kBetweenMessages, start);
    if (start == std::string::npos) {
      transcript_.end_message();
      return transcript_.say(last_message);
    }
    start += kBetweenMessages.size();
  }
  show(text_.substr(0, start) + last_message);
}

void OpenClawStream::on_tool(JsonView data) {
  const std::string id = data["toolCallId"].text();
  const JsonView phase = data["phase"];
  if (phase == "start" && data["name"] == "exec") {
    transcript_.start_exec(id, data["args"]["command"].text());
  } else if (phase == "start") {
    transcript_.start_tool(id, data["name"].text(),
                           data["args"].present() ? data["args"].dump() : "");
  } else if (phase == "update" && transcript_.is_exec(id)) {
    const std::string tail = data["partialResult"]["details"]["tail"].text();
    if (tail.empty()) return;
    transcript_.add_output(id, past_overlap(tails_[id], tail));
    tails_[id] = tail.substr(tail.size() - std::min(tail.size(), kMaxTailBytes));
  } else if (phase == "result" && transcript_.is_exec(id)) {
    on_exec_result(id, data["result"]["details"]);
  } else if (phase == "result") {
    transcript_.complete_tool(id, !data["isError"].is_true(),
                              text_of_blocks(data["result"]["content"]));
  }
}

// The whole output comes trimmed, and with a note of the gateway's own after a failure.
void OpenClawStream::on_exec_result(const std::string& id, JsonView details) {
  if (details["status"] == "running") return;  // In the background, where no end is reported.
  const auto exit_code = details["exitCode"].integer();
  std::string whole = details["aggregated"].text();
  const auto note = fmt::format("\n\n(Command exited with code {})", exit_code.value_or(0));
  if (whole.ends_with(note)) whole.resize(whole.size() - note.size());

  std::string shown = std::move(tails_[id]);
  tails_.erase(id);
  const bool is_from_start = shown.size() < kTailCharacters;
  shown.erase(0, shown.find_first_not_of(" \t\r\n"));
  const std::size_t at = is_from_start ? whole.find(shown) : whole.rfind(shown);
  if (at != std::string::npos) transcript_.add_output(id, whole.substr(at + shown.size()));
  transcript_.complete_exec(id, exit_code, details["status"] == "failed");
}

}  // namespace spoke::node
