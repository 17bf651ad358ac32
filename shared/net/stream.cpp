#include "shared/net/stream.hpp"

#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>

namespace spoke::net {
namespace {

namespace ssl = boost::asio::ssl;

constexpr Duration kLinger = std::chrono::seconds(2);
constexpr std::size_t kDiscardBytes = 65536;

}  // namespace

struct Stream::Tls {
  Tls(Socket& socket, TlsContext shared)
      : context(std::move(shared)), stream(socket, SSL_new(context.get())) {}

  void handshake(ssl::stream_base::handshake_type side, Done done) {
    stream.async_handshake(side, [done = std::move(done)](ErrorCode error) { done(error, 0); });
  }

  TlsContext context;
  ssl::stream<Socket&> stream;
};

Stream::Stream(EventLoop& loop, Socket socket)
    : loop_(loop), socket_(std::move(socket)), linger_(loop) {}

Stream::~Stream() = default;

void Stream::accept_tls(const TlsContext& context, Done done) {
  tls_ = std::make_unique<Tls>(socket_, context);
  tls_->handshake(ssl::stream_base::server, std::move(done));
}

void Stream::connect_tls(const TlsContext& context, const std::string& host, Done done) {
  tls_ = std::make_unique<Tls>(socket_, context);
  ErrorCode is_name;
  boost::asio::ip::make_address(host, is_name);
  if (is_name) SSL_set_tlsext_host_name(tls_->stream.native_handle(), host.c_str());
  tls_->handshake(ssl::stream_base::client, std::move(done));
}

bool Stream::certificate_was_refused() const {
  return tls_ && SSL_get_verify_result(tls_->stream.native_handle()) != X509_V_OK;
}

void Stream::read_some(boost::asio::mutable_buffer buffer, Done done) {
  auto count = [this, done = std::move(done)](ErrorCode error, std::size_t size) {
    bytes_read_ += size;
    done(error, size);
  };
  if (tls_) return tls_->stream.async_read_some(buffer, std::move(count));
  socket_.async_read_some(buffer, std::move(count));
}

void Stream::write_some(boost::asio::const_buffer buffer, Done done) {
  auto count = [this, done = std::move(done)](ErrorCode error, std::size_t size) {
    bytes_written_ += size;
    done(error, size);
  };
  if (tls_) return tls_->stream.async_write_some(buffer, std::move(count));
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
