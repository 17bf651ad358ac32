#pragma once

#include <functional>
#include <thread>

#include "shared/base/time.hpp"

namespace spoke {

// Blocks, polling until the condition holds. False if the time runs out first.
inline bool wait_until(const std::function<bool()>& condition, Duration limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(Duration(10));
  }
  return true;
}

}  // namespace spoke
