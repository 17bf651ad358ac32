#include "shared/net/test_network.hpp"

#include <boost/asio/io_context.hpp>
#include <utility>

#include "shared/crypto/key.hpp"
#include "shared/net/stream.hpp"

namespace spoke::net {
namespace {

namespace asio = boost::asio;

// How many bytes the operation moved, or nothing if it failed.
std::optional<std::size_t> complete(Stream& stream,
                                    const std::function<void(Stream::Done)>& start) {
  bool ended = false;
  std::optional<std::size_t> moved;
  start([&](ErrorCode error, std::size_t size) {
    ended = true;
    if (!error) moved = size;
  });
  spin_until(stream.loop(), [&] { return ended; });
  return moved;
}

}  // namespace

Identity::Identity(const std::string& names)
    : key(new_private_key()),
      certificate(self_signed_certificate(key, names)),
      tls(testing::must(server_tls(certificate, key))),
      pin(fingerprint_of(public_key_of(key))) {}

void spin_until(EventLoop& loop, const std::function<bool()>& condition) {
  if (!loop.run_until(condition, testing::kPatience)) throw std::runtime_error("waited in vain");
}

RawPeer::RawPeer(EventLoop& loop, const Endpoint& server)
    : stream_(std::make_shared<Stream>(loop, Socket(loop.context()))) {
  stream_->socket().connect({asio::ip::make_address(server.host), server.port});
}

RawPeer::RawPeer(std::shared_ptr<Stream> stream) : stream_(std::move(stream)) {}

bool RawPeer::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto sent = complete(*stream_, [&](Stream::Done done) {
      stream_->write_some(asio::buffer(bytes), std::move(done));
    });
    if (!sent) return false;
    bytes.remove_prefix(*sent);
  }
  return true;
}

std::string RawPeer::read_through(std::string_view text) {
  while (input_.find(text) == std::string::npos) {
    if (!read_more()) throw std::runtime_error("the connection ended after: " + input_);
  }
  return std::exchange(input_, {});
}

std::string RawPeer::read_to_end() {
  while (read_more()) {
  }
  return std::exchange(input_, {});
}

bool RawPeer::discard(std::size_t bytes) {
  while (input_.size() < bytes) {
    if (!read_more()) return false;
  }
  input_.erase(0, bytes);
  return true;
}

bool RawPeer::accept_tls(const TlsContext& tls) {
  return complete(*stream_, [&](Stream::Done done) { stream_->accept_tls(tls, std::move(done)); })
      .has_value();
}

void RawPeer::close() {
  stream_->close();
}

bool RawPeer::read_more() {
  std::string bytes(65536, '\0');
  const auto size = complete(*stream_, [&](Stream::Done done) {
    stream_->read_some(asio::buffer(bytes), std::move(done));
  });
  input_.append(bytes, 0, size.value_or(0));
  return size.has_value();
}

struct RawListener::State {
  explicit State(EventLoop& event_loop)
      : loop(event_loop), acceptor(loop.context(), {asio::ip::address_v4::loopback(), 0}) {}
  EventLoop& loop;
  asio::ip::tcp::acceptor acceptor;
};

RawListener::RawListener(EventLoop& loop) : state_(std::make_unique<State>(loop)) {}

RawListener::~RawListener() = default;

Endpoint RawListener::endpoint() const {
  return {"127.0.0.1", state_->acceptor.local_endpoint().port()};
}

RawPeer RawListener::accept() {
  const auto stream = std::make_shared<Stream>(state_->loop, Socket(state_->loop.context()));
  complete(*stream, [&](const Stream::Done& done) {
    state_->acceptor.async_accept(stream->socket(), [done](ErrorCode error) { done(error, 0); });
  });
  return RawPeer(stream);
}

}  // namespace spoke::net
