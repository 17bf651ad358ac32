#include "shared/net/stream.hpp"

#include "shared/net/tls_session.hpp"

namespace spoke::net {
namespace {

constexpr Duration kLinger = std::chrono::seconds(2);
constexpr std::size_t kDiscardBytes = 16384;

}  // namespace

struct Stream::Tls : TlsSession {
  using TlsSession::TlsSession;
};

Stream::Stream(EventLoop& loop, Socket socket)
    : loop_(loop), socket_(std::move(socket)), linger_(loop) {}

Stream::~Stream() = default;

void Stream::accept_tls(const TlsContext& context, Done done) {
  tls_ = std::make_unique<Tls>(socket_, context);
  tls_->accept(std::move(done));
}

void Stream::connect_tls(const TlsContext& context, const std::string& host, Done done) {
  tls_ = std::make_unique<Tls>(socket_, context);
  tls_->connect(host, std::move(done));
}

bool Stream::certificate_was_refused() const {
  return tls_ && tls_->certificate_was_refused();
}

std::string Stream::peer_fingerprint() const {
  return tls_ ? tls_->peer_fingerprint() : "";
}

void Stream::read_some(boost::asio::mutable_buffer buffer, Done done) {
  auto count = [this, done = std::move(done)](ErrorCode error, std::size_t size) {
    bytes_read_ += size;
    done(error, size);
  };
  if (tls_) return tls_->read_some(buffer, std::move(count));
  socket_.async_read_some(buffer, std::move(count));
}

void Stream::write_some(boost::asio::const_buffer buffer, Done done) {
  auto count = [this, done = std::move(done)](ErrorCode error, std::size_t size) {
    bytes_written_ += size;
    done(error, size);
  };
  if (tls_) return tls_->write_some(buffer, std::move(count));
  socket_.async_write_some(buffer, std::move(count));
}

void Stream::finish(Done done) {
  ErrorCode ignored;
  std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
  linger_.after(kLinger, [this] { close(); });
  discarded_.resize(kDiscardBytes);
  discard_input(std::move(done));
}

void Stream::discard_input(Done done) {
  socket_.async_read_some(boost::asio::buffer(discarded_),
                          [this, done = std::move(done)](ErrorCode error, std::size_t) mutable {
                            if (!error) return discard_input(std::move(done));
                            close();
                            done({}, 0);
                          });
}

void Stream::close() {
  ErrorCode ignored;
  std::ignore = socket_.close(ignored);
}

}  // namespace spoke::net
