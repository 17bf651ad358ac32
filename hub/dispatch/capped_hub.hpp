#pragma once

#include <fmt/core.h>

#include "shared/testing/memory.hpp"
#include "shared/testing/team.hpp"

namespace spoke::testing {

// A hub that fails the test if it ever grows by more than the cap. A limit on its address space
// could not work under AddressSanitizer, so this looks at the most that was resident.
struct CappedHub {
  static constexpr std::int64_t kMemoryCap = 80 * kMiB;

  explicit CappedHub(Words flags = {})
      : hub(Team::patient(std::move(flags)), without_quarantine()) {}
  CappedHub(const CappedHub&) = delete;
  CappedHub& operator=(const CappedHub&) = delete;

  ~CappedHub() {
    EXPECT_NO_THROW(EXPECT_LT(memory_of(hub.process(), "VmHWM") - at_first, kMemoryCap));
  }

  TestHub hub;
  Api ada = hub.join_as_node("ada", "admin");
  std::int64_t at_first = memory_of(hub.process(), "VmRSS");
};

inline std::string repeated(std::string_view piece, std::int64_t times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

inline std::string frame_of(const std::string& method, const std::string& params) {
  return fmt::format(R"({{"type":"req","id":1,"method":"{}","params":{}}})", method, params);
}

// An array that holds the value so many times.
inline std::string array_of(const std::string& value, std::int64_t times) {
  return fmt::format("[{}{}]", repeated(value + ",", times - 1), value);
}

}  // namespace spoke::testing
