#pragma once

#include "node/daemon/workspace.hpp"

namespace spoke::node {

// Who calls through this node: its owner, one of its agents, or one run of an agent.
struct LocalCaller {
  Workspace* workspace = nullptr;
  std::optional<ActingAs> as;  // Absent for the owner.

  // Null unless it is a run that is still going on.
  Execution* run() const;
  Result<LocalAgent> agent() const;
};

// Calls a method of the hub as the caller.
Async<Json> forward_call(LocalCaller caller, std::string method, Json params);

// "local.send"
Async<Json> send_by_outbox(const LocalCaller& caller, const SendParams& params);

}  // namespace spoke::node
