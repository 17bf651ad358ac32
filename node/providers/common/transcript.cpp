#include "node/providers/common/transcript.hpp"

#include <stdexcept>

#include "shared/api/limits.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxAnswerBytes = 64 * kMiB;
constexpr std::size_t kMaxEventBytes = 16 * kKiB;
constexpr std::size_t kMaxRememberedOutput = 64 * kKiB;
constexpr std::size_t kMaxOpenCalls = 256;
constexpr std::size_t kMaxIdBytes = 512;
constexpr std::string_view kBetweenMessages = "\n\n";

std::string brief(std::string_view bytes) {
  return std::string(cut_text(to_text(bytes), kMaxEventBytes));
}

bool is_usable(const std::string& id) {
  return !id.empty() && id.size() <= kMaxIdBytes && to_text(id) == id;
}

void in_pieces(std::string_view text, const std::function<void(std::string)>& take) {
  while (!text.empty()) {
    const std::string_view piece = cut_text(text, kMaxEventBytes);
    take(std::string(piece));
    text.remove_prefix(piece.size());
  }
}

}  // namespace

void Transcript::say(std::string_view piece) {
  if (piece.empty()) return;
  const bool begins_another = settled_ > 0 && settled_ == answer_.size();
  append(std::string(begins_another ? kBetweenMessages : "") + to_text(piece));
}

void Transcript::end_message() {
  settled_ = answer_.size();
}

void Transcript::show_message(std::string_view whole) {
  if (whole.empty()) return;
  const std::string wanted = std::string(settled_ > 0 ? kBetweenMessages : "") + to_text(whole);
  const std::string_view streamed = std::string_view(answer_).substr(settled_);
  if (wanted.starts_with(streamed)) {
    append(wanted.substr(streamed.size()));
  } else {
    const std::string corrected = answer_.substr(0, settled_) + wanted;
    answer_.clear();
    emit_(AssistantDelta{.replace = true});
    append(corrected);
  }
}

void Transcript::settle_message(std::string_view whole) {
  show_message(whole);
  end_message();
}

void Transcript::append(const std::string& text) {
  if (answer_.size() + text.size() > kMaxAnswerBytes) {
    throw std::length_error("its answer is longer than " + format_bytes(kMaxAnswerBytes));
  }
  std::optional<std::size_t> start;
  if (settled_ > 0 && settled_ == answer_.size()) start = settled_ + kBetweenMessages.size();
  answer_ += text;
  in_pieces(text, [&](std::string piece) {
    emit_(AssistantDelta{.delta = std::move(piece), .message_start = start});
  });
}

void Transcript::make_room_for_call() {
  if (tools_.size() + execs_.size() >= kMaxOpenCalls) {
    throw std::length_error("it has too many tool calls open");
  }
}

void Transcript::start_tool(const std::string& id, std::string_view name, std::string_view input) {
  if (!is_usable(id) || tools_.contains(id)) return;
  make_room_for_call();
  tools_.insert(id);
  ToolStarted started{.tool_id = id, .name = brief(name)};
  if (!input.empty()) started.input = brief(input);
  emit_(std::move(started));
}

void Transcript::complete_tool(const std::string& id, bool ok, std::string_view output) {
  if (tools_.erase(id) == 0) return;
  ToolCompleted completed{.tool_id = id, .ok = ok};
  if (!output.empty()) completed.output = brief(output);
  emit_(std::move(completed));
}

void Transcript::start_exec(const std::string& id, std::string_view command) {
  if (!is_usable(id) || is_exec(id)) return;
  make_room_for_call();
  execs_[id] = "";
  emit_(ExecStarted{id, brief(command)});
}

void Transcript::add_output(const std::string& id, std::string_view piece) {
  const auto exec = execs_.find(id);
  if (exec == execs_.end()) return;
  std::string& recent = exec->second;
  recent += piece.substr(piece.size() - std::min(piece.size(), kMaxRememberedOutput));
  recent.erase(0, recent.size() - std::min(recent.size(), kMaxRememberedOutput));
  // Providers mostly merge a command's two streams.
  in_pieces(to_text(piece),
            [&](std::string text) { emit_(ExecOutput{id, "stdout", std::move(text)}); });
}

// Output cannot be taken back, so a snapshot that does not hold what was reported adds nothing.
void Transcript::show_output(const std::string& id, std::string_view snapshot) {
  const auto exec = execs_.find(id);
  if (exec == execs_.end()) return;
  const std::string& recent = exec->second;
  const bool is_whole = recent.size() < kMaxRememberedOutput;
  const std::size_t at = is_whole ? snapshot.find(recent) : snapshot.rfind(recent);
  if (at != std::string_view::npos) add_output(id, snapshot.substr(at + recent.size()));
}

void Transcript::complete_exec(const std::string& id, std::optional<std::int64_t> exit_code,
                               bool failed) {
  if (execs_.erase(id) == 0) return;
  ExecCompleted completed{.exec_id = id};
  if (exit_code) completed.exit_code = *exit_code;
  if (!exit_code && failed) completed.failed = true;
  emit_(std::move(completed));
}

void Transcript::close() {
  while (!tools_.empty()) complete_tool(std::string(*tools_.begin()), false, "");
  while (!execs_.empty()) complete_exec(std::string(execs_.begin()->first), std::nullopt, false);
}

}  // namespace spoke::node
