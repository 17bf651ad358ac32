#pragma once

#include <optional>

#include "scripts/checks/bench/server.hpp"
#include "shared/net/websocket.hpp"

namespace spoke::bench {

// Runs the loop until the condition holds. Throws if that takes minutes.
void run_until(net::EventLoop& loop, std::string_view what, const std::function<bool()>& condition);

enum class FailedDial { throws, repeats };

// One TLS WebSocket. Whatever its listener publishes in answer to a message leaves together.
// Losing the connection throws. It must not outlive its loop, nor the loop run without it.
class Client {
 public:
  Client(net::EventLoop& loop, Door door, Listener listener,
         FailedDial failed = FailedDial::throws);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() = default;

  void publish(const Outgoing& message) const { door_.wire->publish(message); }
  void flush();

 private:
  void dial(net::EventLoop& loop, FailedDial failed);
  void on_opened(std::shared_ptr<net::WebSocket> socket);

  Door door_;
  Listener listener_;
  std::shared_ptr<net::WebSocket> socket_;
};

}  // namespace spoke::bench
