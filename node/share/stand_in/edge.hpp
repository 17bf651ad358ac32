#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <functional>
#include <memory>
#include <string>

#include "shared/net/address.hpp"
#include "shared/net/event_loop.hpp"
#include "shared/net/tls.hpp"

namespace spoke::testing {

// Stands for Cloudflare: an HTTP CONNECT proxy that knows one name, ends TLS for it, and pipes the
// bytes to the origin. It listens and connects on loopback only.
class Edge {
 public:
  struct Route {
    std::string host;
    std::string origin;  // A URL, or unix:PATH. With anything else, every request gets 404.
    net::TlsContext tls;
    std::function<bool()> connected;
  };

  Edge(net::EventLoop& loop, std::uint16_t port, Route route);

  // Each open connection shares the route.
  bool is_idle() const { return route_.use_count() == 1; }

 private:
  void accept();

  net::EventLoop& loop_;
  std::shared_ptr<const Route> route_;
  boost::asio::ip::tcp::acceptor acceptor_;
};

}  // namespace spoke::testing
