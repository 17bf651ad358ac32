#include "node/mcp/stdio_server.hpp"

#include <iostream>
#include <list>
#include <mutex>
#include <thread>

#include "node/mcp/protocol.hpp"
#include "node/providers/common/json_view.hpp"
#include "node/providers/evidence.hpp"
#include "node/state/agent_settings.hpp"
#include "node/terminal/alarm.hpp"
#include "node/terminal/bridge.hpp"
#include "shared/base/codec.hpp"
#include "shared/base/text.hpp"
#include "shared/os/terminal.hpp"

namespace spoke::node::mcp {
namespace {

constexpr std::size_t kMostCalls = 32;
constexpr std::size_t kLongestClientName = 64;

std::optional<RunId> ended_run_in(const Json& result) {
  const JsonView run = JsonView(result)["run"];
  const auto status = decode_reply<RunStatus>(run["status"].json());
  if (!status || !is_final(*status)) return std::nullopt;
  return RunId{run["id"].text()};
}

class StdioServer {
 public:
  StdioServer(NodeCalls node, Path spoke_home)
      : node_(std::move(node)), spoke_home_(std::move(spoke_home)) {}

  void serve() {
    // Claude Code ends its servers with a signal, which then interrupts the read.
    net::EventLoop loop;
    const net::StopSignal signal(loop);
    LineSplitter lines(kMostMessageBytes);
    // One byte at a time from the stream's buffer: a larger read would wait to be filled.
    for (char byte = 0; std::cin.get(byte);) {
      lines.feed({&byte, 1}, [this](std::string_view line, bool /*whole*/) { on_line(line); });
    }
    listener_.request_stop();
    heartbeat_ = {};
    loop.poll();
    for (Call& call : calls_) {
      if (signal.raised()) call.thread.request_stop();
      call.thread.join();
    }
    if (agent_id_) std::ignore = send({.leaving = true}, "", {});
  }

 private:
  struct Call {
    Json id;
    std::atomic<bool> done = false;
    std::jthread thread;
  };

  void on_line(std::string_view line) {
    if (trim(line).empty()) return;
    const Input input = handle_input(line, nullptr);
    const auto reply =
        std::make_shared<Reply>(input, [](int /*status*/, const std::optional<Json>& body) {
          if (body) write(*body);
        });
    for (const Step& step : input.steps) take(step, reply);
  }

  void take(const Step& step, const std::shared_ptr<Reply>& reply) {
    if (step.client) {
      const std::scoped_lock lock(mutex_);
      client_ = printable_line(cut_text(*step.client, kLongestClientName));
    }
    step.call ? start(*step.call, reply) : reply->add(step.response);
    if (step.handshake && !heartbeat_.joinable()) {
      open_bridge();
      heartbeat_ = std::jthread([this](const std::stop_token& stop) { beat(stop); });
    }
    for (Call& call : calls_) {
      if (step.cancelled && *step.cancelled == call.id) call.thread.request_stop();
    }
  }

  void start(const ToolCall& request, const std::shared_ptr<Reply>& reply) {
    calls_.remove_if([](const Call& call) { return call.done.load(); });
    if (calls_.size() >= kMostCalls) {
      return reply->add(
          tool_response(request, fail(Errc::rate_limited, "32 calls are already in progress")));
    }
    Call& call = calls_.emplace_back();
    call.id = request.id;
    call.thread = std::jthread([this, &call, request, reply](const std::stop_token& stop) {
      const std::string meta = dump_json(request.meta);
      const auto result = send({.tool = request.name, .arguments = request.arguments}, meta, stop);
      const auto ended = result ? ended_run_in(*result) : std::nullopt;
      if (ended && !stop.stop_requested()) std::ignore = send({.seen = ended}, meta, stop);
      reply->add(stop.stop_requested() ? std::nullopt
                                       : std::optional(tool_response(request, result)));
      call.done = true;
    });
  }

  void open_bridge() {
    const std::scoped_lock lock(mutex_);
    std::error_code gone;
    const Path here = std::filesystem::current_path(gone);
    auto terminal =
        find_terminal({client_, current_environment(), here, ancestor_pids()}, spoke_home_);
    if (!terminal) return;
    bridge_ = std::make_unique<TerminalBridge>(std::move(terminal));
    listener_ = std::jthread([this](const std::stop_token& stop) { listen(stop); });
  }

  void beat(const std::stop_token& stop) {
    TimePoint last_sent;
    for (bool first = true, is_due = true; !stop.stop_requested(); first = false) {
      const TimePoint now = current_time();
      if (bridge_ && bridge_->step(now)) is_due = true;
      if (is_due || !bridge_ || std::chrono::abs(now - last_sent) >= kSessionHeartbeat) {
        last_sent = now;
        const auto sent = send({.handshake = first}, "", stop);
        if (first && !sent && !stop.stop_requested()) note("spoke mcp: " + sent.error().message);
      }
      Duration pause = kSessionHeartbeat;
      if (bridge_) pause = bridge_->has_work() ? kWorkingStepPause : kIdleStepPause;
      is_due = beat_alarm_.wait(stop, pause);
    }
  }

  // Hands the node's deliveries to the bridge, whenever a heartbeat has shown that this is an
  // agent.
  void listen(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (listen_alarm_.wait(stop, kSessionHeartbeat)) listen_until_refused(stop);
    }
  }

  void listen_until_refused(const std::stop_token& stop) {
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

  Result<NextDelivery> next_delivery(const std::optional<RunId>& known,
                                     const std::stop_token& stop) try {
    std::unique_lock lock(mutex_);
    const auto workspace = workspace_;
    lock.unlock();
    return node_.next_delivery({connection_, known}, workspace, stop);
  } catch (const std::exception& error) {
    return fail(Errc::unavailable, error.what());
  }

  Result<Json> send(SessionCall call, const std::string& meta, const std::stop_token& stop) try {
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
  std::optional<std::string> add_evidence(SessionCall& call, const std::string& meta) {
    const std::scoped_lock lock(mutex_);
    const Environment environment = current_environment();
    const Path here = std::filesystem::current_path();
    const Evidence evidence{client_, environment, here, ancestor_pids(), meta};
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

  void add_terminal(SessionCall& call) const {
    const TerminalState state = bridge_->state();
    if (!call.session) call.session = state.session;
    if (!state.problem) call.one_shot = false;
    if (call.tool || call.seen) {
      call.woken_by = bridge_->cause_of_turn();
    } else {
      call.terminal = state;
    }
  }

  // A client that has gone is noticed at the end of stdin.
  static void write(const Json& message) {
    std::fputs((dump_json(message) + "\n").c_str(), stdout);
    std::fflush(stdout);
  }

  NodeCalls node_;
  Path spoke_home_;
  Alarm beat_alarm_;
  Alarm listen_alarm_;
  std::mutex mutex_;  // Guards the seven members below it.
  std::optional<std::string> workspace_;
  std::string client_;
  std::optional<Path> directory_;
  bool one_shot_ = false;
  std::optional<PrincipalId> agent_id_;
  std::string connection_ = new_id("mcp");
  std::unique_ptr<TerminalBridge> bridge_;  // Set before the two threads that use it start.
  std::list<Call> calls_;
  std::jthread listener_;
  std::jthread heartbeat_;
};

}  // namespace

void serve_stdio(NodeCalls node, const Path& spoke_home) {
  StdioServer(std::move(node), spoke_home).serve();
}

}  // namespace spoke::node::mcp
