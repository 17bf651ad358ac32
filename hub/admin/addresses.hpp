#pragma once

#include "hub/dispatch/call.hpp"
#include "shared/net/address.hpp"

namespace spoke::hub {

// As they are configured or bound.
struct Addresses {
  net::Endpoint tls;
  net::Endpoint http;
  std::string public_url;  // Empty if there is none.
};

// In the form in which addresses are compared.
Result<std::string> clean_public_url(const std::string& text);

OwnAddresses as_urls(const Addresses& addresses);

}  // namespace spoke::hub
