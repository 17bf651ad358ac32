#include "shared/crypto/key.hpp"
#include "shared/crypto/base64.hpp"

#include "shared/api/hub.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/testing/child.hpp"
#include "shared/testing/expect.hpp"

namespace spoke {
namespace {

using ::testing::HasSubstr;

TEST(Secret, HasItsPrefixAnd256FreshBits) {
  EXPECT_THAT(new_secret("inv"), ::testing::MatchesRegex("inv_[A-Za-z0-9_-]{43}"));
  EXPECT_NE(new_secret("inv"), new_secret("inv"));
}

TEST(Digest, IsSha256) {
  EXPECT_EQ(digest("abc"), "ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0");
}

TEST(Base64, ReadsBackEveryLength) {
  EXPECT_EQ(to_base64("\xFB\xFF"), "+/8=");
  EXPECT_EQ(to_base64url("\xFB\xFF"), "-_8");
  for (std::string bytes; bytes.size() < 70; bytes += static_cast<char>(bytes.size() * 37)) {
    EXPECT_EQ(from_base64url(to_base64url(bytes)), bytes);
  }
}

TEST(Base64, RefusesWhatItWouldNotHaveWritten) {
  for (const char* text : {"A", "AB!D", "    QUJD", "QQ==", "QU=D"}) {
    EXPECT_FALSE(from_base64url(text)) << text;
  }
}

TEST(Signature, HoldsOnlyForItsKeyAndText) {
  const std::string key = new_private_key();
  const std::string signature = sign(key, "text");
  EXPECT_TRUE(is_signed_by(public_key_of(key), "text", signature));
  EXPECT_FALSE(is_signed_by(public_key_of(key), "other text", signature));
  EXPECT_FALSE(is_signed_by(public_key_of(new_private_key()), "text", signature));
}

TEST(Signature, OfJunkIsFalse) {
  const std::string key = new_private_key();
  for (const char* junk : {"", "AAAA", "!"}) {
    EXPECT_FALSE(is_signed_by(junk, "text", sign(key, "text")));
    EXPECT_FALSE(is_signed_by(public_key_of(key), "text", junk));
  }
}

TEST(IdentifyStatement, DoesNotLetANoncePoseAsAnAddress) {
  EXPECT_NE(identify_statement("n\nhttps://a", {"https://b"}),
            identify_statement("n", {"https://a", "https://b"}));
}

TEST(Certificate, IsOneThatOpensslAcceptsForItsNamesOnly) {
  const testing::Scratch scratch;
  const auto file = scratch.write(
      "hub.pem", self_signed_certificate(new_private_key(), "DNS:localhost,IP:127.0.0.1"));
  const auto verify = [&](const char* option, const char* name) {
    return testing::run({"openssl", "verify", "-CAfile", file, option, name, file});
  };
  EXPECT_EQ(verify("-verify_hostname", "localhost").code, 0);
  EXPECT_EQ(verify("-verify_ip", "127.0.0.1").code, 0);
  EXPECT_THAT(verify("-verify_hostname", "other.test").err, HasSubstr("mismatch"));
}

TEST(Fingerprint, IsTheDigestOfThePublicKeyAsOpensslWritesIt) {
  const std::string key = new_private_key();
  const auto der = testing::run({"openssl", "pkey", "-pubout", "-outform", "DER"}, {}, key).out;
  EXPECT_EQ(fingerprint_of(public_key_of(key)), digest(der));
}

}  // namespace
}  // namespace spoke
