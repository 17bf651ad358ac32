#include <set>
#include <stdexcept>

#include "node/providers/acp/acp.hpp"
#include "node/providers/claude/claude.hpp"
#include "node/providers/codex/codex.hpp"
#include "node/providers/cursor/cursor.hpp"
#include "node/providers/openclaw/openclaw_dialogue.hpp"
#include "shared/base/codec.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

// The first line names the provider, and may add `write`, `full`, `resume` or `fork`. Each later
// one is a frame, or else something that happens meanwhile: `allow`, `deny`, `interrupt`, `time`,
// `cut`.
namespace spoke::node {
namespace {

using testing::require;

// Checks what `TurnObserver` promises, and what the hub would refuse.
class CheckedWire final : public Wire {
 public:
  void write(std::string bytes) override { require(is_utf8(bytes), "it writes text"); }
  void close_input() override {}

  void announce(const std::string& session) override {
    require(!std::exchange(announced_, true), "it names its session once");
    require(!session.empty() && printable_line(session) == session, "a session can be shown");
  }

  void emit(RunEvent event) override {
    const Json payload = std::visit([](const auto& each) { return encode(each); }, event);
    require(parse_json(dump_json(payload)) == payload &&
                decode_run_event(event_name(event), payload).has_value(),
            "the hub would take each event");
    const std::string_view name = event_name(event);
    if (name == AssistantDelta::kName) return;
    const std::string call =
        fmt::format("{} {}", name.front(), payload.value("toolId", payload.value("execId", "")));
    require(name.ends_with(".started") != open_.contains(call), "a call starts once, and first");
    if (name.ends_with(".started")) open_.insert(call);
    if (name.ends_with(".completed")) open_.erase(call);
  }

  void ask(const std::string& tool, const std::string& detail, Answer answer) override {
    require(to_text(tool + detail) == tool + detail, "the hub would take each approval");
    asked_.push_back(std::move(answer));
  }

  void finish(Outcome outcome) override {
    if (std::exchange(finished_, true)) return;
    require(decode<Outcome>(encode(outcome)).has_value(), "the hub would take the outcome");
    require(outcome.error.has_value() == (outcome.status == RunStatus::failed),
            "a failure says why");
  }

  void answer(bool allowed) {
    if (asked_.empty()) return;
    const Answer last = std::move(asked_.back());
    asked_.pop_back();
    last(allowed);
  }

  bool finished() const { return finished_; }
  bool has_open_calls() const { return !open_.empty(); }

 private:
  std::set<std::string> open_;
  std::vector<Answer> asked_;
  bool announced_ = false;
  bool finished_ = false;
};

std::unique_ptr<Dialogue> dialogue_for(const std::string& line, Wire& wire) {
  const auto says = [&](const char* word) { return line.find(word) != std::string::npos; };
  Turn turn{.launch = {.directory = "/nowhere/project"}, .prompt = "hi", .spoke_home = "/nowhere"};
  if (says("write")) turn.level = Level::write;
  if (says("full")) turn.level = Level::full;
  if (says("resume")) turn.session = {SessionPlan::Kind::resume, "s"};
  if (says("fork")) turn.session = {SessionPlan::Kind::fork, "old"};
  if (says("claude")) return claude_dialogue(turn, wire);
  if (says("codex")) return codex_dialogue(turn, wire);
  if (says("cursor")) return cursor_dialogue(turn, wire);
  if (says("acp")) return acp_dialogue({}, turn, wire);
  return std::make_unique<OpenClawDialogue>(
      turn, wire, GatewayLogin{GatewayKey(std::string(32, 'k')), "token"}, "t");
}

void play(const std::string& line, Dialogue& dialogue, CheckedWire& wire) {
  if (line == "allow" || line == "deny") return wire.answer(line == "allow");
  if (line == "interrupt") dialogue.interrupt();
  if (auto* const gateway = dynamic_cast<OpenClawDialogue*>(&dialogue)) {
    if (line == "time") gateway->pass_time(std::chrono::seconds(20));
    if (line == "cut") gateway->on_disconnected();
  }
  if (!line.starts_with('{')) return;
  if (const auto frame = parse_json(line)) dialogue.receive(JsonView(*frame));
}

void check(std::string_view input) {
  const auto lines = split(input, "\n");
  if (lines.empty()) return;
  CheckedWire wire;
  const auto dialogue = dialogue_for(lines[0], wire);
  dialogue->begin();
  try {
    for (std::size_t i = 1; i < lines.size() && !wire.finished(); ++i) {
      play(lines[i], *dialogue, wire);
    }
  } catch (const std::length_error& limit) {
    wire.finish(failed_with("provider_error", limit.what()));
  }
  if (const auto outcome = dialogue->explain_exit(lines.back())) wire.finish(*outcome);
  const Usage usage = dialogue->close().value_or(Usage{});
  require(usage.input_tokens >= 0 && usage.output_tokens >= 0, "no count of tokens is negative");
  require(!wire.has_open_calls(), "every call completes");
}

}  // namespace
}  // namespace spoke::node

SPOKE_FUZZ(spoke::node::check)
