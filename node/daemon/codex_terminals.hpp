#pragma once

#include <map>

#include "node/mcp/session_call.hpp"
#include "node/state/agent_settings.hpp"
#include "node/terminal/codex_watcher.hpp"
#include "shared/base/async.hpp"
#include "shared/base/lifetime.hpp"

namespace spoke::node {

class Workspace;

// Does for Codex's terminals what `spoke mcp` does for the others: it ties each to its agent, and
// passes deliveries to its bridge. It registers no agent.
class CodexTerminals {
 public:
  explicit CodexTerminals(Workspace& workspace) : workspace_(workspace) {}

  // Looks for terminals in the agent's Codex home from now on. Any other agent is passed over.
  void watch(const LocalAgent& agent);

  // If a call of `spoke mcp` comes from one of these terminals, makes it that terminal's own.
  bool take_over(SessionCall& call) const;

 private:
  struct Tied {
    PrincipalId agent;
    std::optional<std::string> session;
    std::shared_ptr<TerminalBridge> bridge;
  };

  void on_report(const Path& home, const CodexWatcher::Sighting& sighting);
  void untie(const std::string& connection);
  Async<> deliver(Path home, std::string connection, std::shared_ptr<TerminalBridge> bridge);

  Workspace& workspace_;
  std::map<std::string, Tied> tied_;  // By connection.
  std::map<Path, CodexWatcher> watchers_;
  Lifetime lifetime_;
};

}  // namespace spoke::node
