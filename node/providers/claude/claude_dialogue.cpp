#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <random>

#include "node/providers/claude/claude.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr const char* kRulesRequest = "rules";
constexpr const char* kUpdate = "its owner should update it";
constexpr std::int64_t kLatestSecond = 32'503'680'000;  // The year 3000.

// They change nothing outside the conversation.
constexpr std::array<std::string_view, 6> kHarmlessTools{"TaskCreate", "TaskGet",   "TaskList",
                                                         "TaskUpdate", "TodoWrite", "ToolSearch"};

bool is_shell(const std::string& tool) {
  return tool == "Bash" || tool == "PowerShell";
}

Verdict judge_search(const Turn& turn, const std::string& tool, JsonView input) {
  const std::string glob = input[tool == "Glob" ? "pattern" : "glob"].text();
  const bool may_leave = glob.find_first_of("/~\\") == 0 || mentions(glob, {"..", ":", "{/", ",/"});
  const std::string path = input["path"].text();
  return std::max(judge_read(turn, {path.empty() ? "." : path}),
                  may_leave ? judge_other(turn) : Verdict::allow);
}

Verdict judge_tool(const Turn& turn, JsonView request) {
  const std::string tool = request["tool_name"].text();
  const JsonView input = request["input"];
  if (tool == "Bash") return judge_command(turn, input["command"].text());
  if (tool == "Read") return judge_read(turn, {input["file_path"].text()});
  if (tool == "Grep" || tool == "Glob") return judge_search(turn, tool, input);
  if (tool == "Edit" || tool == "Write") return judge_edit(turn, {input["file_path"].text()});
  if (tool == "NotebookEdit") return judge_edit(turn, {input["notebook_path"].text()});
  // A subagent's own calls come to us in turn, but isolating one makes a git worktree.
  const bool is_subagent = (tool == "Agent" || tool == "Task") && !input["isolation"].present();
  const bool is_ours = turn.mcp && request["mcp_server"]["name"] == "spoke";
  const bool is_harmless = contains(kHarmlessTools, tool);
  return is_subagent || is_ours || is_harmless ? Verdict::allow : judge_other(turn);
}

// Claude Code flags files that it knows to be run by other tools, such as .npmrc. In a sandboxed
// checkout they only become part of the change.
Verdict judge(const Turn& turn, JsonView request) {
  const bool is_sandboxed = turn.isolation && turn.isolation->sandboxed;
  const bool is_flagged = request["decision_reason_type"] == "safetyCheck" && !is_sandboxed;
  return std::max(judge_tool(turn, request), is_flagged ? judge_other(turn) : Verdict::allow);
}

// From the answer to `list_permission_rules`.
bool asks_about_every_tool(JsonView state) {
  return std::ranges::any_of(state["rules"].items(), [](JsonView rule) {
    return rule["behavior"] == "ask" && rule["rule"] == "*" && !rule["notInEffect"].is_true();
  });
}

// Before 2.1.166, a rule for `*` is listed but matches no tool.
bool is_too_old(const std::string& version) {
  std::vector<int> numbers;
  for (const std::string& part : split(version, ".")) {
    std::from_chars(part.data(), part.data() + part.size(), numbers.emplace_back());
  }
  return !numbers.empty() && numbers < std::vector{2, 1, 166};
}

Outcome would_not_ask(std::string_view cause) {
  return failed_with(
      "denied", "Claude Code would use tools without asking, so only level `full` can run it: " +
                    std::string(cause));
}

Usage tokens_of(JsonView used) {
  return {.input_tokens = used["input_tokens"].count() + used["cache_read_input_tokens"].count() +
                          used["cache_creation_input_tokens"].count(),
          .output_tokens = used["output_tokens"].count()};
}

