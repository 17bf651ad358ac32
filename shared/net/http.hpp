#pragma once

#include <map>
#include <optional>
#include <string>

#include "shared/net/address.hpp"

namespace spoke::net {

// Names are lower case.
using Headers = std::map<std::string, std::string>;

struct HttpRequest {
  std::string method;
  Target target;
  Headers headers;
  bool secure = false;  // It came to a TLS listener.

  // Empty when absent.
  std::string header(const std::string& name) const;
  std::optional<std::string> bearer_token() const;
  std::optional<std::string> cookie(const std::string& name) const;
};

struct HttpResponse {
  int status = 200;
  Headers headers;
  std::string body;
};

}  // namespace spoke::net
