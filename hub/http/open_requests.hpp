#pragma once

#include "hub/dispatch/counters.hpp"
#include "hub/dispatch/quota.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::hub {

class OpenRequest : public net::HttpExchange {
 public:
  // Keeps the permit for as long as the request is open, or the stream or WebSocket that it
  // becomes.
  virtual void hold(Quota::Permit permit) = 0;
};

// Follows each HTTP request to its answer, whichever route gives that: the metrics count those that
// are refused, and a hub that is stopping waits for those that are left.
class OpenRequests {
 public:
  explicit OpenRequests(Counters& counters) : counters_(counters) {}

  // The request is open until what this returns is dropped.
  std::shared_ptr<OpenRequest> follow(net::Exchange exchange);
  bool empty() const { return counted_.use_count() == 1; }

 private:
  Counters& counters_;
  std::shared_ptr<void> counted_ = std::make_shared<bool>();
};

}  // namespace spoke::hub
