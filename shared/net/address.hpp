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
bool is_ip_address(const std::string& host);

// A network is written as 10.0.0.0/8 or fd00::/8.
bool is_network(const std::string& cidr);
bool is_in_network(const std::string& host, const std::string& cidr);

// Whether it is an IP address on the public internet.
bool is_public(const std::string& host);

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

// The same, but `path` is exactly what a request for it names, with any query.
Result<Url> parse_exact_url(std::string_view text);

// The Host header: without the port if that is the scheme's own.
std::string authority(const Url& url);

// Always http or https, and without user information, so that equal addresses give equal text.
std::string to_string(const Url& url);

struct Target {
  std::vector<std::string> segments;
  std::map<std::string, std::string> query;
};

std::optional<Target> parse_target(std::string_view text);

// From a body of the type application/x-www-form-urlencoded.
std::optional<std::string> form_field(std::string form, const std::string& name);

}  // namespace spoke::net
