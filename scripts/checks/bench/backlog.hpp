#pragma once

#include "scripts/checks/bench/spoke.hpp"
#include "shared/testing/team.hpp"

namespace spoke::bench {

// A hub in which work piles up. The admin asks, and a played node has three agents: `builder`
// answers, `stuck` never starts a run, and `asking` waits for its owner's approval.
struct Backlog {
  Backlog(std::size_t senders, std::size_t channels);

  // Adds so many each of finished runs, queued runs, pending approvals, replies in one thread,
  // tasks for an agent and tasks for someone else.
  void add(std::size_t count);

  // The id of the run that it starts.
  std::string ask(const std::string& text);

  Spoke spoke;
  testing::Api owner = spoke.hub().join_as_node("owner");
  testing::WsClient admin{spoke.admin()};
  testing::WsClient node{owner};
  Json thread;
};

}  // namespace spoke::bench
