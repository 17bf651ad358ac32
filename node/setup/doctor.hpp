#pragma once

#include "node/daemon/local_protocol.hpp"
#include "node/state/home.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {

// A `note` is worth knowing, but is not known to be wrong.
BOOST_DEFINE_ENUM_CLASS(Health, ok, note, problem)

struct Check {
  std::string subject;  // "This machine", a workspace or a CLI.
  std::string topic;
  Health status = Health::ok;
  std::string message;
  std::optional<std::string> fix;  // Every problem has one.
};
BOOST_DESCRIBE_STRUCT(Check, (), (subject, topic, status, message, fix))

// Blocks while it asks each hub and runs each CLI. `node` is what the node says, if it is running.
std::vector<Check> examine(const Home& home, const Result<NodeStatus>& node,
                           const std::vector<ConnectedSession>& sessions,
                           const Environment& environment);

}  // namespace spoke::node
