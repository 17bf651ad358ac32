#pragma once

#include <functional>
#include <thread>

#include "shared/base/error.hpp"
#include "shared/base/lifetime.hpp"
#include "shared/net/event_loop.hpp"

namespace spoke::node {

// One piece of blocking work at a time, on a thread of its own. Destroying this asks the work to
// stop and waits for it, so declare it after whatever the work uses.
class Background {
 public:
  using Work = std::function<Result<>(const std::stop_token&)>;
  using Done = std::function<void(const Result<>&)>;

  explicit Background(net::EventLoop& loop) : loop_(loop) {}

  // `done` is called from the loop, with any exception as a failure, and may destroy this.
  void start(Work work, Done done);

  // `done` is still called.
  void request_stop() { thread_.request_stop(); }
  bool busy() const { return busy_; }

 private:
  net::EventLoop& loop_;
  bool busy_ = false;
  std::jthread thread_;
  Lifetime lifetime_;
};

}  // namespace spoke::node
