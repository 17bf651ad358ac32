#include "shared/net/tls.hpp"

#include <fmt/core.h>

#include "shared/net/fetch.hpp"
#include "shared/net/test_network.hpp"
#include "shared/testing/scratch.hpp"
#include "shared/testing/variable.hpp"

namespace spoke::net {
namespace {

using ::testing::AllOf;
using testing::FailsSaying;
using ::testing::HasSubstr;
using testing::must;
using ::testing::StartsWith;
using testing::Variable;

TEST(ServerTls, HasTheFingerprintOfItsKey) {
  const Identity identity;
  EXPECT_EQ(tls_fingerprint(identity.tls), identity.pin);
}

TEST(ServerTls, SaysWhichFileIsWrong) {
  const Identity own;
  EXPECT_THAT(server_tls("", own.key), FailsSaying(Errc::invalid_request, "certificate is not"));
  EXPECT_THAT(server_tls(own.certificate, "x"), FailsSaying(Errc::invalid_request, "key is not"));
  EXPECT_THAT(server_tls(own.certificate, Identity().key),
              FailsSaying(Errc::invalid_request, "does not belong"));
}

BOOST_DEFINE_ENUM_CLASS(Client, fetch, websocket)

// Both kinds of client must trust, and use a proxy, by the same rules. The server here refuses
// every request, so that hearing its refusal means that the request was sent.
struct Trust : ::testing::TestWithParam<Client> {
  void start(const std::string& url, const Pins& pins) {
    const Headers headers{{"authorization", "Bearer secret"}};
    if (GetParam() == Client::websocket) {
      return connect_websocket(loop, must(parse_url(url)), pins, headers, {},
                               [this](const auto& socket) { error = socket.error(); });
    }
    fetching = std::async(std::launch::async, [=, this] {
      const auto fetched = fetch({.url = url, .headers = headers, .pins = pins});
      loop.post([this, fetched] {
        pinned = fetched && fetched->pinned;
        error =
            fetched ? Error{.code = Errc::forbidden, .message = fetched->body} : fetched.error();
      });
    });
  }

  Result<> outcome() {
    spin_until(loop, [&] { return error.has_value(); });
    return fail(*error);
  }

  Result<> call(const Identity& identity, const Pins& pins) {
    const auto server =
        must(HttpServer::listen(loop, {"127.0.0.1", 0}, identity.tls, [this](const auto& exchange) {
          ++requests;
          exchange->respond(json_response(fail(Errc::forbidden, "heard you")));
        }));
    start("https://" + to_string(server->endpoint()), pins);
    return outcome();
  }

