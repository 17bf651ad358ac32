#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "shared/net/event_loop.hpp"

namespace spoke::net {

class Stream;

// An HTTP response that is sent as it is made. It keeps itself alive until its connection closes,
// which it does when the peer leaves or stops reading for a minute. It takes all that it is given,
// so its user looks at `queued_bytes` first.
class BodyWriter : public std::enable_shared_from_this<BodyWriter> {
 public:
  // Neither is called from inside a member function, nor after `on_closed`.
  struct Listener {
    std::function<void()> on_written;  // The queue has become shorter.
    std::function<void()> on_closed;
  };

  BodyWriter(std::shared_ptr<Stream> stream, std::string head, bool chunked);

  void start(Listener listener);
  void send(std::string_view bytes);
  std::size_t queued_bytes() const { return writing_.size() + waiting_.size(); }

  // Sends what is queued, then ends the body. Nothing more is taken.
  void end();

  // Cuts the connection, so that the peer can tell that the body is not whole.
  void abort();

 private:
  void watch_peer();
  void write_more();
  void on_written(std::size_t size);

  std::shared_ptr<Stream> stream_;
  Listener listener_;
  Timer deadline_;
  std::string writing_;
  std::string waiting_;
  std::size_t written_ = 0;
  std::array<char, 512> discarded_{};
  bool chunked_;
  bool ended_ = false;
};

}  // namespace spoke::net
