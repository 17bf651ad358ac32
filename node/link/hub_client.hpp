#pragma once

#include <memory>
#include <random>

#include "node/link/link.hpp"
#include "node/state/memberships.hpp"
#include "shared/net/websocket.hpp"

namespace spoke::node {

// A Link on a real WebSocket. Once it is destroyed, it calls nothing back.
//
// One attempt to connect races all of the hub's addresses, and begins after the one that was in
// use, so the link pauses only when all of them have failed.
class HubClient {
 public:
  HubClient(net::EventLoop& loop, Membership membership, Duration heartbeat,
            Link::Listener listener);
  HubClient(const HubClient&) = delete;
  HubClient& operator=(const HubClient&) = delete;
  ~HubClient();

  Link& link() { return link_; }

  // The one in use, or last tried.
  const std::string& address() const { return address_; }

  // For someone who is waiting. It tries once to connect, and waits out a brief rate limit.
  void call(Request request, Link::Done done);

  // For the node's own work, all of which is taken up again on each attach. So a failure that may
  // pass only has the link start over, and `done` is not called.
  void call_or_resync(const Request& request, Link::Done done);

  // Takes new addresses or a new token into use.
  void update(Membership membership);

 private:
  void connect();
  void try_next_address(std::size_t untried);
  void adopt(std::shared_ptr<net::WebSocket> socket);
  void disconnect();
  void release_held();

  net::EventLoop& loop_;
  Membership membership_;
  std::string address_;
  std::size_t addresses_tried_ = 0;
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
