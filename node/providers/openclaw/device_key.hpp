#pragma once

#include <string>
#include <string_view>

#include "shared/os/files.hpp"

namespace spoke::node {

// The Ed25519 key by which a gateway knows this node. Without one a run belongs to its socket, and
// could not be cancelled after a reconnect.
class GatewayKey {
 public:
  // Makes the key on first use.
  static Result<GatewayKey> load(const Path& spoke_home);

  // Any 32 bytes are a private key.
  explicit GatewayKey(std::string secret) : secret_(std::move(secret)) {}

  std::string id() const;

  // Both in base64url.
  std::string public_key() const;
  std::string sign(std::string_view text) const;

 private:
  std::string secret_;
};

}  // namespace spoke::node
