#pragma once

#include <map>

#include "node/link/hub_client.hpp"
#include "node/mcp/session_call.hpp"
#include "node/terminal/open_terminals.hpp"

namespace spoke::node {

// Watches the runs that open sessions have asked for and not waited out, and wakes each session
// when its run has ended. A session that is not woken still has the answer in its inbox.
class WakeUps {
 public:
  WakeUps(HubClient& hub, OpenTerminals& terminals) : hub_(hub), terminals_(terminals) {}

  // Takes the result of each of a session's tool calls.
  void on_tool_result(const PrincipalId& agent, const SessionCall& call, const Json& result);

  // The session has had the run's end from a tool, and needs no wake-up for it.
  void on_seen(const RunId& run, const SessionCall& call);

 private:
  struct Asker {
    PrincipalId agent;
    std::string connection;
    std::string session;
  };

  Async<> watch(RunId run, Asker asker);

  HubClient& hub_;
  OpenTerminals& terminals_;
  std::map<RunId, std::string> watched_;  // With the connection that asked.
};

}  // namespace spoke::node
