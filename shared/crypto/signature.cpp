#include "shared/crypto/signature.hpp"

#include <openssl/core_names.h>
#include <openssl/evp.h>

#include <array>

#include "shared/base/codec.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/content.hpp"
#include "shared/crypto/key.hpp"
#include "shared/crypto/openssl.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke {
namespace {

// A public key travels as its point: one byte, 4, and then x and y.
constexpr std::size_t kPointBytes = 65;
constexpr std::size_t kNonceLength = 22;

// The first 96 bits of the point's SHA-256.
DeviceId id_of_point(const std::string& point) {
  Sha256 hash;
  hash.add(point);
  const std::string hex = hash.hex();
  std::string id = hex.substr(0, 4);
  for (std::size_t at = 4; at < 24; at += 4) id += "-" + hex.substr(at, 4);
  return {id};
}

// Null if it is not on the curve.
Owned<EVP_PKEY, EVP_PKEY_free> key_at_point(std::string point) {
  std::string curve = "P-256";
  std::array params{
      OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, curve.data(), 0),
      OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size()),
      OSSL_PARAM_construct_end()};
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> context(
      EVP_PKEY_CTX_new_from_name(nullptr, "EC", nullptr));
  EVP_PKEY* key = nullptr;
  if (point.size() == kPointBytes && EVP_PKEY_fromdata_init(context.get()) == 1) {
    EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, params.data());
  }
  return Owned<EVP_PKEY, EVP_PKEY_free>(key);
}

std::vector<std::string> parts_of(const Signature& signature) {
  if (!signature || signature->size() > kLongestSignature) return {};
  auto parts = split(*signature, ".");
  if (parts.size() != 3) parts.clear();
  return parts;
}

}  // namespace

DeviceKey::DeviceKey(const std::string& private_key) : key_(read_private_key(private_key)) {
  std::string point(kPointBytes, '\0');
  EVP_PKEY_get_octet_string_param(key_.get(), OSSL_PKEY_PARAM_PUB_KEY, bytes_of(point),
                                  point.size(), nullptr);
  public_key_ = to_base64url(point);
  id_ = id_of_point(point);
}

std::string DeviceKey::sign(Statement statement) const {
  if (statement.nonce.empty()) {
    statement.nonce = random_text(kNonceLength);
    statement.at = current_time();
  }
  const std::string text = to_base64url(as_json_text(statement).text);
  return public_key_ + "." + text + "." + spoke::sign(key_.get(), text);
}

// An act that this program does not know is refused, and never read as another.
std::optional<Statement> peek_at(const Signature& signature) {
  const auto parts = parts_of(signature);
  if (parts.empty()) return std::nullopt;
  auto statement = decode<Statement>(parse_json(from_base64url(parts[1]).value_or("")));
  if (!statement || statement->nonce.empty()) return std::nullopt;
  return std::move(*statement);
}

std::optional<Signed> open_signature(const Signature& signature) {
  auto statement = peek_at(signature);
  if (!statement) return std::nullopt;
  const auto parts = parts_of(signature);
  const std::string point = from_base64url(parts[0]).value_or("");
  if (!is_signed_by(key_at_point(point).get(), parts[1], parts[2])) return std::nullopt;
  return Signed{std::move(*statement), id_of_point(point)};
}

std::string digest_of_all(const std::vector<std::string>& texts) {
  std::string digests;
  for (const std::string& text : texts) digests += digest(text);
  return digest(digests);
}

std::string file_digest(const std::string& name, const std::string& sha256) {
  return digest_of_all({name, sha256});
}

std::string shown_digest(const Approval& approval) {
  return digest_of_all({approval.run_id.value, approval.agent, approval.requester,
                        approval.tool ? "tool " + *approval.tool : "start", approval.detail,
                        approval.warning.value_or("")});
}

std::string shown_digest(const RunId& run, const QuestionText& question) {
  std::vector<std::string> texts{run.value, question.text};
  for (const QuestionOption& option : question.options) {
    texts.insert(texts.end(), {option.label, option.description});
  }
  return digest_of_all(texts);
}

std::string pairing_proof(const std::string& secret, const DeviceId& new_device) {
  return digest_of_all({secret, new_device.value});
}

}  // namespace spoke
