#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "node/share/recovery.hpp"
#include "shared/net/address.hpp"
#include "shared/net/event_loop.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {

// Its route is set in Cloudflare's dashboard. The tunnel fails unless that leads to the origin.
struct NamedTunnel {
  Path token_file;
  std::string hostname;
};

struct TunnelOptions {
  std::string cloudflared = "cloudflared";  // A path, or a name on PATH.
  std::string origin;                       // As Origin::service gives it.
  Path directory;                           // Made, and closed to other users, if need be.
  std::optional<NamedTunnel> named;
  TunnelTimings timings;
  Environment environment = current_environment();  // cloudflared gets only a few of these.
};

struct WatchOptions {
  net::Endpoint metrics;
  std::optional<std::string> hostname;  // Of a named tunnel, which cannot tell its own.
  TunnelTimings timings;
};

// A Cloudflare tunnel. Destroying it ends any cloudflared that it started, without waiting.
class Tunnel {
 public:
  // All are required and are called from the loop. They may call `stop` but not destroy the Tunnel.
  struct Handlers {
    // The tunnel carries traffic. Called again after each recovery, usually with a new URL.
    std::function<void(const std::string& url)> on_up;
    // The tunnel is down or not yet up, and is being retried. `retry_after_ms` is the pause before
    // the next launch, if there will be one.
    std::function<void(const Error& why)> on_down;
    // It has given up, and its cloudflared is gone. No `on_down` announces this.
    std::function<void(const Error& error)> on_failed;
    // Once, after `stop`, when its cloudflared is gone.
    std::function<void()> on_stopped;
  };

  // Runs cloudflared, and runs it again whenever the tunnel dies.
  static Result<std::unique_ptr<Tunnel>> start(net::EventLoop& loop, const TunnelOptions& options,
                                               Handlers handlers);

  // Only reports on a cloudflared that something else runs. Once up, it never gives up.
  static Result<std::unique_ptr<Tunnel>> watch(net::EventLoop& loop, const WatchOptions& options,
                                               Handlers handlers);

  virtual ~Tunnel() = default;

  // From here on only `on_stopped` is called. Harmless to repeat, and after `on_failed`.
  virtual void stop() = 0;
};

}  // namespace spoke::node
