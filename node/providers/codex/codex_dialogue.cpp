#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "node/providers/codex/codex.hpp"
#include "node/providers/codex/codex_policy.hpp"
#include "node/providers/common/rpc_dialogue.hpp"
#include "shared/base/lists.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxOpenEdits = 16;

constexpr std::array<std::string_view, 5> kModelOutputs{"agentMessage", "commandExecution",
                                                        "fileChange", "mcpToolCall", "reasoning"};

// `codexErrorInfo` is a word, or an object whose one field may hold a status.
std::optional<std::int64_t> http_status_of(JsonView error) {
  const JsonView info = error["codexErrorInfo"];
  if (info == "unauthorized") return 401;
  if (info == "usageLimitExceeded" || info == "rateLimitExceeded") return 429;
  if (mentions(error["message"].text(), {"missing environment variable"})) return 401;
  const auto fields = info.fields();
  return fields.empty() ? std::nullopt : fields.front().second["httpStatusCode"].integer();
}

struct Edit {
  std::vector<std::string> paths;
  std::string diff;
};

Edit edit_of(JsonView item) {
  Edit edit;
  for (const JsonView change : item["changes"].items()) {
    edit.paths.push_back(change["path"].text());
    edit.diff += fmt::format("{} {}", change["kind"]["type"].text(), edit.paths.back());
    for (const auto& [name, destination] : change["kind"].fields()) {
      if (name == "type" || !destination.present()) continue;
      edit.paths.push_back(destination.text());
      edit.diff += " -> " + destination.text();
    }
    edit.diff += "\n" + change["diff"].text() + "\n";
  }
  return edit;
}

class CodexDialogue final : public RpcDialogue {
 public:
  CodexDialogue(const Turn& turn, Wire& wire, bool is_warm)
      : RpcDialogue(kCodexCli, turn, wire), is_warm_(is_warm) {}

  void begin() override {
    if (is_warm_) return read_config();
    const Json params{{"clientInfo", {{"name", "spoke"}, {"version", spoke_version()}}},
                      {"capabilities", {{"experimentalApi", true}}}};
    call("initialize", params, [this](JsonView) {
      notify("initialized", Json::object());
      read_config();
    });
  }

  bool interrupt() override {
    if (turn_id_.empty()) return false;
    if (outcome_) return true;
    call("turn/interrupt", {{"threadId", session()}, {"turnId", turn_id_}}, [](JsonView) {});
    return true;
  }

  bool is_retry(JsonView frame) const override {
    return frame["method"] == "error" || frame["method"] == "warning";
  }

 private:
  void update_settings(Json params, OnResult then) {
    params["threadId"] = session();
    call("thread/settings/update", params, std::move(then));
  }

  // A session that has just been let go takes some milliseconds to close.
  void call_to_open(const std::string& method, const Json& params, const OnResult& on_opened,
                    const OnResult& on_refused = nullptr) {
    call(method, params, on_opened, [=, this](JsonView error) {
      if (mentions(error["message"].text(), {"is closing"})) {
        return call_to_open(method, params, on_opened, on_refused);
      }
      on_refused ? on_refused(error) : wire().finish(on_error(method, error));
    });
  }

  void read_config() {
    call("config/read", {{"cwd", real_path(turn().launch.directory).string()}},
         [this](JsonView result) { save_owners_settings(result["config"].json()); });
  }

  // Codex stores a turn's permissions and model in its session, so the owner's are read first and
  // restored at the end. A session that cannot be opened for that has none to restore.
  void save_owners_settings(const Json& user_config) {
    owners_model_ = JsonView(user_config)["model"].text();
    const auto open = [this, user_config](JsonView) { open_thread(JsonView(user_config)); };
    if (turn().isolation) return switch_off_skills(open);
    if (turn().session.kind != SessionPlan::Kind::resume) return open_thread(JsonView(user_config));
    call_to_open(
        "thread/resume", codex_inspect_params(turn(), JsonView(user_config)),
        [this, open](JsonView inspected) {
          restore_ = codex_restore_params(inspected);
          owners_model_ = inspected["model"].text();
          owners_effort_ = inspected["reasoningEffort"].text();
          call("thread/unsubscribe", {{"threadId", turn().session.id}}, open);
        },
        open);
  }

