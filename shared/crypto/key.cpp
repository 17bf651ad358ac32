#include "shared/crypto/key.hpp"

#include <openssl/ec.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <chrono>
#include <stdexcept>

#include "shared/crypto/base64.hpp"
#include "shared/crypto/openssl.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke {
namespace {

using Key = Owned<EVP_PKEY, EVP_PKEY_free>;
using Bio = Owned<BIO, BIO_free>;
using Signer = Owned<EVP_MD_CTX, EVP_MD_CTX_free>;

void require(bool succeeded, const char* step) {
  if (!succeeded) throw std::runtime_error(std::string("OpenSSL could not ") + step);
}

std::string contents(const Bio& bio) {
  char* data = nullptr;
  const auto size = BIO_get_mem_data(bio.get(), &data);
  return {data, static_cast<std::size_t>(size)};
}

std::string public_der(const EVP_PKEY* key) {
  const Bio out(BIO_new(BIO_s_mem()));
  i2d_PUBKEY_bio(out.get(), key);
  return contents(out);
}

}  // namespace

std::shared_ptr<EVP_PKEY> read_private_key(const std::string& pem) {
  const Bio in(BIO_new_mem_buf(pem.data(), size_of(pem)));
  Key key(PEM_read_bio_PrivateKey(in.get(), nullptr, nullptr, nullptr));
  require(key != nullptr, "read a private key");
  return key;
}

std::string new_private_key() {
  const Key key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
  const Bio out(BIO_new(BIO_s_mem()));
  require(key && PEM_write_bio_PrivateKey(out.get(), key.get(), nullptr, nullptr, 0, nullptr,
                                          nullptr) == 1,
          "make a key");
  return contents(out);
}

std::string public_key_of(const std::string& private_key) {
  return to_base64url(public_der(read_private_key(private_key).get()));
}

std::string fingerprint_of(const std::string& public_key) {
  return digest(from_base64url(public_key).value_or(""));
}

std::string sign(const std::string& private_key, std::string_view text) {
  return sign(read_private_key(private_key).get(), text);
}

std::string sign(EVP_PKEY* key, std::string_view text) {
  const Signer signer(EVP_MD_CTX_new());
  auto size = static_cast<std::size_t>(EVP_PKEY_get_size(key));
  std::string signature(size, '\0');
  require(EVP_DigestSignInit(signer.get(), nullptr, EVP_sha256(), nullptr, key) == 1 &&
              EVP_DigestSign(signer.get(), bytes_of(signature), &size, bytes_of(text),
                             text.size()) == 1,
          "sign");
  signature.resize(size);
  return to_base64url(signature);
}

bool is_signed_by(const std::string& public_key, std::string_view text,
                  const std::string& signature) {
  const std::string der = from_base64url(public_key).value_or("");
  const unsigned char* in = bytes_of(der);
  const Key key(d2i_PUBKEY(nullptr, &in, size_of(der)));
  return is_signed_by(key.get(), text, signature);
}

bool is_signed_by(EVP_PKEY* key, std::string_view text, const std::string& signature) {
  const std::string bytes = from_base64url(signature).value_or("");
  const Signer signer(EVP_MD_CTX_new());
  return key != nullptr &&
         EVP_DigestVerifyInit(signer.get(), nullptr, EVP_sha256(), nullptr, key) == 1 &&
         EVP_DigestVerify(signer.get(), bytes_of(bytes), bytes.size(), bytes_of(text),
                          text.size()) == 1;
}

std::string self_signed_certificate(const std::string& private_key, const std::string& names) {
  constexpr std::chrono::seconds kClockSkew = std::chrono::days(1);
  constexpr std::chrono::seconds kLifetime = std::chrono::years(20);
  const auto key = read_private_key(private_key);
  const Owned<X509, X509_free> certificate(X509_new());
  X509* const x509 = certificate.get();
  X509_set_version(x509, X509_VERSION_3);
  ASN1_INTEGER_set_int64(X509_get_serialNumber(x509),
                         std::chrono::system_clock::now().time_since_epoch().count());
  X509_gmtime_adj(X509_getm_notBefore(x509), -kClockSkew.count());
  X509_gmtime_adj(X509_getm_notAfter(x509), kLifetime.count());
  X509_set_pubkey(x509, key.get());
  const Owned<X509_NAME, X509_NAME_free> name(X509_NAME_new());
  X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC, bytes_of("Spoke hub"), -1, -1, 0);
  X509_set_subject_name(x509, name.get());
  X509_set_issuer_name(x509, name.get());
  const Owned<X509_EXTENSION, X509_EXTENSION_free> alternatives(
      X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, names.c_str()));
  const Bio out(BIO_new(BIO_s_mem()));
  require(alternatives && X509_add_ext(x509, alternatives.get(), -1) == 1 &&
              X509_sign(x509, key.get(), EVP_sha256()) > 0 &&
              PEM_write_bio_X509(out.get(), x509) == 1,
          "make a certificate");
  return contents(out);
}

std::string certificate_fingerprint(const X509* certificate) {
  return digest(public_der(X509_get0_pubkey(certificate)));
}

}  // namespace spoke
