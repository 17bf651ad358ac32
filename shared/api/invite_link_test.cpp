#include "shared/api/invite_link.hpp"

#include <fmt/core.h>

#include "shared/testing/expect.hpp"

namespace spoke {
namespace {

using testing::FailsSaying;
using testing::must;

const InviteLink kLink{.base = "https://[::1]:7443/spoke",
                       .secret = "inv_Se-cr_et",
                       .fingerprint = std::string(42, 'f') + "-"};

TEST(InviteLink, IsReadAsPeoplePasteIt) {
  const std::string link = format_invite(kLink);
  for (const char* form :
       {"{}", "  {}\r\n", "\"{}\"", "'{}'", "<{}>", "({}).", "`{}`", "“{}”", "{}.", "spoke join {}",
        "Join at {} before Friday.", "[join]({})", "<{0}|{0}>", "See http://wiki, then {}"}) {
    const auto parsed = parse_invite(fmt::format(fmt::runtime(form), link));
    ASSERT_TRUE(parsed) << form;
    EXPECT_EQ(format_invite(*parsed), link) << form;
  }
}

TEST(InviteLink, KeepsTheFingerprintOfAGivenCertificate) {
  InviteLink link = kLink;
  link.tls_fingerprint = std::string(43, 't');
  const auto parsed = must(parse_invite(format_invite(link)));
  EXPECT_EQ(parsed.fingerprint, link.fingerprint);
  EXPECT_EQ(parsed.tls_fingerprint, link.tls_fingerprint);
}

TEST(InviteLink, CutShortAnywhereInItsFragmentIsRefused) {
  const std::string link = format_invite(kLink);
  for (auto size = link.find('#') + 1; size < link.size(); ++size) {
    EXPECT_THAT(parse_invite(link.substr(0, size)), FailsSaying(Errc::invalid_request, "cut short"))
        << size;
  }
}

TEST(InviteLink, OtherTextIsRefusedWithAnExample) {
  for (const char* text : {"", "hello", "https://hub.example/join", "hub.example/join#a.b",
                           "https:hub.example/join#a.b", "https://join#a.b"}) {
    EXPECT_THAT(parse_invite(text), FailsSaying(Errc::invalid_request, "https://HOST/join#"));
  }
}

}  // namespace
}  // namespace spoke
