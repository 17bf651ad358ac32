#pragma once

#include "hub/dispatch/services.hpp"
#include "hub/dispatch/transport.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::hub {

// Another program's dialect, on routes of its own. It checks its callers itself.
class Adapter : public Transport {
 public:
  // False if the request is not for it.
  virtual bool handle(const net::Exchange& exchange) = 0;
};

using Adapters = std::vector<std::unique_ptr<Adapter>>;

}  // namespace spoke::hub
