#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>

#include "node/providers/acp/acp.hpp"
#include "node/providers/acp/acp_calls.hpp"
#include "node/providers/common/rpc_dialogue.hpp"

namespace spoke::node {
namespace {

constexpr int kProtocolVersion = 1;
constexpr int kAuthRequired = -32000;
constexpr int kResourceNotFound = -32002;
constexpr std::size_t kMaxHeldBytes = 64 * kMiB;  // Far more than a hub takes as an answer.

Json mcp_servers(const Turn& turn) {
  if (!turn.mcp) return Json::array();
  Json variables = Json::array();
  for (const auto& [name, value] : turn.mcp->environment) {
    variables.push_back({{"name", name}, {"value", value}});
  }
  const auto& command = turn.mcp->command;
  return Json::array({{{"name", "spoke"},
                       {"command", command.front()},
                       {"args", std::vector(command.begin() + 1, command.end())},
                       {"env", variables}}});
}

// Agents give their modes in one of two forms.
struct Modes {
  explicit Modes(JsonView opened) : current(opened["modes"]["currentModeId"].text()) {
    for (const JsonView mode : opened["modes"]["availableModes"].items()) {
      offered.push_back(mode["id"].text());
    }
    for (const JsonView option : opened["configOptions"].items()) {
      if (option["category"] != "mode") continue;
      current = option["currentValue"].text();
      for (const JsonView mode : option["options"].items()) offered.push_back(mode["value"].text());
    }
    offered.push_back(current);
  }

  std::string current;
  std::vector<std::string> offered;
};

Verdict judge(const Turn& turn, const AcpCall& call) {
  if (turn.mcp && call.mcp_server == "spoke") return Verdict::allow;
  if (call.kind == "edit" || call.kind == "delete") return judge_edit(turn, call.paths);
  // A read that the agent asks about, such as of a .env file, is never allowed without the owner.
  const Verdict verdict = judge_other(turn);
  return call.kind == "read" ? std::max(verdict, judge_read(turn, call.paths)) : verdict;
}

// Never an option for "always": it would outlast the run. Ids differ by agent, kinds do not.
Json choose(JsonView options, std::string_view kind) {
  for (const JsonView option : options.items()) {
    if (option["kind"] != kind) continue;
    return {{"outcome", {{"outcome", "selected"}, {"optionId", option["optionId"].json()}}}};
  }
  return {{"outcome", {{"outcome", "cancelled"}}}};
}

class AcpDialogue final : public RpcDialogue {
 public:
  AcpDialogue(const AcpAgent& agent, const Turn& turn, Wire& wire)
      : RpcDialogue(*agent.cli, turn, wire), agent_(agent) {}

  void begin() override {
    if (agent_.is_in_session) return prompt(turn().session.id);
    call("initialize",
         {{"protocolVersion", kProtocolVersion},
          {"clientCapabilities", Json::object()},
          {"clientInfo", {{"name", "spoke"}, {"version", spoke_version()}}}},
         [this](JsonView result) { open_session(result); });
  }

  bool interrupt() override {
    if (prompted_) notify("session/cancel", {{"sessionId", session()}});
    return prompted_;
  }

 private:
  void open_session(JsonView initialized) {
    if (initialized["protocolVersion"].integer() != kProtocolVersion) {
      return wire().finish(cli().provider_error("does not speak version 1 of ACP"));
    }
    const JsonView can = initialized["agentCapabilities"];
    takes_images_ = can["promptCapabilities"]["image"].is_true();
    const SessionPlan& plan = turn().session;
    const bool resumes = plan.kind == SessionPlan::Kind::resume;
    std::string method = "session/new";
    if (plan.kind == SessionPlan::Kind::fork && can["sessionCapabilities"]["fork"].present()) {
      method = "session/fork";
    } else if (resumes && can["sessionCapabilities"]["resume"].present()) {
      method = "session/resume";
    } else if (resumes && can["loadSession"].is_true()) {
      method = "session/load";
    } else if (resumes) {
      return wire().finish(cli().session_lost());
    }
    Json params{{"cwd", real_path(turn().launch.directory).string()},
                {"mcpServers", mcp_servers(turn())}};
    if (method != "session/new") params["sessionId"] = plan.id;
    call(method, params, [this, resumes](JsonView opened) {
      const JsonView id = opened["sessionId"];
      choose_model(resumes && !id.present() ? turn().session.id : id.text(), Modes(opened));
    });
  }

