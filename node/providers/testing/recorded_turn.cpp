#include "node/providers/testing/recorded_turn.hpp"

#include <fmt/core.h>

#include "shared/testing/expect.hpp"

namespace spoke::testing {
namespace {

constexpr std::size_t kKeptRawBytes = 6 * kKiB;

// Real agents start slowly on a busy machine.
constexpr Duration kTurnPatience = 2 * kPatience;

struct Describe {
  std::string operator()(const CorrectionDelivered& event) const { return event.message_id.value; }
  std::string operator()(const AssistantDelta& /*delta*/) const { return ""; }
  std::string operator()(const ToolStarted& event) const { return event.name; }
  std::string operator()(const ToolCompleted& event) const { return event.ok ? "ok" : "failed"; }
  std::string operator()(const ExecStarted& event) const { return event.command; }
  std::string operator()(const ExecOutput& event) const { return event.output; }
  std::string operator()(const ExecCompleted& event) const {
    return event.exit_code ? std::to_string(*event.exit_code) : "none";
  }
};

}  // namespace

std::string TurnRecord::text() const {
  std::string text;
  for (const RunEvent& event : events) {
    if (const auto* delta = std::get_if<AssistantDelta>(&event)) apply_delta(text, *delta);
  }
  return text;
}

std::vector<std::string> TurnRecord::activity() const {
  std::vector<std::string> lines;
  for (const RunEvent& event : events) {
    if (std::holds_alternative<AssistantDelta>(event)) continue;
    lines.push_back(fmt::format("{} {}", event_name(event), std::visit(Describe(), event)));
  }
  return lines;
}

std::string TurnRecord::ending() const {
  if (!outcome) return "unfinished";
  if (outcome->error) return outcome->error->code + ": " + outcome->error->message;
  return outcome->status == RunStatus::completed ? "completed" : "cancelled";
}

std::string TurnRecord::tokens() const {
  if (!outcome || !outcome->usage) return "none";
  return fmt::format("{}/{}", outcome->usage->input_tokens, outcome->usage->output_tokens);
}

RecordedTurn::RecordedTurn(const node::Provider& provider, const node::Turn& turn)
    : active_(must(provider.start(loop_, turn, *this))) {}

void RecordedTurn::await(const std::string& what, const std::function<bool()>& condition) {
  // The condition may be about a file, which changes without waking the loop.
  const auto deadline = std::chrono::steady_clock::now() + kTurnPatience;
  while (!loop_.run_until([&] { return condition() || outcome; }, std::chrono::milliseconds(20))) {
    if (std::chrono::steady_clock::now() > deadline) break;
  }
  if (condition()) return;
  throw std::runtime_error(fmt::format("waited in vain until {}; the turn is {}, and said: {}\n{}",
                                       what, ending(), text(), raw_));
}

AskedApproval RecordedTurn::await_approval() {
  await("it asks for approval", [&] { return approvals.size() > awaited_approvals_; });
  return approvals[awaited_approvals_++];
}

TurnRecord RecordedTurn::finish() {
  await("it finishes", [&] { return outcome || approvals.size() > awaited_approvals_; });
  if (approvals.size() > awaited_approvals_) {
    throw std::runtime_error("it asked for approval of " + approvals.back().detail);
  }
  return static_cast<const TurnRecord&>(*this);
}

void RecordedTurn::on_approval(const std::string& tool, const std::string& detail,
                               std::function<void(bool)> answer) {
  approvals.push_back({tool, detail, std::move(answer)});
}

void RecordedTurn::on_raw(std::string_view bytes) {
  raw_ += bytes;
  raw_.erase(0, raw_.size() - std::min(raw_.size(), kKeptRawBytes));
}

}  // namespace spoke::testing