  // Whatever its home is, Codex reads the owner's ~/.agents/skills/NAME when a prompt has $NAME.
  void switch_off_skills(const OnResult& then) {
    call("skills/list",
         {{"cwds", Json::array({turn().isolation->empty.string()})}, {"forceReload", true}},
         [this, then](JsonView listed) {
           for (const JsonView place : listed["data"].items()) {
             for (const JsonView skill : place["skills"].items()) {
               skills_.push_back({{"path", skill["path"].text()}, {"enabled", false}});
             }
           }
           then(listed);
         });
  }

  void open_thread(JsonView user_config) {
    const SessionPlan::Kind kind = turn().session.kind;
    const char* method = "thread/start";
    if (kind == SessionPlan::Kind::resume) method = "thread/resume";
    if (kind == SessionPlan::Kind::fork) method = "thread/fork";
    Json params = codex_thread_params(turn(), user_config);
    if (!skills_.empty()) params["config"]["skills"]["config"] = skills_;
    call_to_open(method, params, [this](JsonView opened) { start_turn(opened); });
  }

  void start_turn(JsonView opened) {
    if (!codex_enforces(turn(), opened)) {
      return wire().finish(failed_with("denied",
                                       "Codex did not take on the run's permissions, so it got no "
                                       "prompt; its owner should update Codex"));
    }
    if (!adopt_session(opened["thread"]["id"].text())) return;
    Json params = codex_turn_params(turn());
    params["threadId"] = session();
    params["input"] = text_input(escaped_prompt());
    for (const PromptImage& image : turn().images) {
      params["input"].push_back(
          {{"type", "image"},
           {"url", fmt::format("data:{};base64,{}", image.media_type, base64_of(image))}});
    }
    call("turn/start", params, [this](JsonView result) { turn_id_ = result["turn"]["id"].text(); });
  }

  static Json text_input(const std::string& text) {
    return Json::array({{{"type", "text"}, {"text", text}}});
  }

  // It refuses a correction for a turn that is over.
  void send_correction(const Correction& correction) override {
    if (outcome_) return;
    steered_.insert(correction.message_id);
    call(
        "turn/steer",
        {{"threadId", session()},
         {"expectedTurnId", turn_id_},
         {"clientUserMessageId", correction.message_id.value},
         {"input", text_input(correction.prompt)}},
        [](JsonView) {}, [](JsonView) {});
  }

  // The prompt and each correction come back as an item, once Codex has taken them.
  void follow_conversation(JsonView params) {
    const JsonView item = params["item"];
    if (contains(kModelOutputs, item["type"].text())) return on_model_output();
    if (item["type"] != "userMessage") return;
    transcript().end_message();
    const MessageId id{item["clientId"].text()};
    if (steered_.erase(id) > 0) return on_correction_taken(id);
    if (turn_id_.empty()) turn_id_ = params["turnId"].text();
    begin_steering();
  }

  Outcome on_error(const std::string& method, JsonView error) override {
    if (outcome_) return *outcome_;
    const std::string words = error["message"].text();
    if (method == "thread/resume" || method == "thread/fork") {
      if (mentions(words, {"no rollout found", "thread not found"})) return cli().session_lost();
      if (mentions(words, {"active writer"})) {
        return failed_with("provider_error",
                           "this Codex session is open in another process; ask again");
      }
    }
    return cli().failure(std::nullopt, words);
  }

  // Subagents have threads of their own. Their tool calls are the run's; their words are not.
  void on_notification(const std::string& method, JsonView params) override {
    if (session().empty()) return;
    const bool is_ours = params["threadId"] == session();
    if (method == "turn/started" && is_ours && !turn().isolation) {
      update_settings(codex_interim_params(turn(), restore_), [](JsonView) {});
    }
    if (method == "item/started" && is_ours) follow_conversation(params);
    if (method == "item/started") return on_item_started(params["item"]);
    if (method == "item/completed") return on_item_completed(params["item"], is_ours);
    if (method == "item/commandExecution/outputDelta") {
      return transcript().add_output(params["itemId"].text(), params["delta"].text());
    }
    if (is_ours && method == "thread/tokenUsage/updated") return on_usage(params["tokenUsage"]);
    if (!is_ours || outcome_) return;
    if (method == "item/agentMessage/delta") return transcript().say(params["delta"].text());
    if (method == "turn/completed") return on_turn_completed(params["turn"]);
    if (method == "error") on_retry(http_status_of(params["error"]));
  }

