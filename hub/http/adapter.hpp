#pragma once

#include "hub/dispatch/services.hpp"
#include "hub/dispatch/transport.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::hub {

// Another program's dialect, on routes of its own. It checks its callers itself, and overrides only
// what it needs: one without lasting connections has none to count or close.
class Adapter : public Transport {
 public:
  // False if the request is not for it.
  virtual bool handle(const net::Exchange& /*exchange*/) { return false; }

  void offer(const SharedEvent& /*event*/) override {}
  void count(Census& /*census*/) const override {}
  void close_all() override {}
  bool empty() const override { return true; }
};

using Adapters = std::vector<std::unique_ptr<Adapter>>;

}  // namespace spoke::hub
