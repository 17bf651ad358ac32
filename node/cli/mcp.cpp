#include <fmt/core.h>

#include <condition_variable>
#include <iostream>
#include <list>
#include <mutex>
#include <thread>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/daemon/visit.hpp"
#include "node/mcp/protocol.hpp"
#include "node/providers/evidence.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMostCalls = 32;
constexpr std::size_t kLongestClientName = 64;

// MCP on stdin and stdout. It finds the node anew for each call, so it outlives node restarts, and
// it answers the handshake itself, so a client starts even when there is no node.
class StdioServer {
 public:
  explicit StdioServer(Context context) : context_(std::move(context)) {}

  void serve() {
    // Claude Code ends its servers with a signal, which then interrupts the read.
    net::EventLoop loop;
    const net::StopSignal signal(loop);
    LineSplitter lines(mcp::kMostMessageBytes);
    // One byte at a time from the stream's buffer: a larger read would wait to be filled.
    for (char byte = 0; std::cin.get(byte);) {
      lines.feed({&byte, 1}, [this](std::string_view line, bool /*whole*/) { on_line(line); });
    }
    heartbeat_ = {};
    loop.poll();
    for (Call& call : calls_) {
      if (signal.raised()) call.thread.request_stop();
      call.thread.join();
    }
    if (agent_id_) std::ignore = visit({.leaving = true}, "", {});
  }

 private:
  struct Call {
    Json id;
    std::atomic<bool> done = false;
    std::jthread thread;
  };

  void on_line(std::string_view line) {
    if (trim(line).empty()) return;
    const mcp::Input input = mcp::handle_input(line, nullptr);
    const auto reply =
        std::make_shared<mcp::Reply>(input, [](int /*status*/, const std::optional<Json>& body) {
          if (body) write(*body);
        });
    for (const mcp::Step& step : input.steps) take(step, reply);
  }

  void take(const mcp::Step& step, const std::shared_ptr<mcp::Reply>& reply) {
    if (step.client) {
      const std::scoped_lock lock(mutex_);
      client_ = printable_line(cut_text(*step.client, kLongestClientName));
    }
    step.call ? start(*step.call, reply) : reply->add(step.response);
    if (step.handshake && !heartbeat_.joinable()) {
      heartbeat_ = std::jthread([this](const std::stop_token& stop) { beat(stop); });
    }
    for (Call& call : calls_) {
      if (step.cancelled && *step.cancelled == call.id) call.thread.request_stop();
    }
  }

  void start(const mcp::ToolCall& request, const std::shared_ptr<mcp::Reply>& reply) {
    calls_.remove_if([](const Call& call) { return call.done.load(); });
    if (calls_.size() >= kMostCalls) {
      return reply->add(mcp::tool_response(
          request, fail(Errc::rate_limited, "32 calls are already in progress")));
    }
    Call& call = calls_.emplace_back();
    call.id = request.id;
    call.thread = std::jthread([this, &call, request, reply](const std::stop_token& stop) {
      const auto result = visit({.tool = request.name, .arguments = request.arguments},
                                dump_json(request.meta), stop);
      reply->add(stop.stop_requested() ? std::nullopt
                                       : std::optional(mcp::tool_response(request, result)));
      call.done = true;
    });
  }

  void beat(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    for (bool first = true; !stop.stop_requested(); first = false) {
      const auto visited = visit({.handshake = first}, "", stop);
      if (first && !visited && !stop.stop_requested())
        note("spoke mcp: " + visited.error().message);
      std::condition_variable_any().wait_for(lock, stop, kVisitPeriod, [] { return false; });
    }
  }

  // Later heartbeats do not start the node: that would undo a `spoke stop` within seconds.
  Result<Json> visit(Visit visit, const std::string& meta, const std::stop_token& stop) try {
    const Context context = add_evidence(visit, meta);
    SPOKE_TRY(running, NodeClient::find(context));
    if (!running && !visit.tool && !visit.handshake) return Json();
    SPOKE_TRY(node, running ? *running : NodeClient::open(context));
    node.give_up_when([stop] { return stop.stop_requested(); });
    SPOKE_TRY(visited, node.call<Visited>("local.mcp", encode(visit)));
    const std::scoped_lock lock(mutex_);
    if (visited.agent_id) agent_id_ = visited.agent_id;
    context_.workspace = visited.workspace;
    return std::move(visited.result);
  } catch (const std::exception& error) {
    return fail(Errc::unavailable, error.what());
  }

  Context add_evidence(Visit& visit, const std::string& meta) {
    const std::scoped_lock lock(mutex_);
    const Environment environment = current_environment();
    const Path here = std::filesystem::current_path();
    const Evidence evidence{client_, environment, here, ancestor_pids(), meta};
    const auto caller = identify_caller(evidence);
    if (caller) visit.provider = caller->provider->name;
    if (caller) visit.session = caller->session;
    if (caller && caller->session) {
      directory_ = caller->directory;
      one_shot_ = is_one_shot(*caller, evidence);
    }
    visit.one_shot = one_shot_;
    visit.directory = directory_.value_or(here).string();
    visit.connection = connection_;
    visit.client = client_;
    visit.variables = variables_to_keep(environment);
    visit.agent_id = agent_id_;
    return context_;
  }

  // A client that has gone is noticed at the end of stdin.
  static void write(const Json& message) {
    std::fputs((dump_json(message) + "\n").c_str(), stdout);
    std::fflush(stdout);
  }

  std::mutex mutex_;  // For the six below it.
  Context context_;
  std::string client_;
  std::optional<Path> directory_;
  bool one_shot_ = false;
  std::optional<PrincipalId> agent_id_;
  std::string connection_ = new_id("mcp");
  std::list<Call> calls_;
  std::jthread heartbeat_;
};

Result<> print_access(const Context& context, const std::string& name) {
  SPOKE_TRY(node, NodeClient::open(context));
  const AgentChange agent{.name = name, .directory = std::filesystem::current_path().string()};
  SPOKE_TRY(access, node.call<McpAccess>("local.mcp.access", encode(agent)));
  return report(
      context, encode(access),
      fmt::format(
          "URL     {}\nHeader  Authorization: Bearer {}\n\nWhoever has this token acts as {}. "
          "It replaces any earlier one.",
          access.url, access.token, access.agent));
}

}  // namespace

void add_mcp_command(Command& program, const Context& context) {
  const auto http = std::make_shared<std::optional<std::string>>();
  program.add("mcp", "Serve Spoke's tools to a coding agent, on stdin and stdout")
      .group(kMachine)
      .option("--http", "AGENT", into(*http),
              "Instead, print a URL and a token that serve them as this agent")
      .examples("`spoke setup` has your agent CLIs start this by themselves.")
      .action([&context, http]() -> Result<> {
        if (*http) return print_access(context, **http);
        prepare_to_serve();
        StdioServer(context).serve();
        return {};
      });
}

}  // namespace spoke::node
