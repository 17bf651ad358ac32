#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/net/http.hpp"

namespace spoke::hub {

// A browser holds one credential for each workspace that it is signed in to, each in a cookie.
//
// A browser sends a host's cookies to all of its ports, which has two consequences. A cookie's name
// has to tell apart the hubs on one host. And its value has to be useless to another program there,
// so it is encrypted with the request's `pageKey`, which the page keeps in localStorage: that is
// separate for each port. A client that sends no `pageKey` gets the plain token.
class Cookies {
 public:
  explicit Cookies(const std::string& hub_fingerprint);

  // The Set-Cookie header. An empty token ends the cookie.
  std::string header(const net::HttpRequest& request, const std::string& workspace,
                     const std::string& token) const;

  // The Set-Cookie header that encrypts the request's cookie, if that is plain and there is a key.
  std::optional<std::string> encrypting_header(const net::HttpRequest& request) const;

  // For the workspace that the query's `workspace` names; without one for `main`, or else for any.
  std::optional<std::string> token(const net::HttpRequest& request) const;

  // For every workspace.
  std::vector<std::string> tokens(const net::HttpRequest& request) const;

 private:
  struct Cookie {
    std::string name;
    std::string value;
  };

  std::vector<Cookie> all_in(const net::HttpRequest& request) const;
  std::optional<Cookie> chosen_in(const net::HttpRequest& request) const;

  std::string name_start_;
};

}  // namespace spoke::hub
