#pragma once

#include <string>
#include <string_view>

namespace spoke {

std::string random_bytes(std::size_t count);

// "PREFIX_" and 256 random bits.
std::string new_secret(std::string_view prefix);

// In the letters of base64url.
std::string random_text(std::size_t length);

// SHA-256, in base64url. Secrets are stored and looked up by this.
std::string digest(std::string_view bytes);

// The raw bytes of HMAC-SHA-256.
std::string hmac(std::string_view key, std::string_view bytes);

// In a time that tells nothing of where they differ.
bool secrets_match(std::string_view one, std::string_view other);

}  // namespace spoke
