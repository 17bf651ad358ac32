#pragma once

#include <string>

#include "node/process/process.hpp"
#include "node/share/tunnel.hpp"

namespace spoke::node {

// If it is missing, the error says how to install it.
Result<Path> find_cloudflared(const TunnelOptions& options);

// How to run cloudflared so that none of the user's own settings for it apply. Writes its config.
Result<Launch> prepare_cloudflared(const TunnelOptions& options);

// "https://HOST", from a host name with or without that scheme.
Result<std::string> named_tunnel_url(const std::string& hostname);

}  // namespace spoke::node
