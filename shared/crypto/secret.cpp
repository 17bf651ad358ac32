#include "shared/crypto/secret.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <stdexcept>

#include "shared/crypto/base64.hpp"
#include "shared/crypto/openssl.hpp"

namespace spoke {

std::string random_bytes(std::size_t count) {
  std::string random(count, '\0');
  if (RAND_bytes(bytes_of(random), size_of(random)) != 1) throw std::runtime_error("no randomness");
  return random;
}

std::string new_secret(std::string_view prefix) {
  return std::string(prefix) + "_" + to_base64url(random_bytes(32));
}

std::string random_text(std::size_t length) {
  return to_base64url(random_bytes(length)).substr(0, length);
}

std::string digest(std::string_view bytes) {
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  // Looking the algorithm up takes longer than hashing a message.
  static const EVP_MD* const kSha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  if (EVP_Digest(bytes.data(), bytes.size(), bytes_of(hash), nullptr, kSha256, nullptr) != 1) {
    throw std::runtime_error("no SHA-256");
  }
  return to_base64url(hash);
}

std::string hmac(std::string_view key, std::string_view bytes) {
  std::string code(SHA256_DIGEST_LENGTH, '\0');
  if (HMAC(EVP_sha256(), key.data(), size_of(key), bytes_of(bytes), bytes.size(), bytes_of(code),
           nullptr) == nullptr) {
    throw std::runtime_error("no HMAC");
  }
  return code;
}

bool secrets_match(std::string_view one, std::string_view other) {
  return one.size() == other.size() && CRYPTO_memcmp(one.data(), other.data(), one.size()) == 0;
}

}  // namespace spoke
