#pragma once

#include <thread>

#include "node/terminal/alarm.hpp"
#include "node/terminal/bridge.hpp"

namespace spoke::node {

// A thread that finds the Codex terminals of one home, and steps a bridge into each. It is the
// node's, because Codex starts a session's MCP servers only when it needs one of their tools.
class CodexWatcher {
 public:
  struct Sighting {
    std::uint16_t port = 0;
    std::shared_ptr<TerminalBridge> bridge;
    std::vector<std::string> other_sessions;  // On the screens of the other terminals.
  };

  // Called on that thread for each terminal: when its state changes, and every `heartbeat`.
  using Report = std::function<void(const Sighting&)>;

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
