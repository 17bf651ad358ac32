#include "node/providers/openclaw/device_key.hpp"

#include <openssl/evp.h>
#include <openssl/rand.h>

#include <stdexcept>

#include "shared/base/text.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/content.hpp"
#include "shared/crypto/openssl.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kKeyBytes = 32;
constexpr std::size_t kSignatureBytes = 64;

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL could not use an Ed25519 key");
}

Owned<EVP_PKEY, EVP_PKEY_free> key_from(const std::string& secret) {
  Owned<EVP_PKEY, EVP_PKEY_free> key(
      EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, bytes_of(secret), secret.size()));
  require(key != nullptr);
  return key;
}

std::string public_bytes(const std::string& secret) {
  std::size_t size = kKeyBytes;
  std::string bytes(size, '\0');
  require(EVP_PKEY_get_raw_public_key(key_from(secret).get(), bytes_of(bytes), &size) == 1);
  return bytes;
}

}  // namespace

Result<GatewayKey> GatewayKey::load(const Path& spoke_home) {
  const Path path = spoke_home / "openclaw-device.key";
  const auto stored = read_file(path);
  if (!stored && stored.error().code == Errc::not_found) {
    std::string secret(kKeyBytes, '\0');
    require(RAND_bytes(bytes_of(secret), size_of(secret)) == 1);
    SPOKE_CHECK(write_file(path, to_base64url(secret)));
    return GatewayKey(secret);
  }
  const auto secret = from_base64url(std::string(trim(stored.value_or(""))));
  if (secret && secret->size() == kKeyBytes) return GatewayKey(*secret);
  return fail(Errc::unavailable, "SPOKE_HOME/openclaw-device.key holds no key that can be read",
              "delete it, and the node makes a new one");
}

std::string GatewayKey::id() const {
  Sha256 hash;
  hash.add(public_bytes(secret_));
  return hash.hex();
}

std::string GatewayKey::public_key() const {
  return to_base64url(public_bytes(secret_));
}

std::string GatewayKey::sign(std::string_view text) const {
  const auto key = key_from(secret_);
  const Owned<EVP_MD_CTX, EVP_MD_CTX_free> signer(EVP_MD_CTX_new());
  std::size_t size = kSignatureBytes;
  std::string signature(size, '\0');
  require(EVP_DigestSignInit(signer.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
          EVP_DigestSign(signer.get(), bytes_of(signature), &size, bytes_of(text), text.size()) ==
              1);
  return to_base64url(signature);
}

}  // namespace spoke::node