  void on_retry(std::optional<std::int64_t> status) {
    // It would retry five times. The first refusal may only mean a token to refresh.
    if (status == 401 && ++refusals_ == 2) interrupt();
    // It waits for as long as the model says, which can be hours, and does not pass that on.
    if (status == 429) wire().finish_if_stalled(turn().retry_limit, cli().rate_limited());
  }

  void on_item_started(JsonView item) {
    const std::string id = item["id"].text();
    const std::string type = item["type"].text();
    if (type != "userMessage") model_answered_ = true;
    if (type == "contextCompaction") compacted_ = true;
    if (type == "commandExecution") {
      transcript().start_exec(id, item["command"].text());
    } else if (type == "fileChange") {
      const Edit edit = edit_of(item);
      if (edits_.size() < kMaxOpenEdits) edits_[id] = edit;
      transcript().start_tool(id, "apply_patch", edit.diff);
    } else if (type == "mcpToolCall") {
      transcript().start_tool(id, mcp_name(item["server"], item["tool"]), item["arguments"].dump());
    } else if (type == "webSearch" || type == "imageView" || type == "collabAgentToolCall" ||
               type == "subAgentActivity") {
      transcript().start_tool(id, type, item.dump());
    }
  }

  void on_item_completed(JsonView item, bool is_ours) {
    if (item["type"] == "agentMessage" || item["type"] == "plan") {
      if (is_ours && item["type"] == "plan") plans_.push_back(item["text"].text());
      if (is_ours && item["type"] != "plan") transcript().settle_message(item["text"].text());
      return;
    }
    const std::string id = item["id"].text();
    on_item_started(item);  // Some items are reported only when they are over.
    edits_.erase(id);
    transcript().show_output(id, item["aggregatedOutput"].text());
    transcript().complete_exec(id, item["exitCode"].integer(),
                               item["status"] == "failed" || item["status"] == "declined");
    transcript().complete_tool(
        id, !item["status"].present() || item["status"] == "completed",
        text_of_blocks(item["result"]["content"]) + item["error"]["message"].text());
  }

  // Totals count the whole thread. Until the model answers, they only repeat earlier turns.
  void on_usage(JsonView usage) {
    const auto tokens = [](JsonView counts) {
      return Usage{counts["inputTokens"].count(), counts["outputTokens"].count()};
    };
    const auto less = [](const Usage& a, const Usage& b) {
      return Usage{std::max<std::int64_t>(a.input_tokens - b.input_tokens, 0),
                   std::max<std::int64_t>(a.output_tokens - b.output_tokens, 0)};
    };
    const Usage total = tokens(usage["total"]);
    if (!used_before_) used_before_ = model_answered_ ? less(total, tokens(usage["last"])) : total;
    set_usage(less(total, *used_before_));
  }

  Outcome outcome_of(JsonView ended) const {
    if (ended["status"] == "completed") return {};
    if (refusals_ > 1) return cli().auth_required();
    if (ended["status"] == "interrupted") return {.status = RunStatus::cancelled};
    if (ended["error"]["codexErrorInfo"] == "contextWindowExceeded") {
      return compacted_ ? cli().session_full()
                        : cli().provider_error("ran out of room, and makes more in its next turn");
    }
    return cli().failure(http_status_of(ended["error"]), ended["error"]["message"].text());
  }

  void on_turn_completed(JsonView ended) {
    transcript().end_message();
    for (const std::string& plan : plans_) transcript().settle_message(plan);
    outcome_ = outcome_of(ended);
    Json restore = restore_;
    if (!turn().model.empty() && !owners_model_.empty()) restore["model"] = owners_model_;
    if (!turn().model.empty() && !owners_effort_.empty()) restore["effort"] = owners_effort_;
    update_settings(restore, [this](JsonView) { finish_turn(); });
  }

