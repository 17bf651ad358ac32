#include "node/providers/codex/codex.hpp"
#include "node/terminal/codex_daemon.hpp"

namespace spoke::node {
namespace {

// Ours is among the latest, unless the person has ended this many turns between two looks.
constexpr int kTurnsRead = 4;

bool has_second_prompt(JsonView turn) {
  return std::ranges::count_if(turn["items"].items(),
                               [](JsonView item) { return item["type"] == "userMessage"; }) > 1;
}

std::optional<TurnEnd> end_of(JsonView turn) {
  if (turn["status"] == "inProgress") return std::nullopt;
  if (turn["status"] == "interrupted") return stopped_by_person();
  if (has_second_prompt(turn)) return joined_by_person();
  if (turn["status"] != "completed") {
    return TurnEnd{kCodexCli.failure(std::nullopt, turn["error"]["message"].text())};
  }
  TurnEnd end;
  std::string plan;  // In plan mode, Codex takes it out of the message.
  for (const JsonView item : turn["items"].items()) {
    if (item["type"] == "agentMessage") end.answer = item["text"].text();
    if (item["type"] == "plan") plan = item["text"].text();
  }
  end.answer += end.answer.empty() || plan.empty() ? plan : "\n\n" + plan;
  return end;
}

class CodexTerminal final : public Terminal {
 public:
  CodexTerminal(CodexDaemon& daemon, std::uint16_t port) : daemon_(daemon), port_(port) {}

  Result<Screen> look() override {
    const auto found = daemon_.screens().find(port_);
    const bool is_open = found != daemon_.screens().end();
    if (is_open) SPOKE_CHECK(found->second);
    screen_ = is_open ? *found->second : Screen{.closed = true};
    return screen_;
  }

  // `turn/start` would join a turn that the person has begun this very moment. No setting is
  // given, because each would stay for the person's later turns.
  Result<> submit(const Delivery& delivery) override {
    session_ = screen_.session.value_or("");
    run_ = delivery.run_id;
    // This bridge ends with its node, which may have been killed just after it had sent this.
    if (delivery.is_wake_up && read_turn("summary")) return {};
    const Json input = Json::array({{{"type", "text"}, {"text", delivery.prompt}}});
    SPOKE_TRY(added,
              call("thread/queue/add", {{"clientUserMessageId", run_.value}, {"input", input}}));
    queued_ = JsonView(added)["queuedSubmission"]["id"].text();
    return {};
  }

  Result<std::optional<TurnEnd>> follow() override {
    const auto summary = read_turn("summary");
    if (!summary) {
      // After Escape, Codex holds its queue until it is told to go on.
      if (!screen_.busy && !screen_.closed) {
        std::ignore = call("thread/queue/start", {{"queuedSubmissionId", queued_}});
      }
      return turn_not_begun();
    }
    if (JsonView(*summary)["status"] == "inProgress") return std::nullopt;
    SPOKE_TRY(whole, read_turn("full"));
    return end_of(JsonView(whole));
  }

  void interrupt() override {
    std::ignore = call("thread/queue/delete", {{"queuedSubmissionId", queued_}});
    const Json json = read_turn("full").value_or(Json());
    const JsonView turn(json);
    if (turn["status"] != "inProgress" || has_second_prompt(turn)) return;
    std::ignore = call("turn/interrupt", {{"turnId", turn["id"].text()}});
  }

 private:
  Result<Json> call(const char* method, Json params) {
    params["threadId"] = session_;
    return daemon_.call(method, params);
  }

  Result<Json> read_turn(const char* view) {
    SPOKE_TRY(turns, call("thread/turns/list", {{"limit", kTurnsRead}, {"itemsView", view}}));
    for (const JsonView turn : JsonView(turns)["data"].items()) {
      for (const JsonView item : turn["items"].items()) {
        if (item["clientId"] == run_.value) return turn.json();
      }
    }
    return turn_not_begun();
  }

  CodexDaemon& daemon_;
  std::uint16_t port_;
  Screen screen_;
  std::string session_;
  RunId run_;
  std::string queued_;
};

}  // namespace

std::unique_ptr<Terminal> codex_terminal(CodexDaemon& daemon, std::uint16_t port) {
  return std::make_unique<CodexTerminal>(daemon, port);
}

}  // namespace spoke::node
