#include "node/isolation/relays.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <list>

#include "node/isolation/hosts.hpp"
#include "shared/api/limits.hpp"
#include "shared/base/lifetime.hpp"
#include "shared/base/text.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

namespace asio = boost::asio;
using Protocol = asio::generic::stream_protocol;
using Acceptor = asio::basic_socket_acceptor<Protocol>;
using ErrorCode = boost::system::error_code;
using asio::ip::tcp;

constexpr std::size_t kMaxConnections = 128;
constexpr std::size_t kMaxHeadBytes = 64 * kKiB;

// A name that the owner allowed may be made to point at their own machine, or at a cloud's
// metadata service.
bool is_this_machine(asio::ip::address address) {
  if (address.is_v6() && address.to_v6().is_v4_mapped()) {
    address = asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
  }
  const bool is_link_local = address.is_v6() ? address.to_v6().is_link_local()
                                             : address.to_string().starts_with("169.254.");
  return address.is_loopback() || address.is_unspecified() || is_link_local;
}

// One client's connection, and the one that its bytes are copied to and from.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  explicit Connection(Protocol::socket client)
      : client_(std::move(client)),
        server_(client_.get_executor()),
        resolver_(client_.get_executor()) {}

  void forward_to(const tcp::endpoint& server) {
    addresses_ = {server};
    connect();
  }

  void serve_as_proxy(const std::vector<std::string>& hosts) {
    hosts_ = hosts;
    asio::async_read_until(client_, asio::dynamic_buffer(for_server_, kMaxHeadBytes), "\r\n\r\n",
                           [self = shared_from_this()](ErrorCode error, std::size_t size) {
                             if (!error) self->on_head(size);
                           });
  }

  void close() {
    closed_ = true;
    resolver_.cancel();
    for (Protocol::socket* socket : {&client_, &server_}) {
      ErrorCode ignored;
      std::ignore = socket->close(ignored);
    }
  }

 private:
  using Buffer = std::array<char, 16 * kKiB>;

  void on_head(std::size_t size) {
    const auto request = parse_proxy_request(for_server_.substr(0, size));
    if (!request) return refuse("400 Bad Request", request.error().message);
    const std::string& host = request->target.host;
    if (!is_allowed_host(hosts_, host)) {
      return refuse("403 Forbidden",
                    fmt::format("{} is not allowed; the agent's owner can add it with --allow-host",
                                printable_line(host)));
    }
    for_server_.replace(0, size, request->forward);
    if (request->is_tunnel) for_client_ = "HTTP/1.1 200 OK\r\n\r\n";
    resolver_.async_resolve(
        host, std::to_string(request->target.port),
        [self = shared_from_this(), host](ErrorCode, const tcp::resolver::results_type& found) {
          self->on_resolved(host, found);
        });
  }

  void on_resolved(const std::string& host, const tcp::resolver::results_type& found) {
    for (const auto& entry : found) {
      const asio::ip::address address = entry.endpoint().address();
      if (!is_this_machine(address) || host == "localhost" ||
          is_allowed_host(hosts_, address.to_string())) {
        addresses_.insert(addresses_.begin(), entry.endpoint());
      }
    }
    connect();
  }

  // Tries the addresses from the last to the first.
  void connect() {
    if (closed_) return;
    if (addresses_.empty()) return refuse("502 Bad Gateway", "that host cannot be reached");
    server_ = Protocol::socket(client_.get_executor());
    server_.async_connect(addresses_.back(), [self = shared_from_this()](ErrorCode error) {
      if (error) return self->connect();
      self->send(self->client_, self->server_, asio::buffer(self->for_server_), self->outward_);
      self->send(self->server_, self->client_, asio::buffer(self->for_client_), self->inward_);
    });
    addresses_.pop_back();
  }

  void send(Protocol::socket& from, Protocol::socket& to, asio::const_buffer bytes,
            Buffer& buffer) {
    asio::async_write(to, bytes, [&, self = shared_from_this()](ErrorCode error, std::size_t) {
      error ? self->close() : self->receive(from, to, buffer);
    });
  }

  void receive(Protocol::socket& from, Protocol::socket& to, Buffer& buffer) {
    from.async_read_some(asio::buffer(buffer),
                         [&, self = shared_from_this()](ErrorCode error, std::size_t size) {
                           if (!error)
                             return self->send(from, to, asio::buffer(buffer, size), buffer);
                           if (error != asio::error::eof) return self->close();
                           std::ignore = to.shutdown(Protocol::socket::shutdown_send, error);
                         });
  }

  void refuse(std::string_view status, const std::string& reason) {
    for_client_ = fmt::format("HTTP/1.1 {}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{}\n",
                              status, reason.size() + 1, reason);
    asio::async_write(client_, asio::buffer(for_client_),
                      [self = shared_from_this()](ErrorCode, std::size_t) { self->close(); });
  }

  Protocol::socket client_;
  Protocol::socket server_;
  tcp::resolver resolver_;
  std::vector<std::string> hosts_;
  std::vector<tcp::endpoint> addresses_;
  std::string for_server_;  // These two go first, once both sides are connected.
  std::string for_client_;
  Buffer outward_{};
  Buffer inward_{};
  bool closed_ = false;
};

