#include "node/mcp/stdio_server.hpp"

#include <iostream>
#include <list>
#include <thread>

#include "node/mcp/protocol.hpp"
#include "shared/base/text.hpp"
#include "shared/net/event_loop.hpp"

namespace spoke::node::mcp {
namespace {

constexpr std::size_t kMostCalls = 32;

class StdioServer {
 public:
  StdioServer(NodeCalls node, Path spoke_home) : session_(std::move(node), std::move(spoke_home)) {}

  void serve() {
    // Claude Code ends its servers with a signal, which then interrupts the read.
    net::EventLoop loop;
    const net::StopSignal signal(loop);
    LineSplitter lines(kMostMessageBytes);
    // One byte at a time from the stream's buffer: a larger read would wait to be filled.
    for (char byte = 0; std::cin.get(byte);) {
      lines.feed({&byte, 1}, [this](std::string_view line, bool /*whole*/) { on_line(line); });
    }
    session_.stop();
    loop.poll();
    for (Call& call : calls_) {
      if (signal.raised()) call.thread.request_stop();
      call.thread.join();
    }
    session_.leave();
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
    if (step.client) session_.set_client(*step.client);
    step.call ? start(*step.call, reply) : reply->add(step.response);
    if (step.handshake) session_.start();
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
      const auto result =
          session_.call_tool(request.name, request.arguments, dump_json(request.meta), stop);
      reply->add(stop.stop_requested() ? std::nullopt
                                       : std::optional(tool_response(request, result)));
      call.done = true;
    });
  }

  // A client that has gone is noticed at the end of stdin.
  static void write(const Json& message) {
    std::fputs((dump_json(message) + "\n").c_str(), stdout);
    std::fflush(stdout);
  }

  SessionReporter session_;
  std::list<Call> calls_;
};

}  // namespace

void serve_stdio(NodeCalls node, const Path& spoke_home) {
  StdioServer(std::move(node), spoke_home).serve();
}

}  // namespace spoke::node::mcp
