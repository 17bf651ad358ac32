#pragma once

#include <boost/beast/core/buffer_traits.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/role.hpp>
#include <memory>
#include <vector>

#include "shared/net/stream.hpp"

namespace spoke::net {

// A Stream in the shape that Beast's algorithms expect.
class BeastStream {
 public:
  using executor_type = Socket::executor_type;  // NOLINT(readability-identifier-naming)

  explicit BeastStream(std::shared_ptr<Stream> stream) : stream_(std::move(stream)) {}

  executor_type get_executor() { return stream_->socket().get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    stream_->read_some(boost::beast::buffers_front(buffers), erase(std::move(handler)));
  }

  // A header and what follows it go out together, in one TLS record.
  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    constexpr std::size_t kRecordBytes = 16384;
    const boost::asio::const_buffer first = boost::beast::buffers_front(buffers);
    if (first.size() >= kRecordBytes) return stream_->write_some(first, erase(std::move(handler)));
    joined_.resize(std::min(kRecordBytes, boost::beast::buffer_bytes(buffers)));
    boost::asio::buffer_copy(boost::asio::buffer(joined_), buffers);
    stream_->write_some(boost::asio::buffer(joined_), erase(std::move(handler)));
  }

  template <class Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, BeastStream& self, Handler handler) {
    self.stream_->finish(erase(
        [handler = std::move(handler)](ErrorCode error, std::size_t) mutable { handler(error); }));
  }

  friend void beast_close_socket(BeastStream& self) { self.stream_->close(); }

 private:
  // Beast's handlers cannot be copied, which std::function asks for.
  template <class Handler>
  static Stream::Done erase(Handler handler) {
    return [shared = std::make_shared<Handler>(std::move(handler))](
               ErrorCode error, std::size_t size) { (*shared)(error, size); };
  }

  std::shared_ptr<Stream> stream_;
  std::vector<char> joined_;
};

}  // namespace spoke::net
