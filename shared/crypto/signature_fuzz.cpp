#include "shared/crypto/signature.hpp"

#include "shared/base/codec.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/beacon.hpp"
#include "shared/crypto/key.hpp"
#include "shared/testing/fuzzing.hpp"

// A statement as JSON. It is also tried as a whole signature, and as an entry at a beacon.
namespace spoke {
namespace {

using testing::require;

void check(std::string_view input) {
  static const DeviceKey kKey(new_private_key());
  const std::string text(input);
  const auto opened = open_signature(text);
  require(!opened || opened->device != kKey.id(), "nobody else signs as our device");
  require(!open_entry({.secret = "secret"}, "fingerprint", text), "an entry needs the secret");

  const auto statement = peek_at("key." + to_base64url(text) + ".value");
  if (!statement) return;
  const std::string signature = kKey.sign(*statement);
  if (signature.size() > kLongestSignature) return;
  const auto again = open_signature(signature);
  require(again && encode<Statement>(*again) == encode(*statement), "it opens as it was signed");
}

}  // namespace
}  // namespace spoke

SPOKE_FUZZ(spoke::check)
