#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "shared/base/error.hpp"
#include "shared/base/json.hpp"
#include "shared/base/time.hpp"

namespace spoke::node {

// The HTTP server that `opencode acp` also runs, on loopback. Without a password, any local user
// could answer approvals there.
struct OpenCodeServer {
  // With a port that is free now, and a new password.
  static Result<OpenCodeServer> choose();

  struct Retry {
    TimePoint at;
    std::string cause;
  };

  // If it is waiting to try the model again, which ACP does not tell. Blocks.
  std::optional<Retry> next_retry() const;

  // Blocks. A POST if there is a body. Null if it fails.
  Json request(const std::string& path, const std::optional<std::string>& body = {}) const;

  std::uint16_t port = 0;
  std::string password;
};

}  // namespace spoke::node
