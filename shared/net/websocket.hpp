#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "shared/api/limits.hpp"
#include "shared/net/event_loop.hpp"
#include "shared/net/http.hpp"
#include "shared/net/tls.hpp"

namespace spoke::net {

class Stream;

inline constexpr std::uint16_t kCloseNormal = 1000;
inline constexpr std::uint16_t kCloseLost = 1006;  // No close frame came.
inline constexpr std::uint16_t kCloseTooLarge = 1009;

struct Closed {
  std::uint16_t code = kCloseLost;
  std::string reason;
};

struct WebSocketOptions {
  std::int64_t max_message_bytes = kMaxReplyBytes;
  Duration heartbeat = kDefaultHeartbeat;
  bool batch = true;  // Frames that queue up leave together, as one JSON array.
};

// It holds its handlers until it has closed. End it with `close`: a pending read keeps it alive.
class WebSocket {
 public:
  struct Handlers {
    std::function<void(std::string_view)> on_message;
    std::function<void(const Closed&)> on_closed;  // Once, and never from inside another call.
    std::function<void()> on_written;              // Optional: the queue has become shorter.
    std::function<void()> on_too_large;            // Optional: a last chance to `send`.
  };

  virtual ~WebSocket() = default;

  virtual void start(Handlers handlers) = 0;

  // Never waits. A peer that lets kMaxReplyBytes pile up is dropped.
  virtual void send(std::shared_ptr<const std::string> frame) = 0;
  void send(std::string frame) { send(std::make_shared<const std::string>(std::move(frame))); }
  virtual std::int64_t queued_bytes() const = 0;

  virtual void pause_reading(bool paused) = 0;

  // Sends what is queued and then the reason, under a deadline. The first reason stands.
  virtual void close(Closed why) = 0;
};

using OnWebSocket = std::function<void(Result<std::shared_ptr<WebSocket>>)>;

void accept_websocket(std::shared_ptr<Stream> stream, const Headers& headers,
                      const WebSocketOptions& options, OnWebSocket done);

// A refusal in Spoke's form comes back as that error.
void connect_websocket(EventLoop& loop, const Url& url, const Pins& pins, const Headers& headers,
                       const WebSocketOptions& options, OnWebSocket done);

}  // namespace spoke::net
