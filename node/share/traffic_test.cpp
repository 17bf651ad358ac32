#include <csignal>
#include <cstdlib>
#include <future>

#include "node/share/origin.hpp"
#include "node/share/tunnel_fixture.hpp"
#include "shared/net/fetch.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::node {
namespace {

using namespace spoke::testing;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

// Requests to a real server, by the tunnel's public URL.
struct Traffic : TunnelFixture {
  Traffic() {
    open_origin(100);
    for (const auto& [name, value] : cloudflared.client_environment()) {
      ::setenv(name.c_str(), value.c_str(), 1);
    }
  }

  ~Traffic() override {
    for (const auto& [name, value] : cloudflared.client_environment()) {
      ::unsetenv(name.c_str());
      if (before.contains(name)) ::setenv(name.c_str(), before.at(name).c_str(), 1);
    }
  }

  void open_origin(std::int64_t connections) {
    const auto dial = [this](const net::OnDialled& done) {
      net::dial(loop, {.endpoint = server->endpoint()}, {}, done);
    };
    origin = must(Origin::open(
        loop, {.directory = options.directory, .connections = connections, .dial_hub = dial}));
    options.origin = origin->service();
  }

  // Answers with the Host header and the body, or greets a WebSocket with the header.
  static void serve(const net::Exchange& exchange) {
    const std::string host = exchange->request().header("host");
    if (exchange->request().header("upgrade").empty()) {
      return exchange->read_body(kMiB, [exchange, host](const Result<std::string>& body) {
        exchange->respond({.body = "https://" + host + must(body)});
      });
    }
    exchange->upgrade({}, [host](const auto& accepted) {
      const auto socket = must(accepted);
      socket->start({.on_message = [](auto) {}, .on_closed = [](const auto&) {}});
      socket->send("https://" + host);
    });
  }

  Result<net::Fetched> post(const std::string& url, const std::string& body = "") {
    auto reply = std::async(std::launch::async, net::fetch, net::Fetch{.url = url, .body = body});
    run_until("it is answered",
              [&] { return reply.wait_for(Duration(0)) == std::future_status::ready; });
    return reply.get();
  }

  std::string write_user_config() const {
    return home.write(".cloudflared/config.yml", "ingress:\n  - service: http_status:404\n");
  }

  Environment before = current_environment();
  std::unique_ptr<net::HttpServer> server =
      must(net::HttpServer::listen(loop, {"127.0.0.1", 0}, nullptr, serve));
  std::unique_ptr<Origin> origin;
};

TEST_F(Traffic, ReachesTheOriginByTheCurrentUrlOnly) {
  const std::string body(500'000, 'b');
  start();
  await_urls(1);
  EXPECT_TRUE(must(post(urls[0], body)).body == urls[0] + body);

  ::kill(launch(0).pid, SIGKILL);
  await_urls(2);
  EXPECT_EQ(must(post(urls[1])).body, urls[1]);
  EXPECT_THAT(post(urls[0]), FailsWith(Errc::unavailable));
}

TEST_F(Traffic, CarriesAWebSocketUntilTheTunnelStops) {
  start();
  await_urls(1);
  std::string greeting;
  bool closed = false;
  net::connect_websocket(loop, must(net::parse_url(urls[0])), {}, {}, {}, [&](const auto& socket) {
    must(socket)->start({.on_message = [&](std::string_view text) { greeting = text; },
                         .on_closed = [&](const auto&) { closed = true; }});
  });
  run_until("the origin greets us", [&] { return !greeting.empty(); });
  EXPECT_EQ(greeting, urls[0]);

  stop();
  run_until("the socket closes", [&] { return closed; });
}

TEST_F(Traffic, PastTheOriginsLimitIsTurnedAwayUntilAConnectionEnds) {
  open_origin(1);
  start();
  await_urls(1);
  std::shared_ptr<net::WebSocket> held;
  net::connect_websocket(loop, must(net::parse_url(urls[0])), {}, {}, {},
                         [&](const auto& socket) { held = must(socket); });
  run_until("one is open", [&] { return held != nullptr; });

  EXPECT_THAT(post(urls[0]), FailsWith(Errc::unavailable));

  held->close({net::kCloseLost});
  await("another gets through", [&] { return post(urls[0]).has_value(); });
}

TEST_F(Traffic, FromADirectoryTooDeepForASocketNeedsAQuickTunnel) {
  options.directory = home / std::string(120, 'd');
  EXPECT_THAT(Origin::open(loop, {.directory = options.directory, .is_named = true}),
              FailsSaying(Errc::unavailable, "shorter path"));

  open_origin(100);
  start();
  await_urls(1);
  must(post(urls[0]));

  const Path place = Path(options.origin.substr(options.origin.find('/'))).parent_path();
  EXPECT_EQ(std::filesystem::status(place).permissions(), std::filesystem::perms::owner_all);
  origin.reset();
  EXPECT_FALSE(std::filesystem::exists(place));
}

TEST_F(Traffic, ReachesTheOriginThroughANamedTunnel) {
  options.named = {cloudflared.add_named_tunnel(options.origin), kNamedTunnelHost};
  start();
  await_urls(1);

  EXPECT_EQ(must(post(urls[0])).body, "https://hub.example.test");
}

TEST_F(Traffic, IsNotAffectedByTheUsersConfigOrVariables) {
  const Path config = write_user_config();
  const auto written = std::filesystem::last_write_time(config);
  options.environment.insert(
      {{"TUNNEL_NAME", "mine"}, {"TUNNEL_HELLO_WORLD", "false"}, {"SPOKE_TUNNEL_SECRET", "s"}});
  start();
  await_urls(1);

  EXPECT_EQ(must(post(urls[0])).body, urls[0]);
  EXPECT_EQ(std::filesystem::last_write_time(config), written);
  EXPECT_THAT(launch(0).environment,
              ElementsAre(Key("HOME"), Key("TUNNEL_LOG_OUTPUT"), Key("TUNNEL_NO_PRECHECKS")));
}

// Or else the test above would prove nothing.
TEST_F(Traffic, IsAffectedByThemWhenCloudflaredIsRunPlainly) {
  write_user_config();
  const Words command{cloudflared.path(), "tunnel", "--url",
                      "http://" + to_string(server->endpoint())};
  Child plain(command, options.environment);
  plain.await_output("Registered tunnel connection");

  EXPECT_EQ(must(post(launch(0).url)).status, 404);
  EXPECT_THAT(run(command, {{"TUNNEL_NAME", "mine"}}).err, HasSubstr("failed to create tunnel"));
}

}  // namespace
}  // namespace spoke::node
