#pragma once

#include <memory>
#include <random>

#include "node/link/link.hpp"
#include "node/state/memberships.hpp"
#include "shared/net/websocket.hpp"

namespace spoke::node {

// A Link on a real WebSocket. Once it is destroyed, it calls nothing back.
class HubClient {
 public:
  HubClient(net::EventLoop& loop, Membership membership, Duration heartbeat,
            Link::Listener listener);
  HubClient(const HubClient&) = delete;
  HubClient& operator=(const HubClient&) = delete;
  ~HubClient();

  Link& link() { return link_; }

  // For someone who is waiting: if the link is down, it tries once to connect first.
  void call(Request request, Link::Done done);

  // For the node's own work, all of which is taken up again on each attach. So a failure that may
  // pass only has the link start over, and `done` is not called.
  void call_or_resync(const Request& request, Link::Done done);

  // Takes a new address or token into use.
  void update(Membership membership);

 private:
  void connect();
  void adopt(std::shared_ptr<net::WebSocket> socket);
  void disconnect();
  void release_held();

  net::EventLoop& loop_;
  Membership membership_;
  Duration heartbeat_;
  std::minstd_rand random_{std::random_device()()};
  std::shared_ptr<net::WebSocket> socket_;
  std::shared_ptr<bool> attempt_;  // The callbacks of one connection live as long as this.
  net::Timer retry_;
  net::Timer patience_;
  std::vector<std::pair<Request, Link::Done>> held_;
  Link link_;
};

}  // namespace spoke::node
