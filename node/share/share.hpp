#pragma once

#include "node/share/local_hub.hpp"
#include "node/share/supervisor.hpp"

// The steps of `spoke share`: find or start the hub, ask the owner, then supervise a tunnel to it.
namespace spoke::node {

struct ShareOptions {
  TunnelOptions tunnel;
  LocalHubOptions hub;
  std::optional<std::string> workspace;
  std::optional<std::string> token_file;
  std::optional<std::string> hostname;
  std::string beacon;                  // An ntfy server. Empty if there is none.
  std::optional<net::Endpoint> watch;  // The metrics address of a cloudflared that we do not run.
  std::optional<Duration> duration;
  bool check = false;
  bool yes = false;
  bool no_invite = false;
  bool detach = false;
  std::function<void(const std::string& url)> print_url;

  // Watching opens nothing: whoever starts that cloudflared asks first, with --check.
  bool needs_consent() const { return !watch || check; }
};

// Returns when sharing has ended or, with `detach`, once the URL is known.
Result<> share(const Home& home, const ShareOptions& options);

// Tells the home's running share to stop, and waits until it has.
Result<> stop_share(const Home& home);

void warn_if_moved(const ShareState& state);

}  // namespace spoke::node
