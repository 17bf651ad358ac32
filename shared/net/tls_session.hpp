#pragma once

#include <boost/asio/ssl/error.hpp>  // OpenSSL, in the order that Windows needs.

#include "shared/net/stream.hpp"

namespace spoke::net {

// OpenSSL straight on a socket, holding no buffer while it is idle. Asio's own TLS stream keeps
// 68 KiB of them for each connection. One read and one write may be pending at a time.
class TlsSession {
 public:
  using Done = Stream::Done;

  TlsSession(Socket& socket, TlsContext context);
  TlsSession(const TlsSession&) = delete;
  TlsSession& operator=(const TlsSession&) = delete;
  ~TlsSession() = default;

  void accept(Done done);
  void connect(const std::string& host, Done done);
  bool certificate_was_refused() const;
  std::string peer_fingerprint() const;

  void read_some(boost::asio::mutable_buffer buffer, Done done);
  void write_some(boost::asio::const_buffer buffer, Done done);

 private:
  // An OpenSSL call, which gives 1 once it has worked, and the number of bytes.
  using Step = std::function<int(std::size_t&)>;

  static const BIO_METHOD* socket_method();
  int report_io(BIO* bio, int direction, ErrorCode error);
  void run_step(Step step, Done done);

  Socket& socket_;
  TlsContext context_;
  std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
  ErrorCode socket_error_;
};

}  // namespace spoke::net
