#include "shared/crypto/beacon.hpp"

#include <openssl/evp.h>

#include <stdexcept>

#include "shared/base/codec.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/key.hpp"
#include "shared/crypto/openssl.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke {
namespace {

constexpr std::size_t kNonceBytes = 12;
constexpr std::size_t kTagBytes = 16;

// So that nothing else which the hub signs can pass for an entry.
constexpr const char* kEntryPrefix = "spoke-beacon-1\n";

struct SignedEntry {
  std::string entry;
  std::string key;
  std::string signature;
};
BOOST_DESCRIBE_STRUCT(SignedEntry, (), (entry, key, signature))

// AES-256-GCM, in place. Encrypting fills in the tag, and decrypting checks it.
bool run_cipher(const Beacon& beacon, bool encrypts, std::string_view nonce, std::string& bytes,
                std::string& tag) {
  std::string key = from_base64url(digest("key " + beacon.secret)).value_or("");
  const Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> owned(EVP_CIPHER_CTX_new());
  EVP_CIPHER_CTX* const cipher = owned.get();
  const auto pass_tag = [&](int how) {
    return EVP_CIPHER_CTX_ctrl(cipher, how, size_of(tag), tag.data()) == 1;
  };
  int size = 0;
  return EVP_CipherInit_ex(cipher, EVP_aes_256_gcm(), nullptr, bytes_of(key), bytes_of(nonce),
                           encrypts ? 1 : 0) == 1 &&
         EVP_CipherUpdate(cipher, bytes_of(bytes), &size, bytes_of(bytes), size_of(bytes)) == 1 &&
         (encrypts || pass_tag(EVP_CTRL_AEAD_SET_TAG)) &&
         EVP_CipherFinal_ex(cipher, bytes_of(bytes), &size) == 1 &&
         (!encrypts || pass_tag(EVP_CTRL_AEAD_GET_TAG));
}

}  // namespace

std::string topic_url(const Beacon& beacon) {
  return beacon.server + "/spoke-" + digest("topic " + beacon.secret);
}

std::string seal_entry(const Beacon& beacon, const std::string& hub_private_key,
                       const BeaconEntry& entry) {
  const std::string text = as_json_text(entry).text;
  std::string bytes = as_json_text(SignedEntry{text, public_key_of(hub_private_key),
                                               sign(hub_private_key, kEntryPrefix + text)})
                          .text;
  const std::string nonce = random_bytes(kNonceBytes);
  std::string tag(kTagBytes, '\0');
  if (!run_cipher(beacon, true, nonce, bytes, tag)) throw std::runtime_error("no AES-GCM");
  return to_base64url(nonce + tag + bytes);
}

std::optional<BeaconEntry> open_entry(const Beacon& beacon, const std::string& hub_fingerprint,
                                      const std::string& sealed) {
  const std::string all = from_base64url(sealed).value_or("");
  if (all.size() <= kNonceBytes + kTagBytes) return std::nullopt;
  std::string tag = all.substr(kNonceBytes, kTagBytes);
  std::string bytes = all.substr(kNonceBytes + kTagBytes);
  if (!run_cipher(beacon, false, all.substr(0, kNonceBytes), bytes, tag)) return std::nullopt;
  const auto opened = decode<SignedEntry>(parse_json(bytes));
  if (!opened || fingerprint_of(opened->key) != hub_fingerprint ||
      !is_signed_by(opened->key, kEntryPrefix + opened->entry, opened->signature)) {
    return std::nullopt;
  }
  const auto entry = decode<BeaconEntry>(parse_json(opened->entry));
  return entry ? std::optional(*entry) : std::nullopt;
}

}  // namespace spoke
