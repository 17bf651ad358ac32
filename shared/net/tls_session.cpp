#include "shared/net/tls_session.hpp"

#include <boost/asio/post.hpp>

#include "shared/crypto/key.hpp"

namespace spoke::net {

namespace asio = boost::asio;

// OpenSSL's own socket BIO would raise SIGPIPE, and go on using a descriptor that is closed.
const BIO_METHOD* TlsSession::socket_method() {
  static const BIO_METHOD* const kMethod = [] {
    BIO_METHOD* const method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "asio");
    BIO_meth_set_read_ex(method, [](BIO* bio, char* data, std::size_t size, std::size_t* count) {
      auto& self = *static_cast<TlsSession*>(BIO_get_data(bio));
      ErrorCode error;
      *count = self.socket_.read_some(asio::buffer(data, size), error);
      return self.report_io(bio, BIO_FLAGS_READ, error);
    });
    BIO_meth_set_write_ex(method,
                          [](BIO* bio, const char* data, std::size_t size, std::size_t* count) {
                            auto& self = *static_cast<TlsSession*>(BIO_get_data(bio));
                            ErrorCode error;
                            *count = self.socket_.write_some(asio::buffer(data, size), error);
                            return self.report_io(bio, BIO_FLAGS_WRITE, error);
                          });
    BIO_meth_set_ctrl(
        method, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return method;
  }();
  return kMethod;
}

int TlsSession::report_io(BIO* bio, int direction, ErrorCode error) {
  BIO_clear_retry_flags(bio);
  if (error == asio::error::would_block) {
    BIO_set_flags(bio, direction | BIO_FLAGS_SHOULD_RETRY);
  } else {
    socket_error_ = error;
  }
  return error ? 0 : 1;
}

TlsSession::TlsSession(Socket& socket, TlsContext context)
    : socket_(socket), context_(std::move(context)), ssl_(SSL_new(context_.get()), SSL_free) {
  BIO* const bio = ssl_ ? BIO_new(socket_method()) : nullptr;
  if (bio == nullptr) throw std::bad_alloc();
  BIO_set_data(bio, this);
  BIO_set_init(bio, 1);
  SSL_set_bio(ssl_.get(), bio, bio);
  SSL_set_mode(ssl_.get(), SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_RELEASE_BUFFERS);
  SSL_set_read_ahead(ssl_.get(), 1);
  std::ignore = socket_.non_blocking(true, socket_error_);
}

void TlsSession::accept(Done done) {
  run_step([this](std::size_t&) { return SSL_accept(ssl_.get()); }, std::move(done));
}

void TlsSession::connect(const std::string& host, Done done) {
  ErrorCode is_name;
  asio::ip::make_address(host, is_name);
  if (is_name) SSL_set_tlsext_host_name(ssl_.get(), host.c_str());
  run_step([this](std::size_t&) { return SSL_connect(ssl_.get()); }, std::move(done));
}

bool TlsSession::certificate_was_refused() const {
  return SSL_get_verify_result(ssl_.get()) != X509_V_OK;
}

std::string TlsSession::peer_fingerprint() const {
  const X509* const certificate = SSL_get0_peer_certificate(ssl_.get());
  return certificate == nullptr ? "" : certificate_fingerprint(certificate);
}

void TlsSession::read_some(asio::mutable_buffer buffer, Done done) {
  run_step(
      [this, buffer](std::size_t& count) {
        return buffer.size() == 0 ? 1
                                  : SSL_read_ex(ssl_.get(), buffer.data(), buffer.size(), &count);
      },
      std::move(done));
}

void TlsSession::write_some(asio::const_buffer buffer, Done done) {
  run_step(
      [this, buffer](std::size_t& count) {
        return buffer.size() == 0 ? 1
                                  : SSL_write_ex(ssl_.get(), buffer.data(), buffer.size(), &count);
      },
      std::move(done));
}

// Repeats the step whenever the socket is ready for it. `done` is never called from inside.
void TlsSession::run_step(Step step, Done done) {
  ERR_clear_error();
  std::size_t count = 0;
  const int outcome = SSL_get_error(ssl_.get(), step(count));
  if (outcome == SSL_ERROR_WANT_READ || outcome == SSL_ERROR_WANT_WRITE) {
    return socket_.async_wait(
        outcome == SSL_ERROR_WANT_READ ? Socket::wait_read : Socket::wait_write,
        [this, step = std::move(step), done = std::move(done)](ErrorCode error) mutable {
          error ? done(error, 0) : run_step(std::move(step), std::move(done));
        });
  }
  ErrorCode error;
  if (outcome != SSL_ERROR_NONE) {
    error = socket_error_ ? socket_error_ : ErrorCode(asio::error::eof);
    if (const auto cause = static_cast<int>(ERR_get_error()); cause != 0 && !socket_error_) {
      error = {cause, asio::error::get_ssl_category()};
    }
  }
  asio::post(socket_.get_executor(),
             [done = std::move(done), error, count] { done(error, count); });
}

}  // namespace spoke::net
