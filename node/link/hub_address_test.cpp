#include <fmt/core.h>

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "node/daemon/team_fixture.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/crypto/key.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// A server on a thread of its own, which counts the requests that reach it. With `hub` it passes
// `hub.identify` on to that URL, and it refuses everything else as a hub refuses a revoked node.
class Impostor {
 public:
  struct Options {
    bool tls = true;
    std::string hub;
    net::Endpoint address{"127.0.0.1", 0};
  };

  explicit Impostor(const Options& options)
      : hub_(options.hub),
        server_(must(net::HttpServer::listen(
            loop_, options.address,
            options.tls ? must(net::server_tls(certificate_, key_)) : nullptr,
            [this](const net::Exchange& each) { serve(each); }))) {}

  std::uint16_t port() const { return server_->endpoint().port; }
  std::string url() const { return "https://" + to_string(server_->endpoint()); }
  const std::string& certificate() const { return certificate_; }
  int requests() const { return requests_; }
  int credentials() const { return credentials_; }

 private:
  void serve(const net::Exchange& each) {
    ++requests_;
    if (each->request().bearer_token()) ++credentials_;
    if (hub_.empty() || each->request().target.segments.back() != "hub.identify") {
      return each->respond(net::json_response(fail(Errc::unauthorized, "revoked")));
    }
    each->read_body(kMiB, [this, each](const Result<std::string>& body) {
      each->respond(
          net::json_response(Api{hub_}.attempt("hub.identify", must(parse_json(must(body))))));
    });
  }

  net::EventLoop loop_;
  std::string hub_;
  std::atomic<int> requests_ = 0;
  std::atomic<int> credentials_ = 0;
  std::string key_ = new_private_key();
  std::string certificate_ = self_signed_certificate(key_, "IP:127.0.0.1");
  std::unique_ptr<net::HttpServer> server_;
  std::jthread thread_{[this](const std::stop_token& stop) {
    const std::stop_callback wake(stop, [this] { loop_.post([] {}); });
    loop_.run_until([&] { return stop.stop_requested(); });
  }};
};

void expect_refusal(const Finished& finished, const std::string& words) {
  EXPECT_EQ(finished.code, 1);
  EXPECT_THAT(finished.err, HasSubstr(words));
}

// The proxy has carried the question of who is there, and no secret.
void expect_only_identify(const FaultyProxy& proxy) {
  EXPECT_THAT(proxy.recorded(), HasSubstr("hub.identify"));
  EXPECT_THAT(proxy.recorded(), Not(HasSubstr("spi_")));
  EXPECT_THAT(proxy.recorded(), Not(HasSubstr("Bearer")));
}

using HubAddress = TeamWithNode;

TEST_F(HubAddress, SendsNothingToAServerWithAnotherCertificate) {
  const Impostor impostor({});
  const TestNode cy;

  expect_refusal(cy.spoke({"join", by_way_of(impostor.url(), hub.invite())}), "certificate");
  expect_refusal(ben.spoke({"hub-url", impostor.url()}), "certificate");
  proxy.redirect(impostor.port());
  ben.process().await_output("certificate");

  EXPECT_EQ(impostor.requests(), 0);
  proxy.redirect(hub.tls_port());
  ben.await_state("online");
}

TEST_F(HubAddress, RefusesALinkWithTheWrongFingerprintAndLeavesTheInviteUnused) {
  const TestNode cy;
  const std::string good = hub.invite();
  InviteLink link = must(parse_invite(good));
  link.fingerprint = fingerprint_of(public_key_of(new_private_key()));

  expect_refusal(cy.spoke({"join", format_invite(link), "--name", "eve"}), "fingerprint");

  EXPECT_THAT(cy.json({"status"})["workspaces"], IsEmpty());
  cy.join(good, "cy");
}

TEST_F(HubAddress, SendsNoSecretToAnotherHub) {
  const TestHub other;
  const FaultyProxy wire(other.port());
  const std::string url = "http://" + wire.address();

  expect_refusal(TestNode().spoke({"join", by_way_of(url, hub.invite())}), "different hub");
  expect_refusal(ben.spoke({"hub-url", url}), "different hub");

  expect_only_identify(wire);
  EXPECT_EQ(node_status()["url"], "https://" + proxy.address());
}

TEST_F(HubAddress, SendsNoSecretThroughAGoBetweenThatTheHubDoesNotList) {
  const FaultyProxy wire(hub.port());
  const std::string url = "http://" + wire.address();

  expect_refusal(TestNode().spoke({"join", by_way_of(url, hub.invite())}), "does not list");
  expect_refusal(ben.spoke({"hub-url", url}), "does not list");

  expect_only_identify(wire);
}

