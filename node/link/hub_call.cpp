#include "node/link/hub_call.hpp"

#include <fmt/core.h>

namespace spoke::node {

bool is_unknown_method(const Error& error) {
  return error.code == Errc::not_found && error.message.starts_with("there is no method ");
}

Failure hub_too_old(std::string_view feature) {
  return fail(Errc::not_found, fmt::format("the hub is too old for {}", feature),
              "upgrade the hub");
}

Error unreadable_result(const Error& error) {
  return {.code = Errc::conflict,
          .message = "this version of Spoke cannot read the answer: " + error.message,
          .hint = "upgrade the hub, or this machine if it has the older version"};
}

}  // namespace spoke::node
