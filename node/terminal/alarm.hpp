#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <utility>

#include "shared/base/time.hpp"

namespace spoke::node {

// A pause for one thread, which any other can cut short.
class Alarm {
 public:
  // Returns whether it has rung since the last wait.
  bool wait(const std::stop_token& stop, Duration limit) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, stop, limit, [this] { return has_rung_; });
    return std::exchange(has_rung_, false);
  }

  void ring() {
    const std::scoped_lock lock(mutex_);
    has_rung_ = true;
    changed_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool has_rung_ = false;
};

}  // namespace spoke::node
