#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <stdexcept>
#include <string>

#include "shared/base/error.hpp"
#include "shared/base/time.hpp"

namespace spoke {

std::ostream& operator<<(std::ostream& out, const Error& error);

namespace testing {

// Long enough for a sanitised build on a busy machine. A passing test never waits this long.
inline constexpr Duration kPatience = std::chrono::seconds(60);

// Unwraps the result. A failure ends the test with its message.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(::testing::PrintToString(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// Polls. If the condition never holds, the test ends, saying what it waited for.
void await(const std::string& what, const std::function<bool()>& condition);

// A failure with this code, whose message or hint holds `words`.
MATCHER_P2(FailsSaying, code, words, "") {
  if (arg) return false;
  const std::string text = ::testing::PrintToString(arg.error());
  *result_listener << text;
  return arg.error().code == code && text.find(words) != std::string::npos;
}

inline auto FailsWith(Errc code) {
  return FailsSaying(code, "");
}

}  // namespace testing
}  // namespace spoke
