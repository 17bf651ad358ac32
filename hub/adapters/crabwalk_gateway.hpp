#pragma once

#include <list>
#include <memory>

#include "hub/dispatch/services.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::hub {

// The WebSockets at /gateway, where Crabwalk watches the runs that its token may see. The token
// comes in the first frame, so until then a socket gets only the challenge. Nothing here writes.
class Gateway {
 public:
  Gateway(const Services& services, Quota& connections)
      : services_(services), connections_(connections) {}

  void accept(const net::Exchange& exchange);
  void offer(const SharedEvent& event);
  void count(Census& census) const;

  // Those accepted later are closed too.
  void close_all();
  bool empty() const { return watchers_.empty(); }

 private:
  class Watcher;

  void make_room_for_stranger();
  void add(std::shared_ptr<net::WebSocket> socket);

  Services services_;
  Quota& connections_;
  std::list<Watcher*> watchers_;  // Oldest first. Each owns itself until it closes.
  bool closing_ = false;
};

}  // namespace spoke::hub