// 0.0.0.0 is not a loopback address, and yet leads nowhere but to this machine.
TEST_F(HubAddress, RefusesPlainHttpOffLoopback) {
  const FaultyProxy wire(hub.port());
  const std::string url = "http://0.0.0.0:" + std::to_string(wire.port());

  expect_refusal(TestNode().spoke({"join", by_way_of(url, hub.invite())}), "not encrypted");
  expect_refusal(ben.spoke({"hub-url", url}), "not encrypted");

  EXPECT_EQ(wire.connections(), 0);
}

TEST_F(HubAddress, WithTheOtherSchemeGetsAHint) {
  const Impostor plain({.tls = false});
  expect_refusal(ben.spoke({"hub-url", plain.url()}), "check that the port serves https");
  expect_refusal(ben.spoke({"hub-url", fmt::format("http://127.0.0.1:{}", hub.tls_port())}),
                 "use https");
}

TEST_F(HubAddress, IsTakenAsItIsPasted) {
  for (const char* pasted : {"\"{}\"", " {}.\r\n", "{}/w/main/c/general"}) {
    EXPECT_EQ(ben.json({"hub-url", fmt::format(fmt::runtime(pasted), hub.tls_url())})["url"],
              hub.tls_url());
  }
}

TEST_F(HubAddress, MovesARunningNodeToTheSameHubsNewAddress) {
  proxy.cut();

  ben.json({"hub-url", hub.tls_url()});

  ben.await_state("online");
  EXPECT_EQ(node_status()["url"], hub.tls_url());
}

TEST_F(HubAddress, MovesOnToTheNextAddressInTheMiddleOfARun) {
  FaultyProxy second(hub.tls_port());
  FaultyProxy third(hub.tls_port());
  const Words urls{"https://" + proxy.address(), "https://" + second.address(),
                   "https://" + third.address()};
  EXPECT_EQ(ben.json({"hub-url", urls[0], urls[1], urls[2], urls[0]})["urls"], urls);
  ben.add_agent("builder", "printf 'one '; " + gate("go") + "printf two");
  const std::string run = ada.ask("general", "@builder go");
  await_text(run, "one ");
  EXPECT_EQ(node_status()["url"], urls[0]);

  second.cut();
  proxy.cut();
  open_gate("go");

  EXPECT_EQ(ada.await_end(run)["text"], "one two");
  EXPECT_EQ(node_status()["url"], urls[2]);

  ben.stop();
  third.cut();
  second.restore();
  start_node();
  EXPECT_EQ(node_status()["url"], urls[1]);
  ben.json({"leave", "main"});
}

TEST_F(HubAddress, KeepsItsAddressesIfOneOfSeveralIsAnotherHub) {
  const TestHub other;
  const FaultyProxy wire(other.port());

  expect_refusal(ben.spoke({"hub-url", hub.tls_url(), "http://" + wire.address()}),
                 "different hub");

  expect_only_identify(wire);
  EXPECT_EQ(node_status()["url"], "https://" + proxy.address());
}

TEST_F(HubAddress, GoesThroughTheProxyThatTheEnvironmentNames) {
  const FaultyProxy wire(hub.tls_port());
  const ReservedPort closed;
  const std::string unreachable = "0.0.0.0:" + std::to_string(closed.number());
  TestNode cy(Environment{{"HTTPS_PROXY", "http://" + wire.address()}});

  cy.join(by_way_of("https://" + unreachable, hub.invite()), "cy");
  cy.start();

  cy.await_state("online");
  EXPECT_THAT(wire.recorded(), HasSubstr("CONNECT " + unreachable));
}

TEST_F(HubAddress, DoesNotWaitForOneThatIsSilent) {
  ben.json({"hub-url", "https://" + proxy.address(), hub.tls_url()});
  ben.stop();
  proxy.discard();
  ben.start();

  ben.json({"call", "hub.status"});  // A call waits for the link for less than a dial may take.

  EXPECT_EQ(node_status()["url"], hub.tls_url());
}

