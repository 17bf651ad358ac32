#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shared/protocol/error.hpp"
#include "shared/protocol/time.hpp"

namespace spoke::node {

// The HTTP server that `opencode acp` also runs, on loopback. Without a password, any local user
// could answer approvals there.
struct OpenCodeServer {
  // With a port that is free now, and a new password.
  static Result<OpenCodeServer> choose();

  // When it will next try the model, if it is waiting to. ACP does not tell. Blocks.
  std::optional<TimePoint> next_retry() const;

  std::uint16_t port = 0;
  std::string password;
};

}  // namespace spoke::node
