#pragma once

#include <deque>
#include <memory>

#include "hub/dispatch/services.hpp"
#include "hub/dispatch/subscription.hpp"
#include "hub/store/rows/nodes.hpp"
#include "shared/net/websocket.hpp"

namespace spoke::hub {

// One WebSocket at /ws: a node's, a browser's or an app's.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(const Services& services, Credential credential, ConnectionId id,
             std::shared_ptr<net::WebSocket> socket);

  void start(std::function<void()> on_closed);
  void close(net::Closed why) { socket_->close(std::move(why)); }

  // Takes no more requests, and closes once those that it has taken are answered.
  void drain();

  // Every event of its workspace, in order.
  void offer(const SharedEvent& event);

  // Set once a node has attached.
  const std::optional<Presence>& presence() const { return presence_; }
  Seq lag() const { return subscription_ ? subscription_->lag() : 0; }

 private:
  struct Frame {
    Json json;
    std::int64_t bytes = 0;  // Its share of the message that it came in.
  };

  bool give_way(const LoggedEvent& event);
  void on_message(std::string_view message);
  void on_parsed(Result<std::vector<Json>> frames, std::int64_t bytes);
  void refuse(const Json& id, const Error& error);
  bool has_room() const;
  void take_requests();
  void dispatch(Json frame, std::int64_t bytes);
  void wait_for_read_slot();
  void on_reply(const Json& id, Result<Reply> reply);
  void follow(Follow follow);
  void leave(const net::Closed& why);

  Services services_;
  Credential credential_;
  ConnectionId id_;
  std::shared_ptr<net::WebSocket> socket_;
  std::deque<Frame> requests_;
  std::size_t in_flight_ = 0;
  std::int64_t bytes_in_flight_ = 0;
  bool parsing_ = false;
  bool awaits_read_slot_ = false;
  bool awaits_steps_ = false;
  bool admitted_ = false;  // Its credential was still good once it could hear of a revocation.
  bool draining_ = false;
  std::shared_ptr<Subscription> subscription_;
  std::optional<Presence> presence_;
  Seq attached_at_ = 0;
};

}  // namespace spoke::hub
