#include "shared/crypto/standard_webhooks.hpp"

#include <fmt/core.h>

#include "shared/crypto/base64.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke {

std::string new_webhook_secret() {
  return "whsec_" + to_base64(random_bytes(32));
}

std::string webhook_signature(const std::string& secret, std::string_view id,
                              std::string_view timestamp, std::string_view body) {
  const std::string key = from_base64(secret.substr(secret.find('_') + 1)).value_or(secret);
  return "v1," + to_base64(hmac(key, fmt::format("{}.{}.{}", id, timestamp, body)));
}

}  // namespace spoke