  EventLoop loop;
  testing::Scratch scratch;
  std::optional<Error> error;
  int requests = 0;
  bool pinned = false;
  std::future<void> fetching;
};

auto heard() {
  return FailsSaying(Errc::forbidden, "heard you");
}

auto untrusted() {
  return FailsSaying(Errc::unavailable, "nothing was sent");
}

TEST_P(Trust, APinnedKeyIsTrustedUnderAnyName) {
  const Identity hub("DNS:elsewhere.test");
  EXPECT_THAT(call(hub, {Identity().pin, hub.pin}), heard());
  EXPECT_EQ(pinned, GetParam() == Client::fetch);
}

TEST_P(Trust, AnotherKeyIsRefusedBeforeAnythingIsSent) {
  EXPECT_THAT(call(Identity(), {Identity().pin}), untrusted());
  EXPECT_EQ(requests, 0);
}

TEST_P(Trust, ADamagedPinTrustsNobody) {
  EXPECT_THAT(call(Identity(), {"", "!"}), untrusted());
  EXPECT_EQ(requests, 0);
}

TEST_P(Trust, WithoutAPinASelfSignedCertificateIsRefused) {
  EXPECT_THAT(call(Identity(), {}), untrusted());
  EXPECT_EQ(requests, 0);
}

TEST_P(Trust, AnAuthoritysWordServesInPlaceOfThePin) {
  const Identity front;
  const Variable authorities("SSL_CERT_FILE", scratch.write("ca.pem", front.certificate));
  EXPECT_THAT(call(front, {Identity().pin}), heard());
  EXPECT_FALSE(pinned);
}

TEST_P(Trust, AnAuthoritysCertificateForAnotherHostIsRefused) {
  const Identity front("DNS:elsewhere.test");
  const Variable authorities("SSL_CERT_FILE", scratch.write("ca.pem", front.certificate));
  EXPECT_THAT(call(front, {Identity().pin}), untrusted());
  EXPECT_EQ(requests, 0);
}

TEST_P(Trust, AServerThatHangsUpIsNamed) {
  RawListener server(loop);
  start("https://" + to_string(server.endpoint()), {});
  server.accept().close();
  EXPECT_THAT(outcome(),
              FailsSaying(Errc::unavailable, "cannot reach " + to_string(server.endpoint())));
}

// Only the proxy could resolve hub.test, and ours plays the hub itself.
struct ThroughAProxy : Trust {
  RawListener proxy{loop};
  Variable setting{"HTTPS_PROXY", fmt::format("http://me:p%40ss@{}", to_string(proxy.endpoint()))};
  Variable exemptions{"NO_PROXY", "other.test"};
};

TEST_P(ThroughAProxy, TheRequestGoesInsideTlsToThePinnedHub) {
  const Identity hub;
  start("https://hub.test:7443", {hub.pin});
  RawPeer peer = proxy.accept();
  EXPECT_THAT(peer.read_through("\r\n\r\n"),
              AllOf(StartsWith("CONNECT hub.test:7443 "), HasSubstr("Basic bWU6cEBzcw==\r\n"),
                    HasSubstr("User-Agent: spoke/"), ::testing::Not(HasSubstr("secret"))));
  peer.send("HTTP/1.1 200 Connection established\r\n\r\n");
  ASSERT_TRUE(peer.accept_tls(hub.tls));
  EXPECT_THAT(peer.read_through("\r\n\r\n"),
              AllOf(HasSubstr("Bearer secret"), HasSubstr("User-Agent: spoke/")));
  const auto body = json_response(fail(Errc::forbidden, "heard you")).body;
  peer.send(fmt::format("HTTP/1.1 403 No\r\nContent-Length: {}\r\n\r\n{}", body.size(), body));
  EXPECT_THAT(outcome(), heard());
}

TEST_P(ThroughAProxy, ARefusalNamesTheProxyButNotItsPassword) {
  start("https://hub.test", {});
  RawPeer peer = proxy.accept();
  peer.read_through("\r\n\r\n");
  peer.send("HTTP/1.1 403 Blocked by rule 200\r\nContent-Length: 0\r\n\r\n");
  EXPECT_EQ(peer.read_to_end(), "");
  EXPECT_THAT(outcome(), FailsSaying(Errc::unavailable, "proxy " + to_string(proxy.endpoint())));
  EXPECT_THAT(error->message, ::testing::Not(HasSubstr("me:p")));
}

std::string client_name(const ::testing::TestParamInfo<Client>& info) {
  return std::string(name_of(info.param));
}

INSTANTIATE_TEST_SUITE_P(, Trust, ::testing::Values(Client::fetch, Client::websocket), client_name);
INSTANTIATE_TEST_SUITE_P(, ThroughAProxy, ::testing::Values(Client::fetch, Client::websocket),
                         client_name);

TEST(Fetch, GivesUpOnASilentServerWhenTimeRunsOutOrItIsToldTo) {
  EventLoop loop;
  const RawListener silent(loop);
  const std::string url = "http://" + to_string(silent.endpoint());
  EXPECT_THAT(fetch({.url = url, .timeout = Duration(50)}), testing::FailsWith(Errc::unavailable));
  EXPECT_THAT(fetch({.url = url, .timeout = testing::kPatience, .give_up = [] { return true; }}),
              FailsSaying(Errc::unavailable, "aborted"));
}

}  // namespace
}  // namespace spoke::net
