#pragma once

#include "shared/api/method.hpp"
#include "shared/api/run_events.hpp"

// What a node and the bridge into a terminal say to each other. Each side repeats its whole state,
// so a call that is lost or made twice does no harm.
namespace spoke::node {

// One prompt for a terminal.
struct Delivery {
  RunId run_id;  // The run that it is the request of, or whose end it announces.
  std::string prompt;
  bool is_wake_up = false;
};
BOOST_DESCRIBE_STRUCT(Delivery, (), (run_id, prompt, is_wake_up))

struct TurnEnd {
  Outcome outcome;
  std::string answer;  // The agent's last message, if the turn completed.
};
BOOST_DESCRIBE_STRUCT(TurnEnd, (), (outcome, answer))

struct EndedDelivery : TurnEnd {
  RunId run_id;
};
BOOST_DESCRIBE_STRUCT(EndedDelivery, (TurnEnd), (run_id))

// A part of each heartbeat.
struct TerminalState {
  std::optional<std::string> session;  // The one on screen.
  std::optional<Error> problem;        // Why there is no way in.
  std::optional<EndedDelivery> ended;
  std::optional<RunId> woken_for;  // The run of the last wake-up that went into the terminal.
};
BOOST_DESCRIBE_STRUCT(TerminalState, (), (session, problem, ended, woken_for))

struct NextDeliveryParams {
  std::string connection;
  std::optional<RunId> known;  // Of the delivery in the last reply.
};
BOOST_DESCRIBE_STRUCT(NextDeliveryParams, (), (connection, known))

struct NextDelivery {
  std::optional<Delivery> delivery;
};
BOOST_DESCRIBE_STRUCT(NextDelivery, (), (delivery))

struct ConnectedSession {
  PrincipalId agent_id;
  std::string session;           // Empty if it is not known.
  std::optional<Error> problem;  // Why there is no way into its terminal.
};
BOOST_DESCRIBE_STRUCT(ConnectedSession, (), (agent_id, session, problem))

struct ConnectedSessions {
  std::vector<ConnectedSession> sessions;
};
BOOST_DESCRIBE_STRUCT(ConnectedSessions, (), (sessions))

namespace local {

// What the terminal should be working on. It waits a while for that to differ from `known`.
inline constexpr api::Read<NextDeliveryParams, NextDelivery> kNextDelivery{"local.terminal.next"};

// Those of every workspace.
inline constexpr api::Read<Nothing, ConnectedSessions> kSessions{"local.sessions"};

}  // namespace local
}  // namespace spoke::node
