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

  // What the node says of the caller in each statement that it signs for them.
  Statement speaker() const;
};

// Calls a method of the hub as the caller.
Async<Json> forward_call(LocalCaller caller, std::string method, Json params);

// With the caller's signature. `addressee` is the agent as the caller named it, if `channel` has
// the id that the hub gave for that name.
SendParams signed_by(const LocalCaller& caller, SendParams params,
                     const std::optional<std::string>& addressee);

// "local.send"
Async<Json> send_by_outbox(const LocalCaller& caller, const LocalSendParams& params);

}  // namespace spoke::node
