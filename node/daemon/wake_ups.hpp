#pragma once

#include <set>

#include "node/link/hub_client.hpp"
#include "node/mcp/session_call.hpp"
#include "node/terminal/open_terminals.hpp"
#include "shared/api/messages.hpp"

namespace spoke::node {

// Wakes each open session once when a run that it has asked for, and not waited out, has ended. A
// session that is not woken still has the answer in its inbox.
//
// What is owed is on disk until the terminal reports that it has had it. Each report of a terminal
// takes up what is owed to its session, so it does not matter which side has been away.
class WakeUps {
 public:
  struct Asker {
    PrincipalId agent_id;
    std::string session;
  };

  WakeUps(sql::Database& db, NodeId node, HubClient& hub, OpenTerminals& terminals)
      : db_(db), node_(std::move(node)), hub_(hub), terminals_(terminals) {}

  // Call before a session's request goes into the outbox. Gives it an idempotency key.
  void expect(const Asker& asker, SendParams& request);

  // Takes the hub's answer to each message of the outbox.
  void on_answered(const Request& request, const Result<Json>& answer);

  // Call after the same report has been given to the OpenTerminals.
  void on_report(const PrincipalId& agent, const TerminalState& state);

  // The session has had the run's end from a tool, and needs no wake-up for it.
  void on_seen(const RunId& run, const SessionCall& call);

 private:
  void watch_runs_of(const Asker& asker);
  Async<> watch(RunId run, Asker asker);
  bool is_owed(const RunId& run, const Asker& asker) const;

  // The connection of the terminal that can have the wake-up now, if it is still owed.
  std::optional<std::string> where_due(const RunId& run, const Asker& asker) const;
  void forget(const RunId& run, const Asker& asker);

  sql::Database& db_;
  NodeId node_;
  HubClient& hub_;
  OpenTerminals& terminals_;
  std::set<RunId> watched_;
};
BOOST_DESCRIBE_STRUCT(WakeUps::Asker, (), (agent_id, session))

}  // namespace spoke::node
