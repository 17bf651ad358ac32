#pragma once

#include <optional>
#include <string>

#include "node/state/home.hpp"

namespace spoke::node {

// What every command is given.
struct Context {
  Home home = Home::from_environment();
  bool json = false;
  std::optional<std::string> workspace;
  mutable bool has_reported = false;  // Its one JSON document is out, so a failure adds no other.
};

// Refuses a command that an agent's run has started. A run is not its owner.
Result<> require_owner();

Result<std::string> read_input(std::int64_t most_bytes);

// The argument, or stdin if that is "-".
Result<std::string> read_text(const std::string& argument);

// The user's login name, as a handle.
std::string default_handle();

}  // namespace spoke::node
