#include "node/terminal/codex_watcher.hpp"

#include "node/terminal/codex_daemon.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

std::vector<std::string> sessions_beside(const CodexDaemon& daemon, std::uint16_t port) {
  std::vector<std::string> sessions;
  for (const auto& [other, screen] : daemon.screens()) {
    if (other != port && screen && screen->session) sessions.push_back(*screen->session);
  }
  return sessions;
}

}  // namespace

CodexWatcher::CodexWatcher(const Path& home, Duration heartbeat, Report report)
    : report_(std::move(report)), thread_([this, home, heartbeat](const std::stop_token& stop) {
        watch(stop, home, heartbeat);
      }) {}

void CodexWatcher::watch(const std::stop_token& stop, const Path& home, Duration heartbeat) try {
  CodexDaemon daemon(home);
  std::map<std::uint16_t, std::shared_ptr<TerminalBridge>> bridges;
  TimePoint reported;
  for (bool has_rung = false; !stop.stop_requested();) {
    daemon.refresh();
    for (const auto& [port, screen] : daemon.screens()) {
      auto& bridge = bridges[port];
      if (!bridge) bridge = std::make_shared<TerminalBridge>(codex_terminal(daemon, port));
    }
    const TimePoint now = current_time();
    const bool is_due = has_rung || std::chrono::abs(now - reported) >= heartbeat;
    if (is_due) reported = now;
    bool has_work = false;
    for (const auto& [port, bridge] : bridges) {
      if (bridge->step(now) || is_due) report_({port, bridge, sessions_beside(daemon, port)});
      has_work = has_work || bridge->has_work();
    }
    std::erase_if(bridges,
                  [&](const auto& entry) { return !daemon.screens().contains(entry.first); });
    has_rung = alarm_.wait(stop, has_work ? kWorkingStepPause : kIdleStepPause);
  }
  // A node that stops has given up its turns, which this stops too.
  for (const auto& [port, bridge] : bridges) bridge->step(current_time());
} catch (const std::exception& error) {
  log::warn("Codex's terminals cannot be reached until the node restarts: {}", error.what());
}

}  // namespace spoke::node