// `usage` leaves out subagents, and `total_cost_usd` counts the whole session.
Usage usage_of(JsonView result) {
  Usage usage;
  for (const auto& [model, used] : result["model_usage_since_last_result"].fields()) {
    usage.input_tokens += used["inputTokens"].count() + used["cacheReadInputTokens"].count() +
                          used["cacheCreationInputTokens"].count();
    usage.output_tokens += used["outputTokens"].count();
    usage.cost_usd = usage.cost_usd.value_or(0) + used["costUSD"].number().value_or(0);
  }
  return usage.cost_usd ? usage : tokens_of(result["usage"]);
}

void add_usage(Usage& total, const Usage& more) {
  total.input_tokens += more.input_tokens;
  total.output_tokens += more.output_tokens;
  if (more.cost_usd) total.cost_usd = total.cost_usd.value_or(0) + *more.cost_usd;
}

std::string random_uuid() {
  std::random_device random;
  return fmt::format("{:08x}-{:04x}-4{:03x}-8{:03x}-{:04x}{:08x}", random(), random() & 0xffff,
                     random() & 0xfff, random() & 0xfff, random() & 0xffff, random());
}

class ClaudeDialogue final : public Dialogue {
 public:
  ClaudeDialogue(const Turn& turn, Wire& wire) : Dialogue(kClaudeCli, turn, wire) {}

  void begin() override {
    if (turn().level == Level::full) return prompt();
    send({{"type", "control_request"},
          {"request_id", kRulesRequest},
          {"request", {{"subtype", "list_permission_rules"}}}});
  }

  bool is_retry(JsonView frame) const override { return frame["subtype"] == "api_retry"; }

  bool interrupt() override {
    if (session().empty()) return false;
    send({{"type", "control_request"},
          {"request_id", "interrupt"},
          {"request", {{"subtype", "interrupt"}, {"cancel_queued", true}}}});
    return true;
  }

  void receive(JsonView frame) override {
    const JsonView type = frame["type"];
    if (type == "system") return on_system(frame);
    if (type == "result") return on_result(frame);
    if (type == "control_request") return on_control_request(frame);
    if (type == "control_response") return on_control_response(frame["response"]);
    if (type == "command_lifecycle") return on_lifecycle(frame);
    if (session().empty()) return;
    if (type == "rate_limit_event") return on_rate_limit(frame["rate_limit_info"]);
    if (type == "stream_event") return on_stream_event(frame);
    if (type == "assistant") return on_assistant(frame);
    if (type == "user") return on_tool_results(frame);
  }

 private:
  static bool is_from_subagent(JsonView frame) { return frame["parent_tool_use_id"].present(); }

  // `client_composed` keeps `/command` and `@file` in the text from being acted on.
  void send_user_message(const std::string& uuid, const Json& content) {
    send({{"type", "user"},
          {"uuid", uuid},
          {"client_composed", true},
          {"message", {{"role", "user"}, {"content", content}}}});
  }

  void prompt() {
    if (turn().images.empty()) return send_user_message(prompt_uuid_, escaped_prompt());
    Json blocks = Json::array();
    for (const PromptImage& image : turn().images) {
      const Json source{
          {"type", "base64"}, {"media_type", image.media_type}, {"data", base64_of(image)}};
      blocks.push_back({{"type", "image"}, {"source", source}});
    }
    blocks.push_back({{"type", "text"}, {"text", escaped_prompt()}});
    send_user_message(prompt_uuid_, blocks);
  }

  void send_correction(const Correction& correction) override {
    const std::string uuid = random_uuid();
    queued_[uuid] = correction.message_id;
    send_user_message(uuid, correction.prompt);
  }

  // A version that does not say what became of the prompt would not say so of a correction, and is
  // not steered.
  void on_lifecycle(JsonView frame) {
    const std::string uuid = frame["command_uuid"].text();
    if (frame["state"] == "queued") return;
    if (uuid == prompt_uuid_ && frame["state"] == "started") {
      prompt_started_ = true;
      return begin_steering();
    }
    const auto correction = queued_.extract(uuid);
    if (correction.empty()) return;
    if (frame["state"] == "started") {
      answered_ = false;
      return on_correction_taken(correction.mapped());
    }
    if (answered_ && queued_.empty()) wire().finish({});
  }

