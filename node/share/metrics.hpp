#pragma once

#include <optional>
#include <string>

#include "shared/net/address.hpp"

// Questions for cloudflared's metrics server. Each blocks, for a second at most.
namespace spoke::node {

// Whether it holds a connection to Cloudflare's edge.
bool is_ready(const net::Endpoint& metrics);

// The service that it sends this host's requests to; nothing if it does not answer.
std::optional<std::string> ask_route(const net::Endpoint& metrics, std::string_view host);

// Empty if it answers but has no quick tunnel; nothing if it does not answer.
std::optional<std::string> ask_quick_tunnel_url(const net::Endpoint& metrics);

}  // namespace spoke::node
