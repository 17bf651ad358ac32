#pragma once

#include <string>

#include "node/isolation/shells.hpp"
#include "node/link/outbox.hpp"
#include "node/providers/provider.hpp"
#include "node/runs/change_sender.hpp"
#include "node/runs/journal.hpp"
#include "node/runs/warm_processes.hpp"
#include "node/state/agents.hpp"
#include "node/trust/verifier.hpp"

namespace spoke::node {

// A person is asked at most this often for one decision, if their signature does not count.
inline constexpr int kMostTimesAsked = 4;

struct NodeSettings {
  Duration heartbeat = kDefaultHeartbeat;
  Duration silence_timeout = std::chrono::minutes(10);
  Duration run_timeout = std::chrono::hours(2);
  CheckoutLimits idle_checkouts;
  WarmLimits warm;
};

// What all of a node's workspaces share.
struct Machine {
  net::EventLoop& loop;
  const Home& home;
  sql::Database& db;
  NodeSettings settings;
  Checkouts& checkouts;
  SandboxCheck& sandbox;
  std::string local_url;  // Of the node's local API.
  std::string local_fingerprint;
};

// The way into the sessions that the owner has open in terminals. A run that takes it is "live".
struct TerminalAccess {
  // The id of the agent's open session, if the run's request can be put there.
  std::function<std::optional<std::string>(const Run&)> session_for;

  // In place of a provider's `start`. The turn reports only events and its outcome.
  std::function<StartedTurn(const Run&, const std::string& prompt, TurnObserver&)> start;
};

// The parts of a Workspace that its runs use.
struct RunServices {
  const Machine& machine;
  PrincipalId owner;
  std::string owner_name;
  HubClient& hub;
  Outbox& outbox;
  AgentStore& agents;
  ChangeSender& changes;
  Devices& devices;
  Receipts& receipts;
  const Verifier& verifier;
  Journal journal;
  std::function<bool(const PrincipalId&)> is_connected;  // Over MCP.
  TerminalAccess terminals;
};

}  // namespace spoke::node