  void on_control_response(JsonView response) {
    if (response["request_id"] != kRulesRequest) return;
    const JsonView state = response["response"]["state"];
    if (asks_about_every_tool(state)) return prompt();
    wire().finish(would_not_ask(state["managedOnly"].is_true()
                                    ? "its managed settings have allowManagedPermissionRulesOnly"
                                    : kUpdate));
  }

  void on_rate_limit(JsonView limit) {
    const auto seconds = limit["resetsAt"].integer();
    if (limit["status"] != "rejected" || seconds < 0 || seconds > kLatestSecond) return;
    limited_until_ = TimePoint(std::chrono::seconds(seconds.value_or(0)));
  }

  // A turn that is cut short has no result. Each block of a message repeats its usage.
  void count_tokens(JsonView message) {
    if (!message["usage"].present()) return;
    const Usage used = tokens_of(message["usage"]);
    const Usage before = std::exchange(used_[message["id"].text()], used);
    total_.input_tokens += used.input_tokens - before.input_tokens;
    total_.output_tokens += used.output_tokens - before.output_tokens;
    set_usage(total_);
  }

  void on_init(JsonView frame) {
    if (turn().level < Level::full && is_too_old(frame["claude_code_version"].text())) {
      return wire().finish(would_not_ask(kUpdate));
    }
    adopt_session(frame["session_id"].text());
  }

  void on_system(JsonView frame) {
    if (frame["subtype"] == "init") on_init(frame);
    // It would go on for three minutes. The first refusal may only mean a token to refresh.
    if (frame["subtype"] == "api_retry" && frame["error_status"].integer() == 401 &&
        frame["attempt"].count() > 1) {
      wire().finish(cli().auth_required());
    }
  }

  void on_stream_event(JsonView frame) {
    const JsonView delta = frame["event"]["delta"];
    if (frame["event"]["type"] == "message_start" && !is_from_subagent(frame)) on_model_output();
    if (delta["type"] == "text_delta" && !is_from_subagent(frame)) {
      transcript().say(delta["text"].text());
    }
  }

  void on_assistant(JsonView frame) {
    if (frame["error"].present()) {  // An error in the form of a reply.
      if (!is_from_subagent(frame)) error_kind_ = frame["error"].text();
      return;
    }
    if (!is_from_subagent(frame)) on_model_output();
    count_tokens(frame["message"]);
    for (const JsonView block : frame["message"]["content"].items()) {
      if (block["type"] == "text" && !is_from_subagent(frame)) {
        transcript().settle_message(block["text"].text());
      }
      if (block["type"] != "tool_use") continue;
      const std::string tool = block["name"].text();
      if (is_shell(tool)) {
        transcript().start_exec(block["id"].text(), block["input"]["command"].text());
      } else {
        transcript().start_tool(block["id"].text(), tool, block["input"].dump());
      }
    }
  }

  void on_tool_results(JsonView frame) {
    for (const JsonView block : frame["message"]["content"].items()) {
      if (block["type"] != "tool_result") continue;
      const std::string id = block["tool_use_id"].text();
      const std::string output = text_of_blocks(block["content"]);
      const bool ok = !block["is_error"].is_true();
      if (transcript().is_exec(id)) {
        complete_exec(id, ok, output);
      } else {
        transcript().complete_tool(id, ok, output);
      }
    }
  }

  // A failure without an exit code is a command that was refused or cut short.
  void complete_exec(const std::string& id, bool ok, std::string_view output) {
    constexpr std::string_view kFailed = "Exit code ";
    std::optional<std::int64_t> exit_code;
    if (ok) {
      exit_code = 0;
    } else if (output.starts_with(kFailed)) {
      const std::string_view line = output.substr(0, output.find('\n'));
      std::int64_t code = 0;
      const auto parsed =
          std::from_chars(line.data() + kFailed.size(), line.data() + line.size(), code);
      if (parsed.ec == std::errc()) exit_code = code;
      output.remove_prefix(std::min(output.size(), line.size() + 1));
    }
    transcript().add_output(id, output);
    transcript().complete_exec(id, exit_code, !ok);
  }

