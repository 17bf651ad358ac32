#pragma once

#include <thread>

#include "node/terminal/alarm.hpp"
#include "node/terminal/bridge.hpp"

namespace spoke::node {

// A thread that finds the Codex terminals of one home, and steps a bridge into each. It is the
// node's, because Codex starts a session's MCP servers only when it needs one of their tools.
class CodexWatcher {
 public:
  // Called on that thread for each terminal: when its state changes, and every `heartbeat`.
  using Report = std::function<void(std::uint16_t port, const std::shared_ptr<TerminalBridge>&)>;

  CodexWatcher(const Path& home, Duration heartbeat, Report report);

  // Has it step and report at once.
  void ring() { alarm_.ring(); }

 private:
  void watch(const std::stop_token& stop, const Path& home, Duration heartbeat);

  Report report_;
  Alarm alarm_;
  std::jthread thread_;
};

}  // namespace spoke::node
