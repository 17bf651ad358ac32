#include "shared/testing/expect.hpp"

#include <thread>

namespace spoke {

std::ostream& operator<<(std::ostream& out, const Error& error) {
  return out << name_of(error.code) << ": " << error.message << " (" << error.hint.value_or("")
             << ")";
}

void testing::await(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  for (Duration pause(2); !condition(); pause = std::min(pause * 2, Duration(50))) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("waited in vain until " + what);
    }
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace spoke
