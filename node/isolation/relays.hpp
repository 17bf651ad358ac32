#pragma once

#include <memory>

#include "node/isolation/sandbox.hpp"
#include "shared/net/event_loop.hpp"

namespace spoke::node {

// A sandbox's only ways out: a socket to the node's local API and, if it is allowed any hosts, an
// HTTP proxy for those. Destroying this closes them and all their connections.
class Relays {
 public:
  // The sockets go into `directory`, which must not exist yet and is removed again.
  static Result<std::unique_ptr<Relays>> open(net::EventLoop& loop, const Path& directory,
                                              std::uint16_t node_port,
                                              const std::vector<std::string>& allowed_hosts);
  virtual ~Relays() = default;

  virtual Path node_socket() const = 0;
  virtual std::optional<Sandbox::Proxy> proxy() const = 0;
};

}  // namespace spoke::node