  void choose_model(const std::string& id, const Modes& modes) {
    if (turn().model.empty()) return choose_mode(id, modes);
    call("session/set_config_option",
         {{"sessionId", id}, {"configId", "model"}, {"value", turn().model}},
         [this, id, modes](JsonView) { choose_mode(id, modes); });
  }

  void choose_mode(const std::string& id, const Modes& modes) {
    if (turn().level == Level::full) return prompt(id);
    const auto mode = std::ranges::find_first_of(agent_.asking_modes, modes.offered);
    if (mode == agent_.asking_modes.end()) {
      return wire().finish(failed_with(
          "denied", fmt::format("{} offers no mode in which it asks before it acts ({}), so only "
                                "level `full` can run it",
                                cli().title, fmt::join(agent_.asking_modes, ", "))));
    }
    if (*mode == modes.current) return prompt(id);
    call("session/set_mode", {{"sessionId", id}, {"modeId", *mode}},
         [this, id](JsonView) { prompt(id); });
  }

  void prompt(const std::string& id) {
    if (!adopt_session(id)) return;
    if (agent_.total_usage) used_before_ = agent_.total_usage(id);
    prompted_ = true;
    send_prompt(escaped_prompt(), takes_images_ ? turn().images : std::vector<PromptImage>());
  }

  void send_prompt(const std::string& text, const std::vector<PromptImage>& images = {}) {
    Json blocks = Json::array({{{"type", "text"}, {"text", text}}});
    for (const PromptImage& image : images) {
      blocks.push_back(
          {{"type", "image"}, {"mimeType", image.media_type}, {"data", base64_of(image)}});
    }
    ++open_prompts_;
    call("session/prompt", {{"sessionId", session()}, {"prompt", blocks}},
         [this](JsonView result) { on_stopped(result); });
  }

  void send_correction(const Correction& correction) override {
    corrections_.push_back(correction);
    send_prompt(correction.prompt);
  }

  // Steering begins at the first output, so that no correction can overtake the prompt.
  void follow_corrections() {
    if (!agent_.has_had) return;
    while (!corrections_.empty() && agent_.has_had(session(), corrections_.front().prompt)) {
      on_correction_taken(corrections_.front().message_id);
      corrections_.pop_front();
    }
    on_model_output();
    begin_steering();
  }

  void on_stopped(JsonView result) {
    if (const JsonView used = result["usage"]; used.present()) {
      set_usage({used["inputTokens"].count(), used["outputTokens"].count(), cost()});
    }
    const std::string reason = result["stopReason"].text();
    if (reason == "end_turn") {
      follow_corrections();
      if (--open_prompts_ > 0) return;
      if (is_answer_ == Known::unknown) transcript().say(held_);
      return wire().finish({});
    }
    if (reason == "cancelled") return wire().finish({.status = RunStatus::cancelled});
    wire().finish(cli().failure(std::nullopt, "it stopped early, for the reason `" + reason + "`"));
  }

  void on_close() override {
    const auto used = used_before_ ? agent_.total_usage(session()) : std::nullopt;
    if (!used || !used_before_) return;
    set_usage({.input_tokens = used->input_tokens - used_before_->input_tokens,
               .output_tokens = used->output_tokens - used_before_->output_tokens,
               .cost_usd = used->cost_usd.value_or(0) - used_before_->cost_usd.value_or(0)});
  }

  // The agent reports what the session has cost, which is this turn's cost only in a new one.
  std::optional<double> cost() const {
    return turn().session.kind == SessionPlan::Kind::fresh ? session_cost_ : std::nullopt;
  }