TEST(HubName, IsReachedByIpv4WhileItsIpv6RouteIsDead) {
  namespace ip = boost::asio::ip;
  if (run({"unshare", "--map-root-user", "--mount", "true"}).code != 0) GTEST_SKIP();
  const TestHub hub;
  // A listener whose queue is full ignores new connections, as a dead route does.
  net::EventLoop loop;
  const ip::tcp::endpoint dead(ip::address_v6::loopback(), hub.tls_port());
  ip::tcp::acceptor listener(loop.context());
  boost::system::error_code error;
  if (listener.open(ip::tcp::v6(), error) || listener.bind(dead, error)) GTEST_SKIP();
  listener.listen(0);
  ip::tcp::socket queued(loop.context());
  queued.connect(dead);
  const TestNode ben;
  const std::string hosts = ben.work().write("hosts", "::1 hub.test\n127.0.0.1 hub.test\n");
  const std::string link =
      by_way_of(fmt::format("https://hub.test:{}", hub.tls_port()), hub.invite());

  output_of(run({"unshare", "--map-root-user", "--mount", "sh", "-c",
                 R"(mount --bind "$0" /etc/hosts && spoke join "$1" --name ben)", hosts, link},
                ben.environment()));

  EXPECT_EQ(ben.json({"status"})["workspaces"][0]["state"], "online");
}

TEST(HubIdentity, IsProvedAtItsPlainListenerThoughAnotherProgramRelaysTheQuestion) {
  const TestHub hub;
  TestNode ben;
  ben.join(by_way_of(fmt::format("http://localhost:{}", hub.port()), hub.invite()), "ben");
  // The name now leads to another loopback address, as it does to ::1 on many systems.
  if (run({"unshare", "--map-root-user", "--mount", "true"}).code != 0) GTEST_SKIP();
  const Impostor relay({.tls = false, .hub = hub.url(), .address = {"127.0.0.2", hub.port()}});
  const std::string hosts = ben.work().write("hosts", "127.0.0.2 localhost\n");

  expect_refusal(run({"unshare", "--map-root-user", "--mount", "sh", "-c",
                      R"(mount --bind "$0" /etc/hosts && spoke leave main)", hosts},
                     ben.environment()),
                 "does not hold the hub's key");

  EXPECT_GT(relay.requests(), 0);
  EXPECT_EQ(relay.credentials(), 0);
}

TEST(HubIdentity, IsProvedAtAPlainAddressBeforeEachConnection) {
  TestHub hub;
  TestNode ben;
  ben.join(by_way_of(hub.url(), hub.invite()), "ben");
  hub.stop();
  const Impostor impostor({.tls = false, .address = {"127.0.0.1", hub.port()}});

  ben.start();
  ben.process().await_output("not as Spoke does");
  expect_refusal(ben.spoke({"leave", "main"}), "not as Spoke does");

  EXPECT_EQ(impostor.credentials(), 0);
}

// A node that knows its hub at `proxy`, and that trusts the impostors' certificates by authority.
struct HubBehindAProxy : ::testing::Test {
  void expect_no_credential_for(const Impostor& impostor, const std::string& complaint) {
    ben.stop();
    files.write("ca.pem", impostor.certificate());
    proxy.redirect(impostor.port());

    ben.start();
    ben.process().await_output(complaint);
    expect_refusal(ben.spoke({"leave", "main"}), complaint);

    EXPECT_GT(impostor.requests(), 0);
    EXPECT_EQ(impostor.credentials(), 0);
    proxy.redirect(hub.tls_port());
    ben.await_state("online");
  }

  void SetUp() override {
    ben.join(by_way_of("https://" + proxy.address(), hub.invite()), "ben");
    ben.start();
    ben.await_state("online");
  }

  Scratch files;
  TestHub hub;
  FaultyProxy proxy{hub.tls_port()};
  TestNode ben{{{"SSL_CERT_FILE", files / "ca.pem"}}};
};

TEST_F(HubBehindAProxy, SendsNoCredentialToAnotherProgramAndDoesNotBelieveItsRefusal) {
  expect_no_credential_for(Impostor({}), "not as Spoke does");
}

TEST_F(HubBehindAProxy, SendsNoCredentialToAnotherHub) {
  const TestHub other;
  expect_no_credential_for(Impostor({.hub = other.url()}), "different hub");
}

TEST_F(HubBehindAProxy, SendsNoCredentialToWhoeverRelaysTheQuestion) {
  expect_no_credential_for(Impostor({.hub = hub.url()}), "does not list");
}

TEST(HubIdentity, OutlastsASuppliedCertificatesKey) {
  const Scratch files;
  const auto renew = [&] {
    const std::string key = new_private_key();
    files.write("cert", self_signed_certificate(key, "IP:127.0.0.1"));
    files.write("key", key);
  };
  renew();
  TestHub hub({"--tls-cert", files / "cert", "--tls-key", files / "key"});
  const TestNode ben(hub, "ben");

  hub.stop();
  renew();
  hub.start();

  await("it is back", [&] { return ben.spoke({"call", "hub.status"}).code == 0; });
}

}  // namespace
}  // namespace spoke::testing
