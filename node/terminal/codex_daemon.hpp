#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "node/providers/common/json_view.hpp"
#include "node/terminal/terminal.hpp"
#include "shared/base/lifetime.hpp"
#include "shared/net/websocket.hpp"

namespace spoke::node {

// A blocking client of the daemon that holds the sessions of every Codex terminal of one home.
// It subscribes to no session, so a session's approvals go only to its terminal.
//
// The daemon does not say who is attached to a session. But a terminal gives each session that it
// opens an MCP server of its own, on a port that identifies the terminal and closes with it. The
// session on screen is taken to be the one that it opened last.
class CodexDaemon {
 public:
  explicit CodexDaemon(Path home) : home_(std::move(home)) {}
  CodexDaemon(const CodexDaemon&) = delete;
  CodexDaemon& operator=(const CodexDaemon&) = delete;
  ~CodexDaemon() { disconnect(); }

  // Connects if need be. Without a daemon there are no screens.
  void refresh();

  // By each open terminal's port, as of the last `refresh`. While the daemon does not answer, a
  // terminal that is still open has a failure.
  const std::map<std::uint16_t, Result<Screen>>& screens() const { return screens_; }

  Result<Json> call(const char* method, const Json& params);

 private:
  struct Session {
    bool has_terminal = true;  // As far as is known.
    std::uint16_t port = 0;
    Path directory;
    std::int64_t opened = 0;   // Counts up. 0 if that was before we connected.
    std::int64_t used_at = 0;  // Orders those that were.

    // An agent can start a session in the background, which the person cannot do mid-turn.
    std::set<std::string> busy_at_start;
  };

  bool has_open_session() const;
  Result<> connect();
  void disconnect();
  void on_message(std::string_view text);
  void on_notification(JsonView method, JsonView params);
  Result<> find_screens();
  void identify(const std::string& id);
  bool is_in_background(const Session& session) const;

  Path home_;
  net::EventLoop loop_;
  std::shared_ptr<net::WebSocket> socket_;
  std::int64_t last_call_ = 0;
  std::int64_t last_opened_ = 0;
  std::optional<Json> reply_;
  std::map<std::string, Session> sessions_;
  std::set<std::string> busy_;
  std::map<std::uint16_t, Result<Screen>> screens_;
  Lifetime connection_;
};

std::unique_ptr<Terminal> codex_terminal(CodexDaemon& daemon, std::uint16_t port);

}  // namespace spoke::node
