#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace spoke {

// "PREFIX_" and 256 random bits.
std::string new_secret(std::string_view prefix);

// SHA-256, in base64url. Secrets are stored and looked up by this.
std::string digest(std::string_view bytes);

std::string to_base64(std::string_view bytes);
std::string to_base64url(std::string_view bytes);
std::optional<std::string> from_base64url(std::string text);

}  // namespace spoke
