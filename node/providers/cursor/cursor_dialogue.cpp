#include "node/providers/cursor/cursor.hpp"

namespace spoke::node {
namespace {

class CursorDialogue final : public Dialogue {
 public:
  CursorDialogue(const Turn& turn, Wire& wire) : Dialogue(kCursorCli, turn, wire) {}

  void begin() override {
    wire().write(escaped_prompt());
    wire().close_input();
  }

  void receive(JsonView frame) override {
    const JsonView type = frame["type"];
    if (type == "result") return on_result(frame);
    if (type == "system" && frame["subtype"] == "init") adopt_session(frame["session_id"].text());
    if (session().empty()) return;
    if (type == "tool_call") return on_tool_call(frame);
    // The other `assistant` events repeat what has been said.
    if (type == "assistant" && frame["timestamp_ms"].present() &&
        !frame["model_call_id"].present()) {
      transcript().say(text_of_blocks(frame["message"]["content"]));
    }
  }

  std::optional<Outcome> explain_exit(std::string_view errors) const override {
    if (mentions(errors, {"authentication required", "not logged in", "not authenticated",
                          "unauthorized", "api key is invalid", "invalid api key"})) {
      return cli().auth_required();
    }
    if (turn().session.kind == SessionPlan::Kind::resume &&
        mentions(errors, {"chat not found", "conversation not found", "session not found"})) {
      return cli().session_lost();
    }
    if (mentions(errors, {"rate limit", "usage limit"})) return cli().rate_limited();
    return std::nullopt;
  }

 private:
  // The call is the field of `tool_call` that is named for its kind, such as `readToolCall`.
  void on_tool_call(JsonView frame) {
    constexpr std::string_view kSuffix = "ToolCall";
    const std::string id = frame["call_id"].text();
    for (const auto& [kind, call] : frame["tool_call"].fields()) {
      if (kind == "shellToolCall") {
        transcript().start_exec(id, call["args"]["command"].text());
      } else if (kind == "function") {
        transcript().start_tool(id, call["name"].text(), call["arguments"].text());
      } else if (kind.ends_with(kSuffix)) {
        transcript().start_tool(id, kind.substr(0, kind.size() - kSuffix.size()),
                                call["args"].dump());
      } else {
        continue;
      }
      if (frame["subtype"] == "completed") complete(id, call["result"]);
    }
  }

  void complete(const std::string& id, JsonView result) {
    const bool ok = result["success"].present();
    const JsonView ended = result[ok ? "success" : "failure"];
    transcript().add_output(id, ended["stdout"].text() + ended["stderr"].text());
    transcript().complete_exec(id, ended["exitCode"].integer(), !ok);
    transcript().complete_tool(id, ok, result.present() ? result.dump() : "");
  }

  void on_result(JsonView result) {
    if (const JsonView used = result["usage"]; used.present()) {
      set_usage({used["inputTokens"].count(), used["outputTokens"].count()});
    }
    const std::string text = result["result"].text();
    if (result["is_error"].is_true() || result["subtype"] != "success") {
      return wire().finish(explain_exit(text).value_or(cli().failure(std::nullopt, text)));
    }
    if (!adopt_session(result["session_id"].text())) return;
    transcript().settle_message(text);  // All of the turn's text, and truer than the increments.
    wire().finish({});
  }
};

}  // namespace

std::unique_ptr<Dialogue> cursor_dialogue(const Turn& turn, Wire& wire) {
  return std::make_unique<CursorDialogue>(turn, wire);
}

}  // namespace spoke::node
