#pragma once

#include "shared/base/time.hpp"

namespace spoke {

// The end of a wait. Unlike a TimePoint, it does not move when the system's clock is set.
class Deadline {
 public:
  Deadline() = default;  // It has passed.
  explicit Deadline(Duration from_now) : at_(std::chrono::steady_clock::now() + from_now) {}

  Duration left() const {
    return std::chrono::ceil<Duration>(at_ - std::chrono::steady_clock::now());
  }
  bool has_passed() const { return left() <= Duration::zero(); }

 private:
  std::chrono::steady_clock::time_point at_;
};

}  // namespace spoke