// Destroying it closes its connections.
class Listener {
 public:
  using Serve = std::function<void(Connection&)>;

  Listener(Acceptor acceptor, Serve serve)
      : acceptor_(std::move(acceptor)), serve_(std::move(serve)) {
    accept();
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  ~Listener() {
    for (const auto& each : open_) {
      if (const auto connection = each.lock()) connection->close();
    }
  }

 private:
  void accept() {
    acceptor_.async_accept(lifetime_.guard([this](ErrorCode error, Protocol::socket client) {
      if (error) return;
      std::erase_if(open_, [](const auto& each) { return each.expired(); });
      if (open_.size() < kMaxConnections) {
        const auto connection = std::make_shared<Connection>(std::move(client));
        open_.push_back(connection);
        serve_(*connection);
      }
      accept();
    }));
  }

  Acceptor acceptor_;
  Serve serve_;
  std::vector<std::weak_ptr<Connection>> open_;
  Lifetime lifetime_;
};

class OpenRelays final : public Relays {
 public:
  OpenRelays(net::EventLoop& loop, Path directory)
      : loop_(loop), directory_(std::move(directory)) {}

  ~OpenRelays() override {
    listeners_.clear();
    remove_tree(directory_);
  }

  void relay_to_node(std::uint16_t port) {
    listeners_.emplace_back(at(node_socket()), [port](Connection& connection) {
      connection.forward_to({asio::ip::address_v4::loopback(), port});
    });
  }

  // A sandbox with a network of its own uses the socket, and any other the port.
  void serve_proxy(const std::vector<std::string>& hosts) {
    tcp::acceptor port(loop_.context(), {asio::ip::address_v4::loopback(), 0});
    proxy_ = {port.local_endpoint().port(), directory_ / "proxy"};
    const auto serve = [hosts](Connection& connection) { connection.serve_as_proxy(hosts); };
    listeners_.emplace_back(Acceptor(std::move(port)), serve);
    listeners_.emplace_back(at(proxy_->socket), serve);
  }

  Path node_socket() const override { return directory_ / "node"; }
  std::optional<Sandbox::Proxy> proxy() const override { return proxy_; }

 private:
  Acceptor at(const Path& socket) {
    const Protocol::endpoint address = asio::local::stream_protocol::endpoint(socket.string());
    return {loop_.context(), address};
  }

  net::EventLoop& loop_;
  Path directory_;
  std::list<Listener> listeners_;
  std::optional<Sandbox::Proxy> proxy_;
};

}  // namespace

Result<std::unique_ptr<Relays>> Relays::open(net::EventLoop& loop, const Path& directory,
                                             std::uint16_t node_port,
                                             const std::vector<std::string>& allowed_hosts) try {
  SPOKE_CHECK(make_new_private_directory(directory));
  auto relays = std::make_unique<OpenRelays>(loop, directory);
  relays->relay_to_node(node_port);
  if (!allowed_hosts.empty()) relays->serve_proxy(allowed_hosts);
  return relays;
} catch (const boost::system::system_error& error) {
  return fail(Errc::unavailable, fmt::format("cannot open the run's sockets: {}", error.what()));
}

}  // namespace spoke::node
