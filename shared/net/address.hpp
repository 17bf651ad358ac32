#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/error.hpp"

namespace spoke::net {

struct Endpoint {
  std::string host;  // An IPv6 address has no brackets here.
  std::uint16_t port = 0;
};

// "HOST:PORT" or "[IPV6]:PORT".
Result<Endpoint> parse_endpoint(std::string_view text);
std::string to_string(const Endpoint& endpoint);

bool is_loopback(const std::string& host);
bool is_wildcard(const std::string& host);
bool is_in_network(const std::string& host, const std::string& cidr);  // IPv4 only.

// The address by which its own machine reaches a listener.
Endpoint from_same_machine(Endpoint listener);

struct Url {
  bool secure = false;
  Endpoint endpoint;
  std::string path;  // Without a trailing slash.
  std::string user_info;
};

// Takes http, https, ws and wss.
Result<Url> parse_url(std::string_view text);

// The Host header: without the port if that is the scheme's own.
std::string authority(const Url& url);

// Always http or https, and without user information, so that equal addresses give equal text.
std::string to_string(const Url& url);

struct Target {
  std::vector<std::string> segments;
  std::map<std::string, std::string> query;
};

std::optional<Target> parse_target(std::string_view text);

}  // namespace spoke::net