  // A session that stayed loaded would be locked against the owner's terminal, and would keep this
  // run's sandbox and commands.
  void finish_turn() {
    if (!turn().keep_warm) return wire().finish(*outcome_);
    call("thread/unsubscribe", {{"threadId", session()}},
         [this](JsonView) { wire().finish(*outcome_); });
  }

  bool on_request(const Json& id, const std::string& method, JsonView params) override {
    const auto answer = [this, id](bool allowed) {
      reply(id, {{"decision", allowed ? "accept" : "decline"}});
    };
    if (method == "item/commandExecution/requestApproval") {
      decide(judge_other(turn()), "shell", command_of(params), answer);
    } else if (method == "item/fileChange/requestApproval") {
      const auto edit = edits_.extract(params["itemId"].text());
      // The owner cannot approve what we cannot show, nor a whole tree for the rest of the session.
      if (edit.empty() || params["grantRoot"].present()) {
        answer(false);
      } else {
        decide(judge_edit(turn(), edit.mapped().paths), "apply_patch", edit.mapped().diff, answer);
      }
    } else if (method == "mcpServer/elicitation/request") {
      on_elicitation(id, params);
    } else if (method == "item/tool/requestUserInput") {
      on_questions(id, params["questions"]);
    } else {
      return false;
    }
    return true;
  }

  void on_questions(const Json& id, JsonView questions) {
    put_questions(wire(), questions,
                  [this, id, asked = questions.json()](const AllAnswers& answers) {
                    const std::vector<JsonView> each = JsonView(asked).items();
                    Json by_id = Json::object();
                    for (std::size_t i = 0; i < answers.size(); ++i) {
                      by_id[each[i]["id"].text()]["answers"] = answers[i];
                    }
                    reply(id, {{"answers", by_id}});
                  });
  }

  std::string command_of(JsonView request) const {
    std::string detail = request["command"].text();
    if (detail.empty()) return request.dump(2);
    const std::string directory = request["cwd"].text();
    if (!directory.empty() && real_path(directory) != real_path(turn().launch.directory)) {
      detail += "\nin " + directory;
    }
    for (const char* extra : {"additionalPermissions", "networkApprovalContext"}) {
      if (request[extra].present()) detail += "\nwith " + request[extra].dump();
    }
    return detail;
  }

  // Apart from permission to call a tool, these are forms, which nobody is there to fill in.
  void on_elicitation(const Json& id, JsonView params) {
    const JsonView meta = params["_meta"];
    decide(meta["codex_approval_kind"] == "mcp_tool_call" ? judge_other(turn()) : Verdict::deny,
           mcp_name(params["serverName"], meta["tool_name"]), meta["tool_params"].dump(2),
           [this, id](bool allowed) {
             reply(id, {{"action", allowed ? "accept" : "decline"}, {"content", Json::object()}});
           });
  }

  static std::string mcp_name(JsonView server, JsonView tool) {
    return fmt::format("mcp__{}__{}", server.text(), tool.text());
  }

  bool is_warm_;
  Json restore_ = codex_restore_params({});
  Json skills_;  // Those that are switched off.
  std::string owners_model_;
  std::string owners_effort_;
  std::string turn_id_;
  std::vector<std::string> plans_;  // Each comes before the message that leads up to it.
  std::set<MessageId> steered_;     // The corrections that it has yet to take.
  std::optional<Outcome> outcome_;
  std::map<std::string, Edit> edits_;  // A request to approve one names only its item.
  std::optional<Usage> used_before_;
  bool model_answered_ = false;
  bool compacted_ = false;
  int refusals_ = 0;
};

}  // namespace

std::unique_ptr<Dialogue> codex_dialogue(const Turn& turn, Wire& wire) {
  return std::make_unique<CodexDialogue>(turn, wire, false);
}

std::unique_ptr<Dialogue> warm_codex_dialogue(const Turn& turn, Wire& wire) {
  return std::make_unique<CodexDialogue>(turn, wire, true);
}

}  // namespace spoke::node
