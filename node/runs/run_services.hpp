#pragma once

#include <string>

#include "node/isolation/shells.hpp"
#include "node/link/outbox.hpp"
#include "node/runs/change_sender.hpp"
#include "node/runs/journal.hpp"
#include "node/state/agents.hpp"

namespace spoke::node {

struct NodeSettings {
  Duration heartbeat = kDefaultHeartbeat;
  Duration silence_timeout = std::chrono::minutes(10);
  Duration run_timeout = std::chrono::hours(2);
  CheckoutLimits idle_checkouts;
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

// The parts of a Workspace that its runs use.
struct RunServices {
  const Machine& machine;
  PrincipalId owner;
  std::string owner_name;
  HubClient& hub;
  Outbox& outbox;
  AgentStore& agents;
  ChangeSender& changes;
  Journal journal;
  std::function<bool(const PrincipalId&)> is_connected;  // Over MCP.
};

}  // namespace spoke::node