  Outcome on_error(const std::string& method, JsonView error) override {
    const auto code = error["code"].integer();
    const std::string words = error["message"].text() + " " + error["data"]["details"].text();
    if (code == kAuthRequired && mentions(words, {"auth", "key", "log", "sign", "credential"})) {
      return cli().auth_required();
    }
    if (method == "session/load" || method == "session/resume" || method == "session/fork") {
      const bool is_gone = agent_.is_gone
                               ? agent_.is_gone(turn().session.id)
                               : code == kResourceNotFound ||
                                     mentions(words, {"session not found", "no previous sessions",
                                                      "invalid session identifier"});
      if (is_gone) return cli().session_lost();
    }
    // Most agents pass on the model's words and drop its status.
    if (mentions(words, {"http 401", "status 401", "unauthorized", "authentication_error",
                         "invalid api key", "incorrect api key", "invalid x-api-key",
                         "api key not valid", "api key is missing", "api key is invalid"})) {
      return cli().auth_required();
    }
    if (mentions(words,
                 {"http 429", "status 429", "rate limit", "rate_limit", "too many requests"})) {
      return cli().rate_limited();
    }
    return cli().failure(code, words);
  }

  // Before the prompt, updates replay the session's history.
  void on_notification(const std::string& method, JsonView params) override {
    if (method != "session/update" || !prompted_ || params["sessionId"] != session()) return;
    const JsonView update = params["update"];
    const JsonView kind = update["sessionUpdate"];
    if (kind == "agent_message_chunk") {
      on_chunk(update["messageId"].text(), update["content"]["text"].text());
    } else if (kind == "tool_call" || kind == "tool_call_update") {
      if (kind == "tool_call") on_tool_call(update["title"].text());
      calls_.update(update, transcript());
    } else if (kind == "usage_update" && update["cost"]["currency"] == "USD") {
      session_cost_ = update["cost"]["amount"].number();
      if (cost()) set_usage({.cost_usd = cost()});  // In case the turn is cut short.
    }
  }

  void on_tool_call(const std::string& title) {
    transcript().end_message();
    follow_corrections();
    if (agent_.on_tool_call) agent_.on_tool_call(title);
  }

  // Text is held back until the message is known to be an answer, and not the provider's summary of
  // the session. The last message of a completed turn is always an answer.
  void on_chunk(const std::string& message, const std::string& text) {
    if (std::exchange(message_, message) != message) {
      transcript().end_message();
      held_.clear();
      is_answer_ = Known::unknown;
      follow_corrections();
    }
    if (is_answer_ == Known::unknown) {
      is_answer_ = agent_.is_answer ? agent_.is_answer(message) : Known::yes;
    }
    if (is_answer_ != Known::no && held_.size() < kMaxHeldBytes) held_ += text;
    if (is_answer_ == Known::yes) transcript().say(std::exchange(held_, ""));
  }

  bool on_request(const Json& id, const std::string& method, JsonView params) override {
    if (method != "session/request_permission") return false;
    const AcpCall call = calls_.asked(params["toolCall"], transcript());
    const bool is_ours = call.kind == "execute" && agent_.judge_command;
    const Verdict verdict = is_ours ? agent_.judge_command(call.command) : judge(turn(), call);
    decide(verdict, call.name(), call.detail(),
           [this, id, admits = is_ours && verdict == Verdict::ask, command = call.command,
            yes = choose(params["options"], "allow_once"),
            no = choose(params["options"], "reject_once")](bool allowed) {
             if (allowed && admits) agent_.on_command_approved(command);
             reply(id, allowed ? yes : no);
           });
    return true;
  }

  AcpAgent agent_;
  AcpCalls calls_;
  bool takes_images_ = false;
  bool prompted_ = false;
  int open_prompts_ = 0;
  std::deque<Correction> corrections_;  // Sent, but not known to have reached the model.
  std::string message_;
  Known is_answer_ = Known::unknown;
  std::string held_;
  std::optional<Usage> used_before_;
  std::optional<double> session_cost_;
};

}  // namespace

std::unique_ptr<Dialogue> acp_dialogue(const AcpAgent& agent, const Turn& turn, Wire& wire) {
  return std::make_unique<AcpDialogue>(agent, turn, wire);
}

}  // namespace spoke::node
