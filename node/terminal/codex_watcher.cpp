#include "node/terminal/codex_watcher.hpp"

#include "node/terminal/codex_daemon.hpp"
#include "node/terminal/stepping.hpp"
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
  keep_stepping(stop, alarm_, heartbeat, [&](TimePoint now, bool is_due) {
    daemon.refresh();
    for (const auto& [port, screen] : daemon.screens()) {
      auto& bridge = bridges[port];
      if (!bridge) bridge = std::make_shared<TerminalBridge>(codex_terminal(daemon, port));
    }
    Duration pause = kIdleStepPause;
    for (const auto& [port, bridge] : bridges) {
      if (bridge->step(now) || is_due) report_({port, bridge, sessions_beside(daemon, port)});
      pause = std::min(pause, bridge->next_pause());
    }
    std::erase_if(bridges,
                  [&](const auto& entry) { return !daemon.screens().contains(entry.first); });
    return pause;
  });
  // A node that stops has given up its turns, which this stops too.
  for (const auto& [port, bridge] : bridges) bridge->step(current_time());
} catch (const std::exception& error) {
  log::warn("Codex's terminals cannot be reached until the node restarts: {}", error.what());
}

}  // namespace spoke::node
