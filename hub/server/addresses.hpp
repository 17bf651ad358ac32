#pragma once

#include "hub/store/tx.hpp"
#include "shared/net/address.hpp"

namespace spoke::hub {

// Where the hub can be reached. It is stored, so that `spoke-hub invite` knows it too.
struct Addresses {
  net::Endpoint tls;
  net::Endpoint http;
  std::string public_url;  // Empty if there is none.
};

// In the form in which addresses are compared.
Result<std::string> clean_public_url(const std::string& text);

void save_addresses(Tx& tx, const Addresses& addresses);

}  // namespace spoke::hub
