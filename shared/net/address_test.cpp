#include "shared/net/address.hpp"

#include "shared/net/http.hpp"
#include "shared/net/proxy.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::net {
namespace {

using testing::FailsWith;
using testing::must;

TEST(Endpoint, ReadsBackNamesAndBothKindsOfAddress) {
  for (const char* text : {"localhost:0", "0.0.0.0:65535", "[::1]:7443"}) {
    EXPECT_EQ(to_string(must(parse_endpoint(text))), text);
  }
}

TEST(Endpoint, NeedsAHostAndAPortInRange) {
  for (const char* text :
       {"", "7443", ":7443", "host", "host:", "host:65536", "host:99999", "host:4294967376",
        "host:-1", "::1:80", "http://host:80", "me@host:80"}) {
    EXPECT_THAT(parse_endpoint(text), FailsWith(Errc::invalid_request)) << text;
  }
}

TEST(Endpoint, LoopbackIsNotToldByHowANameStarts) {
  for (const char* host : {"localhost", "127.0.0.1", "127.8.8.8", "::1"}) {
    EXPECT_TRUE(is_loopback(host)) << host;
  }
  for (const char* host : {"localhost.example", "127.0.0.1.example", "0.0.0.0", "192.0.2.1", ""}) {
    EXPECT_FALSE(is_loopback(host)) << host;
  }
}

TEST(Endpoint, AWildcardIsReachedOnLoopback) {
  EXPECT_EQ(to_string(from_same_machine({"0.0.0.0", 1})), "127.0.0.1:1");
  EXPECT_EQ(to_string(from_same_machine({"::", 1})), "[::1]:1");
  EXPECT_EQ(to_string(from_same_machine({"192.0.2.1", 1})), "192.0.2.1:1");
}

TEST(Url, EqualAddressesGiveEqualText) {
  for (const char* text : {"https://hub.example/a", " HTTPS://Hub.Example:443/a//\n",
                           "wss://me:secret@hub.example/a?b#c"}) {
    EXPECT_EQ(to_string(must(parse_url(text))), "https://hub.example/a");
  }
  EXPECT_EQ(to_string(must(parse_url("ws://[::1]:443"))), "http://[::1]:443");
}

TEST(Url, NeedsAWebSchemeAHostAndAPortInRange) {
  for (const char* text : {"", "hub.example:7443", "file:///a", "https://", "https://a:0",
                           "https://a:99999", "https://a b", "https://a%0D%0Ab"}) {
    EXPECT_THAT(parse_url(text), FailsWith(Errc::invalid_request)) << text;
  }
}

TEST(Target, AnEscapedSlashStaysInItsSegment) {
  const Target target = parse_target("/api/a%2Fb?name=x%20y&flag").value();
  EXPECT_THAT(target.segments, ::testing::ElementsAre("api", "a/b"));
  EXPECT_EQ(target.query.at("name"), "x y");
  EXPECT_EQ(target.query.at("flag"), "");
  EXPECT_FALSE(parse_target("/%zz"));
}

TEST(HttpRequest, FindsItsCredentials) {
  const HttpRequest request{
      .headers = {{"authorization", "bEARER  abc"}, {"cookie", "not_spoke=1; spoke=a=b"}}};
  EXPECT_EQ(request.bearer_token(), "abc");
  EXPECT_EQ(request.cookie("spoke"), "a=b");
  EXPECT_EQ(request.cookie("other"), std::nullopt);
  const HttpRequest basic{.headers = {{"authorization", "Basic abc"}}};
  EXPECT_EQ(basic.bearer_token(), std::nullopt);
}

std::string route(const char* url, const Environment& environment) {
  const auto proxy = must(proxy_for(must(parse_url(url)), environment));
  return proxy ? to_string(proxy->endpoint) : "direct";
}

TEST(Proxy, IsTakenFromEitherSpellingWithOrWithoutAScheme) {
  EXPECT_EQ(route("https://hub.example", {}), "direct");
  EXPECT_EQ(route("https://hub.example", {{"HTTPS_PROXY", "http://a:1/"}}), "a:1");
  EXPECT_EQ(route("https://hub.example", {{"HTTPS_PROXY", ""}, {"https_proxy", "b:2"}}), "b:2");
}

TEST(Proxy, IsNeverUsedForLoopback) {
  EXPECT_EQ(route("https://localhost", {{"HTTPS_PROXY", "a:1"}}), "direct");
  EXPECT_EQ(route("https://[::1]", {{"HTTPS_PROXY", "a:1"}}), "direct");
}

TEST(Proxy, IsSkippedForWhatNoProxyLists) {
  const auto with = [](const char* url, const char* list) {
    return route(url, {{"HTTPS_PROXY", "a:1"}, {"no_proxy", list}});
  };
  for (const char* list : {"*", "hub.corp.example", "x, CORP.example", ".corp.example",
                           "*.corp.example", "hub.corp.example:443"}) {
    EXPECT_EQ(with("https://hub.corp.example", list), "direct") << list;
  }
  for (const char* list : {"", "orp.example", "hub.corp", "hub.corp.example:8443", "0.0.0.0/0"}) {
    EXPECT_EQ(with("https://hub.corp.example", list), "a:1") << list;
  }
  EXPECT_EQ(with("https://192.0.2.7", "192.0.2.0/24"), "direct");
  EXPECT_EQ(with("https://192.0.2.7", "192.0.2.128/25"), "a:1");
  EXPECT_EQ(with("https://[2001:db8::1]", "[2001:db8::1]"), "direct");
}

TEST(Proxy, OfAKindWeCannotSpeakIsAnErrorAndNotADirectConnection) {
  for (const char* setting : {"socks5://a:1", "https://a:1", "a b"}) {
    EXPECT_THAT(proxy_for(must(parse_url("https://hub.example")), {{"HTTPS_PROXY", setting}}),
                testing::FailsSaying(Errc::invalid_request, "HTTPS_PROXY"));
  }
}

TEST(Address, IsPublicOnlyOnTheInternet) {
  for (const char* address : {"1.1.1.1", "172.32.0.1", "2606:4700::1111"}) {
    EXPECT_TRUE(is_public(address)) << address;
  }
  for (const char* address :
       {"0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.2", "169.254.1.1", "172.31.0.1",
        "192.168.0.1", "255.255.255.255", "::", "::1", "fd00::1", "fe80::1", "::ffff:10.0.0.1",
        "64:ff9b::a00:1", "2002:a00:1::", "name"}) {
    EXPECT_FALSE(is_public(address)) << address;
  }
}

}  // namespace
}  // namespace spoke::net
