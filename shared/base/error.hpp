#pragma once

#include <boost/describe/class.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "shared/base/names.hpp"

namespace spoke {

BOOST_DEFINE_ENUM_CLASS(Errc, invalid_request, unauthorized, forbidden, not_found, conflict,
                        cursor_expired, too_large, rate_limited, unavailable)

// Programs branch on `code`; people read the rest. It never holds a secret.
struct Error {
  Errc code = Errc::unavailable;
  std::string message;
  std::optional<std::string> hint;
  std::optional<std::int64_t> retry_after_ms;
};
BOOST_DESCRIBE_STRUCT(Error, (), (code, message, hint, retry_after_ms))

template <class T = void>
using Result = tl::expected<T, Error>;

using Failure = tl::unexpected<Error>;

Failure fail(Error error);
Failure fail(Errc code, std::string message);
Failure fail(Errc code, std::string message, std::string hint);

int http_status(Errc code);

// Whether the same request may succeed later.
bool is_passing(const Error& error);

}  // namespace spoke

// Returns from the enclosing function if the result is a failure.
#define SPOKE_CHECK(result)                                                              \
  do {                                                                                   \
    if (const auto& checked = (result); !checked) return ::spoke::fail(checked.error()); \
  } while (false)

// Declares `name` as the result's value, or returns its failure.
#define SPOKE_TRY(name, result)                                    \
  auto name##_result = (result);                                   \
  if (!name##_result) return ::spoke::fail(name##_result.error()); \
  auto& name = *name##_result  // NOLINT(bugprone-macro-parentheses): a declarator