  void on_control_request(JsonView frame) {
    const std::string id = frame["request_id"].text();
    const JsonView request = frame["request"];
    if (request["subtype"] != "can_use_tool") {
      return respond({{"subtype", "error"}, {"request_id", id}, {"error", "not supported"}});
    }
    const std::string tool = request["tool_name"].text();
    const JsonView input = request["input"];
    if (tool == "AskUserQuestion") return on_questions(id, input);
    decide(judge(turn(), request), tool, is_shell(tool) ? input["command"].text() : input.dump(2),
           [this, id, asked = input.json()](bool allowed) {
             const Json decision = allowed ? Json{{"behavior", "allow"}, {"updatedInput", asked}}
                                           : Json{{"behavior", "deny"},
                                                  {"message", "Your owner did not allow this."}};
             respond({{"subtype", "success"}, {"request_id", id}, {"response", decision}});
           });
  }

  void on_questions(const std::string& id, JsonView input) {
    const auto answer = [this, id, asked = input.json()](const AllAnswers& answers) {
      const std::vector<JsonView> questions = JsonView(asked)["questions"].items();
      Json answered = asked.is_object() ? asked : Json::object();
      answered["answers"] = Json::object();
      for (std::size_t i = 0; i < answers.size(); ++i) {
        answered["answers"][questions[i]["question"].text()] =
            fmt::to_string(fmt::join(answers[i], ", "));
      }
      respond({{"subtype", "success"},
               {"request_id", id},
               {"response", {{"behavior", "allow"}, {"updatedInput", answered}}}});
    };
    put_questions(wire(), input["questions"], answer);
  }

  void respond(const Json& response) {
    send({{"type", "control_response"}, {"response", response}});
  }

  // `subtype` says "success" even for a failed request to the model. A correction that came during
  // the last message is answered after this, with a result of its own.
  void on_result(JsonView result) {
    add_usage(in_results_, usage_of(result));
    if (in_results_.input_tokens > 0 || in_results_.output_tokens > 0) total_ = in_results_;
    set_usage(in_results_);
    if (result["is_error"].is_true() || result["subtype"] != "success") {
      return wire().finish(failure_of(result));
    }
    // A session that had left a task in the background gives an empty result as it is resumed.
    if (!prompt_started_ && result["num_turns"].integer() == 0 && result["result"].text().empty()) {
      return;
    }
    if (!adopt_session(result["session_id"].text())) return;
    if (transcript().is_silent()) transcript().say(result["result"].text());
    transcript().end_message();
    answered_ = true;
    if (queued_.empty()) wire().finish({});
  }

  Outcome failure_of(JsonView result) const {
    std::string words = result["result"].text();
    for (const JsonView error : result["errors"].items()) words += error.text() + " ";
    if (result["startup_failure_reason"] == "resume_target_not_found") return cli().session_lost();
    if (result["terminal_reason"].text().starts_with("aborted")) {
      return {.status = RunStatus::cancelled};
    }
    if (error_kind_ == "authentication_failed" || words.starts_with("Not logged in")) {
      return cli().auth_required();
    }
    if (error_kind_ == "rate_limit") return cli().rate_limited(limited_until_);
    if (result["terminal_reason"] == "prompt_too_long") return cli().session_full();
    return cli().failure(result["api_error_status"].integer(), words);
  }

  std::string error_kind_;
  std::optional<TimePoint> limited_until_;
  std::map<std::string, Usage> used_;  // By message.
  Usage in_results_;
  Usage total_;  // With the messages since the last result.
  std::string prompt_uuid_ = random_uuid();
  bool prompt_started_ = false;
  std::map<std::string, MessageId> queued_;  // The corrections that it has yet to take, by uuid.
  bool answered_ = false;                    // It has given a result, and begun nothing since.
};

}  // namespace

std::unique_ptr<Dialogue> claude_dialogue(const Turn& turn, Wire& wire) {
  return std::make_unique<ClaudeDialogue>(turn, wire);
}

}  // namespace spoke::node
