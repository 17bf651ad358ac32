#pragma once

#include "node/daemon/workspace.hpp"

namespace spoke::node {

// Who calls the hub through this node: its owner, one of its agents, or one run of an agent.
struct LocalCaller {
  Workspace* workspace = nullptr;
  std::optional<ActingAs> as;
};

// Calls a hub method, or "local.send", which is `messages.send` by way of the outbox.
void forward_call(const LocalCaller& caller, const std::string& method, const Json& params,
                  const Link::Done& done);

}  // namespace spoke::node
