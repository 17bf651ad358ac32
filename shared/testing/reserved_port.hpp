#pragma once

#include <cstdint>
#include <string>

namespace spoke::testing {

// A free loopback port that stays ours across restarts of the server that listens on it.
// It is bound but never listens, which keeps other programs from being given it.
class ReservedPort {
 public:
  ReservedPort();
  ReservedPort(const ReservedPort&) = delete;
  ReservedPort& operator=(const ReservedPort&) = delete;
  ~ReservedPort();

  std::uint16_t number() const { return number_; }
  std::string address() const { return "127.0.0.1:" + std::to_string(number_); }

 private:
  int socket_;
  std::uint16_t number_ = 0;
};

}  // namespace spoke::testing
