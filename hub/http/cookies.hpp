#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/net/http.hpp"

namespace spoke::hub {

// A browser holds one credential for each workspace that it is signed in to, each in a cookie.
// Cookies know no ports, so their names tell apart the hubs on one host name.
class Cookies {
 public:
  explicit Cookies(const std::string& hub_fingerprint);

  // The Set-Cookie header. An empty token ends the cookie.
  std::string header(const net::HttpRequest& request, const std::string& workspace,
                     const std::string& token) const;

  // For the workspace that the query's `workspace` names; without one for `main`, or else for any.
  std::optional<std::string> token(const net::HttpRequest& request) const;

  // For every workspace.
  std::vector<std::string> tokens(const net::HttpRequest& request) const;

 private:
  std::optional<std::string> token_for(const net::HttpRequest& request,
                                       const std::string& workspace) const;

  std::string name_start_;
};

}  // namespace spoke::hub
