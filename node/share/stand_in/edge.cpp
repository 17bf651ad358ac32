#include "node/share/stand_in/edge.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>

#include "shared/net/stream.hpp"

namespace spoke::testing {
namespace {

namespace asio = boost::asio;
using net::ErrorCode;

class Visit : public std::enable_shared_from_this<Visit> {
 public:
  Visit(net::EventLoop& loop, net::Socket socket, std::shared_ptr<const Edge::Route> route)
      : route_(std::move(route)),
        visitor_(loop, std::move(socket)),
        origin_(loop, net::Socket(loop.context())) {}

  void read_connect() {
    visitor_.stream.read_some(asio::buffer(visitor_.bytes),
                              [self = shared_from_this()](ErrorCode error, auto size) {
                                if (error || self->head_.size() > kChunkBytes) return;
                                self->head_.append(self->visitor_.bytes.data(), size);
                                if (!self->head_.ends_with("\r\n\r\n")) return self->read_connect();
                                self->answer_connect();
                              });
  }

 private:
  static constexpr std::size_t kChunkBytes = 16384;

  struct Side {
    Side(net::EventLoop& loop, net::Socket socket) : stream(loop, std::move(socket)) {}
    net::Stream stream;
    std::array<char, kChunkBytes> bytes{};  // Read from it.
  };

  void answer_connect() {
    if (!head_.starts_with(fmt::format("CONNECT {}:443 ", route_->host))) {
      return refuse("502 No Such Host");
    }
    write(visitor_, "HTTP/1.1 200 Connection established\r\n\r\n", [this] {
      visitor_.stream.accept_tls(route_->tls, [self = shared_from_this()](ErrorCode error, auto) {
        if (!error) self->reach_origin();
      });
    });
  }

  void reach_origin() {
    constexpr std::string_view kUnix = "unix:";
    if (!route_->connected()) return refuse("530 Tunnel Error");
    net::Socket& socket = origin_.stream.socket();
    const auto url = net::parse_url(route_->origin);
    ErrorCode error;
    if (route_->origin.starts_with(kUnix)) {
      asio::local::stream_protocol::socket local(socket.get_executor());
      std::ignore = local.connect({route_->origin.substr(kUnix.size())}, error);
      socket.assign(asio::ip::tcp::v4(), local.release());  // Reading and writing are the same.
    } else if (url && net::is_loopback(url->endpoint.host)) {
      const auto host = url->endpoint.host == "localhost" ? "127.0.0.1" : url->endpoint.host;
      std::ignore = socket.connect({asio::ip::make_address(host), url->endpoint.port}, error);
    } else {
      return refuse("404 Not Found");
    }
    if (error) return refuse("502 Bad Gateway");
    pipe(visitor_, origin_);
    pipe(origin_, visitor_);
  }

  void refuse(std::string_view status) {
    head_ = fmt::format("HTTP/1.1 {}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n", status);
    write(visitor_, head_,
          [this] { visitor_.stream.finish([self = shared_from_this()](ErrorCode, auto) {}); });
  }

  void pipe(Side& from, Side& to) {
    from.stream.read_some(asio::buffer(from.bytes), [self = shared_from_this(), &from, &to](
                                                        ErrorCode error, std::size_t size) {
      if (error) {
        std::ignore = to.stream.socket().shutdown(net::Socket::shutdown_send, error);
        return;
      }
      self->write(to, {from.bytes.data(), size}, [self, &from, &to] { self->pipe(from, to); });
    });
  }

  void write(Side& to, std::string_view bytes, const std::function<void()>& then) {
    if (bytes.empty()) return then();
    to.stream.write_some(asio::buffer(bytes.data(), bytes.size()),
                         [self = shared_from_this(), &to, bytes, then](ErrorCode error, auto size) {
                           if (!error) return self->write(to, bytes.substr(size), then);
                           self->visitor_.stream.close();
                           self->origin_.stream.close();
                         });
  }

  std::shared_ptr<const Edge::Route> route_;
  Side visitor_;
  Side origin_;
  std::string head_;
};

}  // namespace

Edge::Edge(net::EventLoop& loop, std::uint16_t port, Route route)
    : loop_(loop),
      route_(std::make_shared<const Route>(std::move(route))),
      acceptor_(loop.context(), asio::ip::tcp::v4()) {
  // The test keeps the port bound, so that nothing else takes it between launches.
  acceptor_.set_option(asio::socket_base::reuse_address(true));
  acceptor_.bind({asio::ip::address_v4::loopback(), port});
  acceptor_.listen();
  accept();
}

void Edge::accept() {
  acceptor_.async_accept([this](ErrorCode error, net::Socket socket) {
    if (error) return;
    std::make_shared<Visit>(loop_, std::move(socket), route_)->read_connect();
    accept();
  });
}

}  // namespace spoke::testing
