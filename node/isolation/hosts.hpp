#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/net/address.hpp"

// The hosts that a sandbox may reach. A pattern is a name or an address, or `*.` and a name for
// all that is under that name. Every port of such a host is open.
namespace spoke::node {

// In lower case.
Result<std::string> parse_host_pattern(std::string_view text);

bool is_allowed_host(const std::vector<std::string>& patterns, std::string_view host);

// What a client asks of a proxy.
struct ProxyRequest {
  net::Endpoint target;
  bool is_tunnel = false;  // CONNECT.
  std::string forward;     // Otherwise, the head to send on.
};

// `head` ends with its blank line.
Result<ProxyRequest> parse_proxy_request(std::string_view head);

}  // namespace spoke::node
