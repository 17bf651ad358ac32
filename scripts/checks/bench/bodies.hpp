#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace spoke::bench {

inline constexpr std::size_t kBodyBytes = 256;

// The words that bodies are made of, commonest first.
const std::vector<std::string>& vocabulary();

// A body's first word, which no other of its load has.
std::string label_of(std::size_t sender, std::size_t number);
std::string body_of(std::size_t sender, std::size_t number);

// What one reader has been given. It takes each sender's bodies once, whole and in order.
class Tally {
 public:
  explicit Tally(std::size_t senders) : next_(senders) {}

  // Returns the sender. Throws for any other body than a sender's next.
  std::size_t take(std::string_view body);

 private:
  std::vector<std::size_t> next_;
};

}  // namespace spoke::bench
