#pragma once

#include <openssl/types.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

// Keys are ECDSA P-256, which browsers accept in a certificate. Private keys are PEM; public keys
// and signatures are DER in base64url. A fingerprint is the digest of a public key's DER.
namespace spoke {

std::string new_private_key();
std::string public_key_of(const std::string& private_key);
std::string fingerprint_of(const std::string& public_key);

std::string sign(const std::string& private_key, std::string_view text);
bool is_signed_by(const std::string& public_key, std::string_view text,
                  const std::string& signature);

// Reading a key takes many times as long as using it, so these are for a key in frequent use.
std::shared_ptr<EVP_PKEY> read_private_key(const std::string& pem);
std::string sign(EVP_PKEY* key, std::string_view text);
bool is_signed_by(EVP_PKEY* key, std::string_view text, const std::string& signature);

// PEM. `names` is as OpenSSL writes them: "DNS:localhost,IP:127.0.0.1".
std::string self_signed_certificate(const std::string& private_key, const std::string& names);

std::string certificate_fingerprint(const X509* certificate);

}  // namespace spoke
