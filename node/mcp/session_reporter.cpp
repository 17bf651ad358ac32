#include "node/mcp/session_reporter.hpp"

#include "node/providers/common/json_view.hpp"
#include "node/providers/evidence.hpp"
#include "node/state/agent_settings.hpp"
#include "node/terminal/stepping.hpp"
#include "shared/base/codec.hpp"
#include "shared/base/text.hpp"
#include "shared/os/terminal.hpp"

namespace spoke::node::mcp {
namespace {

constexpr std::size_t kLongestClientName = 64;

std::optional<RunId> ended_run_in(const Json& result) {
  const JsonView run = JsonView(result)["run"];
  const auto status = decode_reply<RunStatus>(run["status"].json());
  if (!status || !is_final(*status)) return std::nullopt;
  return RunId{run["id"].text()};
}

}  // namespace

void SessionReporter::set_client(std::string_view name) {
  const std::scoped_lock lock(mutex_);
  client_ = printable_line(cut_text(name, kLongestClientName));
}

void SessionReporter::start() {
  if (heartbeat_.joinable()) return;
  open_bridge();
  heartbeat_ = std::jthread([this](const std::stop_token& stop) { beat(stop); });
}

void SessionReporter::stop() {
  listener_.request_stop();
  heartbeat_ = {};
}

Result<Json> SessionReporter::call_tool(const std::string& tool, const Json& arguments,
                                        const std::string& meta, const std::stop_token& stop) {
  auto result = send({.tool = tool, .arguments = arguments}, meta, stop);
  const auto ended = result ? ended_run_in(*result) : std::nullopt;
  if (ended && !stop.stop_requested()) std::ignore = send({.seen = ended}, meta, stop);
  return result;
}

void SessionReporter::leave() {
  if (agent_id_) std::ignore = send({.leaving = true}, "", {});
}

void SessionReporter::open_bridge() {
  const std::scoped_lock lock(mutex_);
  std::error_code gone;
  const Path here = std::filesystem::current_path(gone);
  auto terminal =
      find_terminal({client_, current_environment(), here, ancestor_pids()}, spoke_home_);
  if (!terminal) return;
  bridge_ = std::make_unique<TerminalBridge>(std::move(terminal));
  listener_ = std::jthread([this](const std::stop_token& stop) { listen(stop); });
}

void SessionReporter::beat(const std::stop_token& stop) {
  bool is_first = true;
  keep_stepping(stop, beat_alarm_, kSessionHeartbeat, [&](TimePoint now, bool is_due) {
    if (!bridge_ || bridge_->step(now) || is_due) {
      const auto sent = send({.handshake = is_first}, "", stop);
      if (is_first && !sent && !stop.stop_requested()) note("spoke mcp: " + sent.error().message);
      is_first = false;
    }
    return bridge_ ? bridge_->next_pause() : kSessionHeartbeat;
  });
}

// Hands the node's deliveries to the bridge, whenever a heartbeat has shown that this is an agent.
void SessionReporter::listen(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    if (listen_alarm_.wait(stop, kSessionHeartbeat)) listen_until_refused(stop);
  }
}

void SessionReporter::listen_until_refused(const std::stop_token& stop) {
  for (std::optional<RunId> known; !stop.stop_requested();) {
    const auto next = next_delivery(known, stop);
    if (!next && is_passing(next.error())) {
      bridge_->hold_back();
      known = RunId{"unknown"};  // No delivery has this id, so the node answers at once.
      listen_alarm_.wait(stop, kIdleStepPause);
      continue;
    }
    // A node that has restarted refuses, and hears of the terminal again with the next heartbeat.
    const auto delivery = next ? next->delivery : std::nullopt;
    known = delivery ? std::optional(delivery->run_id) : std::nullopt;
    bridge_->want(delivery);
    beat_alarm_.ring();
    if (next) continue;
    Alarm().wait(stop, kIdleStepPause);  // So that refusals cannot come in a tight loop.
    return;
  }
}

Result<NextDelivery> SessionReporter::next_delivery(const std::optional<RunId>& known,
                                                    const std::stop_token& stop) try {
  std::unique_lock lock(mutex_);
  const auto workspace = workspace_;
  lock.unlock();
  return node_.next_delivery({connection_, known}, workspace, stop);
} catch (const std::exception& error) {
  return fail(Errc::unavailable, error.what());
}

Result<Json> SessionReporter::send(SessionCall call, const std::string& meta,
                                   const std::stop_token& stop) try {
  const auto workspace = add_evidence(call, meta);
  SPOKE_TRY(reply, node_.session(call, workspace, stop));
  if (!reply) return Json();
  const std::scoped_lock lock(mutex_);
  if (reply->agent_id && reply->agent_id != agent_id_ && call.tool && bridge_) beat_alarm_.ring();
  if (reply->agent_id && call.terminal && !call.terminal->problem) listen_alarm_.ring();
  if (reply->agent_id || reply->released) agent_id_ = reply->agent_id;
  workspace_ = reply->workspace;
  return std::move(reply->result);
} catch (const std::exception& error) {
  return fail(Errc::unavailable, error.what());
}

// Returns the workspace that the session is in, once that is known.
std::optional<std::string> SessionReporter::add_evidence(SessionCall& call,
                                                         const std::string& meta) {
  const std::scoped_lock lock(mutex_);
  const Environment environment = current_environment();
  const Path here = std::filesystem::current_path();
  const CallerEvidence evidence{client_, environment, here, ancestor_pids(), meta};
  const auto caller = identify_caller(evidence);
  if (caller) call.provider = caller->provider->name;
  if (caller) call.session = caller->session;
  if (caller && caller->session) {
    directory_ = caller->directory;
    one_shot_ = is_one_shot(*caller, evidence);
  }
  call.one_shot = one_shot_;
  if (bridge_) add_terminal(call);
  call.directory = directory_.value_or(here).string();
  call.connection = connection_;
  call.client = client_;
  call.variables = variables_to_keep(environment);
  call.agent_id = agent_id_;
  return workspace_;
}

void SessionReporter::add_terminal(SessionCall& call) const {
  const TerminalState state = bridge_->state();
  if (!call.session) call.session = state.session;
  if (!state.problem) call.one_shot = false;
  if (call.tool) {
    call.woken_by = bridge_->cause_of_turn();
  } else if (!call.seen) {
    call.terminal = state;
  }
}

}  // namespace spoke::node::mcp
