#pragma once

#include <list>
#include <memory>
#include <random>

#include "node/link/link.hpp"
#include "node/state/memberships.hpp"
#include "shared/base/async.hpp"
#include "shared/base/lifetime.hpp"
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
  bool is_online() const { return link_.state() == LinkState::online; }

  // The one in use, or last tried.
  const std::string& address() const { return address_; }

  // For a caller that waits for the result. Tries once to connect, and waits out a brief rate
  // limit.
  Async<Json> call(HubCall request);

  template <class Method>
  Async<typename Method::Value> call(const Method& method, const Method::Params& params,
                                     const std::optional<ActingAs>& as = std::nullopt) {
    return with_value<typename Method::Value>(call(make_call(method, params, as)));
  }

  // For the node's own work, all of which is taken up again on each attach. A transient failure
  // makes the link start over, and `done` is then not called.
  void call_or_resync(HubCall request, Link::Done done);

  template <class Method, class Done>
  void call_or_resync(const Method& method, const Method::Params& params, Done done,
                      const std::optional<ActingAs>& as = std::nullopt) {
    call_or_resync(make_call(method, params, as), [done](const Result<Json>& result) mutable {
      done(read_result<typename Method::Value>(result));
    });
  }

  // For a call whose result does not matter. It is dropped if the link is down.
  template <class Method>
  void notify(const Method& method, const Method::Params& params,
              const std::optional<ActingAs>& as = std::nullopt) {
    link_.call(make_call(method, params, as), [](const Result<Json>&) {});
  }

  // Ends early if the link comes up or goes down.
  Async<> pause(Duration length);

  // Takes new addresses or a new token into use.
  void update(Membership membership);

 private:
  struct Pause {
    Pause(net::EventLoop& loop, Async<>::Done next) : timer(loop), done(std::move(next)) {}
    net::Timer timer;
    Async<>::Done done;
  };

  template <class Value>
  static Async<Value> with_value(Async<Json> json) {
    return Async<Value>([json](const auto& done) mutable {
      json.then([done](const Result<Json>& result) { done(read_result<Value>(result)); });
    });
  }

  Async<std::shared_ptr<net::WebSocket>> open_socket();
  void connect();
  void adopt(std::shared_ptr<net::WebSocket> socket);
  void disconnect();
  Async<Json> send(const HubCall& request);
  Async<Json> send_until_stored(HubCall request);
  void end_pauses();

  net::EventLoop& loop_;
  Membership membership_;
  std::string address_;
  std::size_t addresses_tried_ = 0;
  Duration heartbeat_;
  std::minstd_rand random_{std::random_device()()};
  std::shared_ptr<net::WebSocket> socket_;
  net::Timer retry_;
  std::list<Pause> pauses_;
  Link link_;
  Lifetime connection_;  // Renewed whenever a connection, or an attempt at one, is given up.
};

}  // namespace spoke::node
