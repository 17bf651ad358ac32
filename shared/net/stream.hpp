#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <functional>
#include <memory>
#include <string>

#include "shared/net/event_loop.hpp"
#include "shared/net/tls.hpp"

namespace spoke::net {

using ErrorCode = boost::system::error_code;
using Socket = boost::asio::ip::tcp::socket;

// A TCP connection, with or without TLS. Hiding which, and hiding the handlers' types, means that
// Asio's TLS code is compiled once, and Beast once rather than for each kind of stream.
// Whoever starts an operation keeps the stream alive until it completes.
class Stream {
 public:
  using Done = std::function<void(ErrorCode, std::size_t)>;

  Stream(EventLoop& loop, Socket socket);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  void accept_tls(const TlsContext& context, Done done);
  void connect_tls(const TlsContext& context, const std::string& host, Done done);
  bool certificate_was_refused() const;
  std::string peer_fingerprint() const;  // Empty without TLS.

  void read_some(boost::asio::mutable_buffer buffer, Done done);
  void write_some(boost::asio::const_buffer buffer, Done done);

  // Ends our side, then discards input until the peer ends its own or a deadline passes. Closing
  // with input unread would reset the connection, and the peer could lose what we sent last.
  void finish(Done done);

  // Fails whatever is pending.
  void close();

  EventLoop& loop() { return loop_; }
  Socket& socket() { return socket_; }
  std::uint64_t bytes_read() const { return bytes_read_; }
  std::uint64_t bytes_written() const { return bytes_written_; }

 private:
  struct Tls;
  void discard_input(Done done);

  EventLoop& loop_;
  Socket socket_;
  std::unique_ptr<Tls> tls_;
  Timer linger_;
  std::string discarded_;
  std::uint64_t bytes_read_ = 0;
  std::uint64_t bytes_written_ = 0;
};

}  // namespace spoke::net
