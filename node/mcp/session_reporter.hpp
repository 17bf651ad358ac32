#pragma once

#include <functional>
#include <thread>

#include "node/mcp/session_call.hpp"
#include "node/terminal/alarm.hpp"
#include "node/terminal/bridge.hpp"
#include "shared/os/files.hpp"

namespace spoke::node::mcp {

// Both block until the node has answered, and are called from several threads at once.
struct NodeCalls {
  using Workspace = std::optional<std::string>;

  // The result is empty if no node runs and the call is not worth starting one for.
  std::function<Result<std::optional<SessionReply>>(const SessionCall&, const Workspace&,
                                                    const std::stop_token&)>
      session;

  // It never starts a node.
  std::function<Result<NextDelivery>(const NextDeliveryParams&, const Workspace&,
                                     const std::stop_token&)>
      next_delivery;
};

// Speaks to the node for the session that started this `spoke mcp`. It adds evidence of the session
// to each call, sends heartbeats, and passes the node's deliveries to the session's terminal.
class SessionReporter {
 public:
  SessionReporter(NodeCalls node, Path spoke_home)
      : node_(std::move(node)), spoke_home_(std::move(spoke_home)) {}

  void set_client(std::string_view name);

  // These two are about the heartbeats and the deliveries. A second `start` does nothing.
  void start();
  void stop();

  // Blocks, and may be called from several threads. `meta` is the `_meta` of the client's request.
  Result<Json> call_tool(const std::string& tool, const Json& arguments, const std::string& meta,
                         const std::stop_token& stop);

  // Tells the node that the session has ended. Call it last.
  void leave();

 private:
  void open_bridge();
  void beat(const std::stop_token& stop);
  void listen(const std::stop_token& stop);
  void listen_until_refused(const std::stop_token& stop);
  Result<NextDelivery> next_delivery(const std::optional<RunId>& known,
                                     const std::stop_token& stop);
  Result<Json> send(SessionCall call, const std::string& meta, const std::stop_token& stop);
  std::optional<std::string> add_evidence(SessionCall& call, const std::string& meta);
  void add_terminal(SessionCall& call) const;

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
  std::jthread listener_;
  std::jthread heartbeat_;
};

}  // namespace spoke::node::mcp
