#include "hub/adapters/crabwalk.hpp"

#include <fmt/core.h>

#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

// Crabwalk wants the whole text with every delta, so only the start of a long answer is live.
constexpr std::size_t kMostLiveBytes = 8 * kKiB;
constexpr std::size_t kMostOpenCommands = 256;

std::int64_t epoch_ms(TimePoint time) {
  return time.time_since_epoch().count();
}

std::string session_key(const Run& run) {
  return fmt::format("agent:{}:spoke:thread:{}", run.agent, run.thread_id.value);
}

Json chat(const char* state, std::string_view text) {
  const Json block{{"type", "text"}, {"text", text}};
  return {{"state", state},
          {"message", {{"role", "assistant"}, {"content", Json::array({block})}}}};
}

Json last_chat(const Run& run) {
  if (run.status == RunStatus::cancelled) return chat("aborted", run.text);
  if (run.status != RunStatus::completed) {
    return {{"state", "error"},
            {"errorMessage", run.error ? run.error->message : std::string(name_of(run.status))}};
  }
  Json payload = chat("final", run.text);
  if (run.usage) payload["usage"] = encode(*run.usage);
  return payload;
}

}  // namespace

std::string crabwalk_challenge(const std::string& nonce, TimePoint now) {
  return dump_json({{"type", "event"},
                    {"event", "connect.challenge"},
                    {"payload", {{"nonce", nonce}, {"ts", epoch_ms(now)}}}});
}

// A session's parent is that of its first run, so agents that ask each other draw no ring.
Json crabwalk_sessions(std::vector<Run> runs, TimePoint active_since, TimePoint now) {
  std::ranges::sort(runs, {}, &Run::seq);
  std::map<RunId, std::string> keys;
  std::map<std::string, Json> sessions;
  for (const Run& run : runs) {
    const TimePoint last_active = run.finished_at.value_or(now);
    if (last_active < active_since) continue;
    const std::string key = keys[run.id] = session_key(run);
    const auto [entry, is_new] = sessions.try_emplace(key, Json{{"key", key}});
    Json& session = entry->second;
    session["lastActivityAt"] =
        std::max(epoch_ms(last_active), session.value("lastActivityAt", std::int64_t{0}));
    const auto parent = keys.find(run.parent_run_id.value_or(RunId{}));
    if (is_new && parent != keys.end()) session["spawnedBy"] = parent->second;
  }
  Json list = Json::array();
  for (auto& [key, session] : sessions) list.push_back(std::move(session));
  return {{"sessions", std::move(list)}};
}

std::vector<std::string> CrabwalkFeed::adopt(const Run& run) {
  begin(run);
  return std::exchange(frames_, {});
}

std::vector<std::string> CrabwalkFeed::translate(const Event& event) {
  if (event.event.starts_with("run.") && event.payload.contains("run")) {
    const auto run = decode<Run>(event.payload["run"]);
    if (run && event.event == "run.started") begin(*run);
    if (run && is_final(run->status)) end(*run, event.at);
  } else if (const auto run = runs_.find(event.run_id.value_or(RunId{})); run != runs_.end()) {
    if (const auto reported = decode_run_event(event.event, event.payload)) {
      std::visit([&](const auto& each) { show(run->second, event, each); }, *reported);
    }
  }
  return std::exchange(frames_, {});
}

void CrabwalkFeed::begin(const Run& run) {
  Watched& watched = runs_[run.id] = {run.id, session_key(run)};
  emit_agent(watched, "lifecycle", run.started_at.value_or(run.created_at), {{"phase", "start"}});
  if (!run.text.empty()) add_text(watched, {.delta = run.text});
}

// The last event decides how Crabwalk draws a run, and a lifecycle `end` reads as success.
void CrabwalkFeed::end(const Run& run, TimePoint at) {
  const auto known = runs_.extract(run.id);
  const Watched watched = known ? std::move(known.mapped()) : Watched{run.id, session_key(run)};
  for (const auto& [id, command] : watched.commands) complete(watched, command, std::nullopt, at);
  if (known) emit_agent(watched, "lifecycle", at, {{"phase", "end"}});
  emit(watched, "chat", last_chat(run));
}

void CrabwalkFeed::show(Watched& run, const Event& /*event*/, const AssistantDelta& delta) {
  add_text(run, delta);
}

void CrabwalkFeed::add_text(Watched& run, const AssistantDelta& delta) {
  if (run.text.size() >= kMostLiveBytes && !delta.replace) return;
  apply_delta(run.text, {std::string(cut_text(delta.delta, 2 * kMostLiveBytes)), delta.replace});
  emit(run, "chat", chat("delta", cut_text(run.text, kMostLiveBytes)));
}

void CrabwalkFeed::show(Watched& run, const Event& event, const ToolStarted& tool) {
  Json data{{"type", "tool_use"}, {"name", tool.name}};
  if (tool.input) data["input"] = parse_json(*tool.input).value_or(*tool.input);
  emit_agent(run, "tool", event.at, std::move(data));
}

// Crabwalk tells commands apart by pid. Providers report none, so the event's seq stands in.
void CrabwalkFeed::show(Watched& run, const Event& event, const ExecStarted& exec) {
  if (run.commands.size() >= kMostOpenCommands) return;
  run.commands[exec.exec_id] = {event.seq, event.at};
  emit(run, "exec.started",
       {{"pid", event.seq},
        {"sessionId", run.session},
        {"command", exec.command},
        {"startedAt", epoch_ms(event.at)}});
}

void CrabwalkFeed::show(Watched& run, const Event& /*event*/, const ExecOutput& exec) {
  const auto command = run.commands.find(exec.exec_id);
  if (command == run.commands.end()) return;
  emit(run, "exec.output",
       {{"pid", command->second.pid}, {"stream", exec.stream}, {"output", exec.output}});
}

void CrabwalkFeed::show(Watched& run, const Event& event, const ExecCompleted& exec) {
  if (const auto command = run.commands.extract(exec.exec_id)) {
    complete(run, command.mapped(), exec.exit_code, event.at);
  }
}

// Without an exit code, any status but a failure would be drawn as success.
void CrabwalkFeed::complete(const Watched& run, const Command& command,
                            std::optional<std::int64_t> exit_code, TimePoint at) {
  emit(run, "exec.completed",
       {{"pid", command.pid},
        {"exitCode", encode(exit_code)},
        {"durationMs", (at - command.started_at).count()},
        {"status", exit_code == 0 ? "completed" : "failed"}});
}

void CrabwalkFeed::emit_agent(const Watched& run, const char* stream, TimePoint at, Json data) {
  emit(run, "agent", {{"stream", stream}, {"ts", epoch_ms(at)}, {"data", std::move(data)}});
}

void CrabwalkFeed::emit(const Watched& run, const std::string& name, Json payload) {
  payload["runId"] = run.id.value;
  payload["sessionKey"] = run.session;
  payload["seq"] = ++last_frame_;
  frames_.push_back(dump_json(
      {{"type", "event"}, {"event", name}, {"seq", last_frame_}, {"payload", std::move(payload)}}));
}

}  // namespace spoke::hub
