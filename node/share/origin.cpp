#include "node/share/origin.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/asio/write.hpp>

#include "node/share/origin_socket.hpp"
#include "shared/base/lifetime.hpp"
#include "shared/net/stream.hpp"

namespace spoke::node {
namespace {

namespace asio = boost::asio;
using net::ErrorCode;

constexpr Duration kAcceptRetry{100};
constexpr std::size_t kChunkBytes = 16384;

// Copies bytes both ways, a chunk at a time. It ends when neither way has anything pending.
class Relay : public std::enable_shared_from_this<Relay> {
 public:
  Relay(AnyProtocol::socket tunnel, std::shared_ptr<const void> slot)
      : tunnel_(std::move(tunnel)), slot_(std::move(slot)) {}

  void start(std::shared_ptr<net::Stream> hub) {
    hub_ = std::move(hub);
    read_tunnel();
    read_hub();
  }

 private:
  void read_tunnel() {
    tunnel_.async_read_some(
        asio::buffer(inbound_), [self = shared_from_this()](ErrorCode error, std::size_t size) {
          if (!error) return self->write_hub(asio::buffer(self->inbound_, size));
          std::ignore = self->hub_->socket().shutdown(net::Socket::shutdown_send, error);
        });
  }

  // After a failure the hub's answer may still be there to read.
  void write_hub(asio::const_buffer bytes) {
    if (bytes.size() == 0) return read_tunnel();
    hub_->write_some(bytes, [self = shared_from_this(), bytes](ErrorCode error, std::size_t size) {
      if (!error) self->write_hub(bytes + size);
    });
  }

  void read_hub() {
    hub_->read_some(asio::buffer(outbound_),
                    [self = shared_from_this()](ErrorCode error, std::size_t size) {
                      if (!error) return self->write_tunnel(size);
                      std::ignore = self->tunnel_.shutdown(net::Socket::shutdown_send, error);
                    });
  }

  void write_tunnel(std::size_t size) {
    asio::async_write(tunnel_, asio::buffer(outbound_, size),
                      [self = shared_from_this()](ErrorCode error, std::size_t) {
                        if (!error) return self->read_hub();
                        self->hub_->close();
                        std::ignore = self->tunnel_.close(error);
                      });
  }

  AnyProtocol::socket tunnel_;
  std::shared_ptr<const void> slot_;
  std::shared_ptr<net::Stream> hub_;
  std::array<char, kChunkBytes> inbound_{};
  std::array<char, kChunkBytes> outbound_{};
};

class Listener final : public Origin {
 public:
  Listener(net::EventLoop& loop, OriginOptions options)
      : socket_(listen_as_origin(loop, options)), options_(std::move(options)), retry_(loop) {
    accept();
  }

  std::string service() const override { return socket_.service; }

 private:
  void accept() {
    socket_.acceptor.async_accept(
        lifetime_.guard([this](ErrorCode error, AnyProtocol::socket tunnel) {
          if (error) return retry_.after(kAcceptRetry, [this] { accept(); });
          if (slots_.use_count() <= options_.connections) relay(std::move(tunnel));
          accept();
        }));
  }

  // Without the hub the connection is dropped, which cloudflared answers with 502.
  void relay(AnyProtocol::socket tunnel) const {
    options_.dial_hub([relay = std::make_shared<Relay>(std::move(tunnel), slots_)](
                          Result<std::shared_ptr<net::Stream>> hub) {
      if (hub) relay->start(std::move(*hub));
    });
  }

  OriginSocket socket_;
  OriginOptions options_;
  net::Timer retry_;
  // Each relay holds a copy, so its use count counts the open connections.
  std::shared_ptr<const bool> slots_ = std::make_shared<bool>();
  Lifetime lifetime_;
};

}  // namespace

Result<std::unique_ptr<Origin>> Origin::open(net::EventLoop& loop, OriginOptions options) {
  SPOKE_CHECK(make_private_directory(options.directory));
  try {
    return std::make_unique<Listener>(loop, std::move(options));
  } catch (const boost::system::system_error& error) {
    Error why{Errc::unavailable,
              fmt::format("cannot open the tunnel's socket: {}", error.code().message())};
    if (error.code() == asio::error::name_too_long) why.hint = "use a shorter path as SPOKE_HOME";
    return fail(why);
  }
}

}  // namespace spoke::node
