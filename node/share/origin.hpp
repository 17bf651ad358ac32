#pragma once

#include <memory>
#include <string>

#include "shared/net/dial.hpp"
#include "shared/os/files.hpp"

namespace spoke::node {

struct OriginOptions {
  Path directory;                // Closed to other users, and this share's alone.
  bool is_named = false;         // Its address is then the same each time.
  std::int64_t connections = 0;  // The most at once. More are closed.
  std::function<void(net::OnDialled)> dial_hub;
};

// What a tunnel publishes: a socket that this process holds, and from which it relays each
// connection to the hub. So nothing that takes the hub's port can be reached through the tunnel.
class Origin {
 public:
  // A Unix socket in the directory, or on Windows a loopback port.
  static Result<std::unique_ptr<Origin>> open(net::EventLoop& loop, OriginOptions options);

  virtual ~Origin() = default;

  // As cloudflared spells it: unix:PATH, or a URL.
  virtual std::string service() const = 0;
};

}  // namespace spoke::node
