#pragma once

#include <list>
#include <memory>

#include "hub/dispatch/services.hpp"
#include "hub/http/adapter.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::hub {

// The WebSockets at /gateway, where Crabwalk watches the runs that its token may see. The token
// comes in the first frame, so until then a socket gets only the challenge. Nothing here writes.
class CrabwalkGateway final : public Adapter {
 public:
  explicit CrabwalkGateway(const Services& services) : services_(services) {}

  bool handle(const net::Exchange& exchange) override;
  void offer(const SharedEvent& event) override;
  void count(Census& census) const override;
  void close_all() override;
  bool empty() const override { return watchers_.empty(); }

 private:
  class Watcher;

  void make_room();
  void add(std::shared_ptr<net::WebSocket> socket);

  Services services_;
  std::list<Watcher*> watchers_;  // Oldest first. Each owns itself until it closes.
  bool closing_ = false;
};

}  // namespace spoke::hub
