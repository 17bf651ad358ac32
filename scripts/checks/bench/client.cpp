#include "scripts/checks/bench/client.hpp"

#include <fmt/core.h>

#include "shared/testing/expect.hpp"

namespace spoke::bench {

void run_until(net::EventLoop& loop, std::string_view what,
               const std::function<bool()>& condition) {
  if (loop.run_until(condition, std::chrono::minutes(10))) return;
  throw std::runtime_error(fmt::format("waited in vain until {}", what));
}

Client::Client(net::EventLoop& loop, Door door, Listener listener, FailedDial failed)
    : door_(std::move(door)), listener_(std::move(listener)) {
  dial(loop, failed);
}

void Client::dial(net::EventLoop& loop, FailedDial failed) {
  net::connect_websocket(loop, door_.url, door_.pins, door_.headers, {.batch = false},
                         [this, &loop, failed](auto socket) {
                           if (!socket && failed == FailedDial::repeats) return dial(loop, failed);
                           on_opened(testing::must(std::move(socket)));
                         });
}

void Client::on_opened(std::shared_ptr<net::WebSocket> socket) {
  socket_ = std::move(socket);
  socket_->start({.on_message =
                      [this](std::string_view message) {
                        door_.wire->receive(message, listener_);
                        flush();
                      },
                  .on_closed =
                      [](const net::Closed& why) {
                        throw std::runtime_error("the server closed a connection: " + why.reason);
                      }});
  flush();
}

void Client::flush() {
  if (std::string output = door_.wire->take_output(); !output.empty()) {
    socket_->send(std::move(output));
  }
}

}  // namespace spoke::bench
