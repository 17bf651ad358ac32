#pragma once

#include "hub/websocket/connections.hpp"

namespace spoke::hub {

// The hub's clock: it has the store do what has come due, one sweep of each kind at a time.
class Sweeper {
 public:
  Sweeper(const Services& services, const Connections& connections);

  void stop();

 private:
  using Sweep = std::function<bool(Scope&)>;  // True to run again at once.

  void repeat(net::Timer& timer, Duration period, const std::function<Sweep()>& next,
              Store::Access access = Store::Access::write);

  Services services_;
  net::Timer presence_;
  net::Timer deadlines_;
  net::Timer index_;
  net::Timer erased_;
  bool stopped_ = false;
};

}  // namespace spoke::hub
