#include "node/providers/openclaw/openclaw_dialogue.hpp"

#include <fmt/core.h>

#include <cctype>
#include <nlohmann/json.hpp>

#include "node/providers/openclaw/openclaw.hpp"

namespace spoke::node {
namespace {

constexpr Duration kRequestTimeout = std::chrono::seconds(60);
constexpr std::size_t kMaxOpenApprovals = 64;
constexpr std::string_view kPathCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";

// The gateway obeys words such as `/model` anywhere in a message, and only an admin may turn that
// off. A backslash stops it, and leaves `\/tmp` the same path to a shell.
std::string escape_commands(std::string_view prompt) {
  const auto at = [&](std::size_t i) -> unsigned char { return i < prompt.size() ? prompt[i] : 0; };
  std::string message = "Message:\n";
  for (std::size_t i = 0; i < prompt.size(); ++i) {
    if (prompt[i] == '/' && (i == 0 || std::isgraph(at(i - 1)) == 0) && at(i + 1) != ' ' &&
        at(i + 1) != '*' && at(prompt.find_first_not_of(kPathCharacters, i + 1)) != '/') {
      message += '\\';
    }
    message += prompt[i];
  }
  return message;
}

Outcome refusal(JsonView reply) {
  return kOpenClawCli.failure(std::nullopt, reply["error"]["message"].text());
}

Outcome run_failure(JsonView chat) {
  const JsonView reason = chat["errorDetail"]["failoverReason"];
  if (reason == "auth" || reason == "auth_permanent") {
    return failed_with("auth_required", "the model's provider refused OpenClaw's key");
  }
  if (reason == "rate_limit" || chat["errorKind"] == "rate_limit") {
    return kOpenClawCli.rate_limited();
  }
  return kOpenClawCli.failure(std::nullopt, chat["errorMessage"].text());
}

Outcome session_busy() {
  return kOpenClawCli.provider_error("is busy with another turn in this session");
}

}  // namespace

OpenClawDialogue::OpenClawDialogue(const Turn& turn, Wire& wire, GatewayLogin login,
                                   std::string name)
    : Dialogue(kOpenClawCli, turn, wire),
      login_(std::move(login)),
      name_(std::move(name)),
      stream_(transcript()) {}

void OpenClawDialogue::receive(JsonView frame) {
  try {
    if (frame["type"] == "res") calls_.settle(frame);
    if (frame["type"] == "event") on_event(frame["event"].text(), frame["payload"]);
  } catch (const std::length_error& error) {
    give_up(cli().failure(std::nullopt, error.what()));
  }
}

bool OpenClawDialogue::interrupt() {
  interrupted_ = true;
  abort_run();
  return is_prompted();
}

void OpenClawDialogue::on_disconnected() {
  connected_ = false;
  calls_.forget();
}

void OpenClawDialogue::pass_time(Duration elapsed) {
  if (const auto method = calls_.age(elapsed, kRequestTimeout)) {
    return give_up(cli().provider_error(
        fmt::format("did not answer {} within {}", *method, format_duration(kRequestTimeout))));
  }
  stalled_ = connected_ && is_prompted() ? Duration{} : stalled_ + elapsed;
  const bool is_waiting = connected_ && stage_ == Stage::waiting_for_session;
  if (stalled_ <= turn().startup_limit) {
    if (is_waiting) open_session();
    return;
  }
  const std::string limit = format_duration(turn().startup_limit);
  if (is_prompted()) {
    return give_up(failed_with(
        "interrupted", "OpenClaw was out of reach for " + limit + ", and may still be at work"));
  }
  give_up(is_waiting ? session_busy() : cli().provider_error("opened no session within " + limit));
}

bool OpenClawDialogue::is_ours(JsonView payload) const {
  return payload["runId"] == name_ || payload["request"]["runId"] == name_;
}

bool OpenClawDialogue::belongs_in_raw_log(JsonView frame) const {
  return frame["error"].present() || is_ours(frame["payload"]);
}

void OpenClawDialogue::call(const std::string& method, Json params,
                            std::function<void(JsonView)> on_payload) {
  send(calls_.open(method, std::move(params),
                   [this, on_payload = std::move(on_payload)](JsonView reply) {
                     reply["ok"].is_true() ? on_payload(reply["payload"]) : give_up(refusal(reply));
                   }));
}

void OpenClawDialogue::notify(const std::string& method, Json params) {
  send(calls_.open(method, std::move(params), {}));
}

// A run outlives its socket, so leaving is not enough to stop it.
void OpenClawDialogue::give_up(const Outcome& outcome) {
  abort_run();
  wire().finish(outcome);
}

void OpenClawDialogue::abort_run() {
  if (!connected_ || !is_prompted()) return;
  notify("chat.abort", {{"sessionKey", session()}, {"runId", name_}});
}

void OpenClawDialogue::on_connected(JsonView reply) {
  if (reply["error"]["retryable"].is_true() && reply["error"]["code"] == "UNAVAILABLE") {
    return wire().close_input();  // It is still starting.
  }
  if (mentions(reply["error"]["details"]["code"].text(), {"auth", "pairing"})) {
    return give_up(cli().auth_required());
  }
  if (!reply["ok"].is_true()) return give_up(refusal(reply));
  const JsonView hello = reply["payload"];
  const auto scopes = hello["auth"]["scopes"].items();
  if (std::ranges::none_of(scopes, [](JsonView scope) { return scope == "operator.write"; })) {
    return give_up(cli().auth_required());
  }
  connected_ = true;
  const std::string boot = hello["server"]["bootId"].text();
  const bool has_restarted = std::exchange(boot_, boot) != boot;
  if (!is_prompted()) return open_session();
  // It has forgotten the run, so sending the prompt again would run it twice.
  if (has_restarted) {
    return give_up(failed_with("interrupted",
                               "OpenClaw's gateway restarted during the run; it may take the work "
                               "up again by itself, but its answer will not come here"));
  }
  catch_up();
}

// A message sent to a busy session is answered under a run id that nothing ties to ours.
void OpenClawDialogue::open_session() {
  stage_ = Stage::opening;
  const SessionPlan& plan = turn().session;
  if (plan.kind == SessionPlan::Kind::fresh) return create_session();
  call("sessions.describe", {{"key", plan.id}}, [this, &plan](JsonView described) {
    const JsonView found = described["session"];
    if (!found.present()) return give_up(cli().session_lost());
    if (plan.kind == SessionPlan::Kind::fork) return create_session();
    stage_ = Stage::waiting_for_session;
    if (found["status"] != "running" && adopt_session(found["key"].text())) prompt();
  });
}

// The gateway puts a key that names no agent under its default one.
void OpenClawDialogue::create_session() {
  const SessionPlan& plan = turn().session;
  Json params{{"key", "spoke:" + name_}};
  if (plan.kind == SessionPlan::Kind::fork) {
    params = {{"key", fmt::format("agent:{}:spoke:{}", openclaw_agent_of(plan.id), name_)},
              {"parentSessionKey", plan.id},
              {"fork", true},
              {"forkFrom", "last-completed"}};
  }
  call("sessions.create", params, [this](JsonView created) {
    if (adopt_session(created["key"].text())) prompt();
  });
}

void OpenClawDialogue::prompt() {
  if (interrupted_) return;
  stage_ = Stage::prompted;
  call("chat.send",
       {{"sessionKey", session()},
        {"message", escape_commands(turn().prompt)},
        {"idempotencyKey", name_},
        {"queueMode", "followup"}},
       [this](JsonView) {
         stage_ = Stage::accepted;
         if (interrupted_) abort_run();
       });
}

// Tool events go only to the socket that sent the turn, and to subscribers.
void OpenClawDialogue::catch_up() {
  if (interrupted_) return give_up(aborted());
  notify("sessions.subscribe", Json::object());
  if (stage_ == Stage::prompted) prompt();
  send_decisions();
  send(calls_.open("exec.approval.list", Json::object(), [this](JsonView reply) {
    for (const JsonView approval : reply["payload"].items()) on_approval(approval);
  }));
  call("agent.wait", {{"runId", name_}, {"timeoutMs", 0}},
       [this](JsonView result) { on_waited(result); });
}

void OpenClawDialogue::on_waited(JsonView result) {
  if (!result["endedAt"].present()) return;
  if (result["status"] == "ok") {
    stream_.end_with(result["terminalReply"]["text"].text());
    return wire().finish({});
  }
  wire().finish(result["stopReason"] == "rpc"
                    ? aborted()
                    : cli().failure(std::nullopt, result["error"].text()));
}

void OpenClawDialogue::on_event(const std::string& name, JsonView payload) {
  if (name == "connect.challenge" && !connected_) {
    calls_.forget();
    return send(calls_.open("connect", connect_params(login_, payload),
                            [this](JsonView reply) { on_connected(reply); }));
  }
  if (!is_prompted() || !is_ours(payload)) return;
  if (name == "chat") {
    on_chat(payload);
  } else if (name == "exec.approval.requested") {
    on_approval(payload);
  } else if (payload["stream"] == "tool") {
    stream_.on_tool(payload["data"]);
  } else if (payload["stream"] == "usage") {
    // The run's total so far. The gateway reports no input tokens for a run.
    set_usage({.output_tokens = payload["data"]["outputTokens"].count()});
  }
  has_begun_ = true;
}

// The gateway sends several conflicting end events for a run. The first `chat` one decides.
void OpenClawDialogue::on_chat(JsonView payload) {
  const JsonView state = payload["state"];
  if (state == "error") return wire().finish(run_failure(payload));
  stream_.on_chat(payload);
  if (state == "aborted") return wire().finish(aborted());
  if (state != "final") return;
  const bool was_only_queued =
      !has_begun_ && !payload["message"].present() && !payload["stopReason"].present();
  was_only_queued ? give_up(session_busy()) : wire().finish({});
}

// The gateway's policy requires a person's approval, so the node asks even at level `full`.
void OpenClawDialogue::on_approval(JsonView approval) {
  const std::string id = approval["id"].text();
  if (!is_ours(approval) || approvals_.contains(id)) return;
  if (approvals_.size() >= kMaxOpenApprovals) {
    throw std::length_error("it asked for too many approvals");
  }
  approvals_[id] = std::nullopt;
  decide(Verdict::ask, "shell", approval["request"]["command"].text(), [this, id](bool allowed) {
    const auto open = approvals_.find(id);
    if (open == approvals_.end() || open->second) return;
    open->second = allowed;
    if (connected_) send_decisions();
  });
}

// A refusal means that it has expired, or that someone has decided it at the gateway.
void OpenClawDialogue::send_decisions() {
  for (const auto& [id, allowed] : approvals_) {
    if (!allowed) continue;
    send(calls_.open("exec.approval.resolve",
                     {{"id", id}, {"decision", *allowed ? "allow-once" : "deny"}},
                     [this, sent = id](JsonView) { approvals_.erase(sent); }));
  }
}

Outcome OpenClawDialogue::aborted() const {
  if (interrupted_) return {.status = RunStatus::cancelled};
  return failed_with("interrupted", "the run was stopped at OpenClaw's gateway");
}

}  // namespace spoke::node
