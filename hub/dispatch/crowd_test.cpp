#include <deque>

#include "hub/dispatch/capped_hub.hpp"
#include "hub/dispatch/fair_queue.hpp"
#include "hub/http/resource_fixture.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/net/fetch.hpp"
#include "shared/net/test_network.hpp"
#include "shared/testing/test_database.hpp"

// Slow, silent and flooding peers, beside one who must still be served.
namespace spoke::testing {
namespace {

using ::testing::StartsWith;

std::string head_of(std::string_view request, const Api& api, std::string_view headers = "") {
  return fmt::format("{} HTTP/1.1\r\nHost: hub\r\nAuthorization: Bearer {}\r\n{}\r\n", request,
                     api.token, headers);
}

std::string post_of(const std::string& method, const Api& api, const Json& params) {
  const std::string body = dump_json(params);
  return head_of("POST /api/" + method, api, fmt::format("Content-Length: {}\r\n", body.size())) +
         body;
}

std::string upgrade_of(const std::string& path, const Api& api, const std::string& more = "") {
  return head_of("GET " + path, api,
                 "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                 "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
                     more);
}

// Connections that each say one thing, and then neither speak nor listen unless the test does.
struct Crowd {
  net::RawPeer& add(std::uint16_t port, std::string_view words) {
    net::RawPeer& peer = peers.emplace_back(loop, net::Endpoint{"127.0.0.1", port});
    peer.send(words);
    return peer;
  }

  net::EventLoop loop;
  std::deque<net::RawPeer> peers;
};

// A hub with few descriptors, and no deadline that could come to its help.
struct FewDescriptors : ::testing::Test {
  void limit_to(int descriptors) {
    prepare_to_serve();
    hub.stop();
    process
        .emplace(Words{"sh",
                       "-c",
                       fmt::format(R"(ulimit -n {} && exec "$@")", descriptors),
                       "sh",
                       built("spoke-hub"),
                       "serve",
                       "--json",
                       hub.store()[0],
                       hub.store()[1],
                       "--listen",
                       fmt::format("127.0.0.1:{}", hub.tls_port()),
                       "--http-listen",
                       fmt::format("127.0.0.1:{}", hub.port()),
                       "--heartbeat",
                       "1h",
                       "--head-timeout",
                       "1h",
                       "--body-timeout",
                       "1h",
                       "--idle-timeout",
                       "1h"})
        .await_output("httpUrl");
  }

  void expect_ada_served() const {
    for (const std::string& base : {hub.url(), hub.tls_url()}) {
      const auto response = net::fetch({base + "/api/messages.send",
                                        {{"authorization", "Bearer " + ada.token}},
                                        R"({"channel":"general","text":"still here"})",
                                        pins,
                                        kPatience});
      EXPECT_EQ(must(response).status, 200) << base;
    }
  }

  TestHub hub;
  Api ada = hub.join("ada");
  Api ben = hub.join("ben");
  net::Pins pins{must(parse_invite(hub.invite())).fingerprint};
  std::optional<Child> process;
};

TEST_F(FewDescriptors, AreNotUsedUpByStrangersWhoStall) {
  limit_to(128);
  WsClient connected(ada);
  const std::vector<std::pair<std::uint16_t, std::string>> stalls{
      {hub.port(), ""},
      {hub.port(), "GET /healthz HTTP/1.1\r\nHo"},
      {hub.port(), "GET /healthz HTTP/1.1\r\n\r\n"},
      {hub.port(), "POST /api/invites.accept HTTP/1.1\r\nContent-Length: 100\r\n\r\n{"},
      {hub.tls_port(), ""},
      {hub.tls_port(), "\x16\x03\x01\x02"}};
  for (const auto& [port, words] : stalls) {
    SCOPED_TRACE(words);
    Crowd crowd;
    for (int i = 0; i < 200; ++i) crowd.add(port, words);
    expect_ada_served();
    crowd.peers.front().read_to_end();
  }
  EXPECT_TRUE(connected.attempt("hub.status"));
  EXPECT_THAT(process->err(), Not(HasSubstr("cannot accept")));
}

TEST_F(FewDescriptors, AreNotUsedUpByOneCredentialAndStrangersTogether) {
  limit_to(128);
  Crowd crowd;
  for (int i = 0; i < 64; ++i) {
    ASSERT_THAT(crowd.add(hub.port(), upgrade_of("/ws", ben)).read_through("\r\n\r\n"),
                StartsWith("HTTP/1.1 101"));
  }
  EXPECT_THAT(ben.attempt("hub.status"), FailsSaying(Errc::rate_limited, "64 connections"));
  for (int i = 0; i < 200; ++i) crowd.add(hub.tls_port(), "");
  expect_ada_served();
  EXPECT_THAT(process->err(), HasSubstr("cannot accept"));
}

TEST_F(FewDescriptors, AreNotUsedUpByStrangersAtTheGateway) {
  limit_to(320);
  Crowd crowd;
  for (int i = 0; i < 400; ++i) {
    crowd.add(hub.port(), upgrade_of("/gateway", {})).read_through("connect.challenge");
  }
  expect_ada_served();
  EXPECT_THAT(process->err(), Not(HasSubstr("cannot accept")));
}

TEST_F(FewDescriptors, AreNotUsedUpByStrangersCallsWhileTheStoreIsSlow) {
  limit_to(128);
  const std::string joining = post_of("invites.accept", {}, {{"invite", "none"}});
  Crowd crowd;
  sql::Database store = open_store(hub);
  const sql::Transaction holding_the_lock(store, sql::Transaction::Mode::write);
  for (int i = 0; i < 150; ++i) crowd.add(hub.port(), joining);

  EXPECT_THAT(crowd.peers.back().read_through("}"), StartsWith("HTTP/1.1 429"));
  EXPECT_TRUE(ada.attempt("hub.status"));
}

TEST_F(FewDescriptors, AreNotUsedUpByTokensToCheckWhileReadsAreSlow) {
  const TestDatabase database;
  hub.move_to({"--database", database.url()});
  limit_to(128);
  sql::Database store = database.open();
  {
    const sql::Transaction blocking(store, sql::Transaction::Mode::read);
    store.run("LOCK TABLE credentials");
    Crowd crowd;
    const std::string asking = post_of("hub.status", {.token = "made-up"}, Json::object());
    for (int i = 0; i < 150; ++i) crowd.add(hub.port(), asking);
    EXPECT_THAT(crowd.peers.back().read_through("}"), StartsWith("HTTP/1.1 429"));
    EXPECT_EQ(must(net::fetch({hub.url() + "/healthz"})).status, 200);
  }
  await("it is ready", [&] { return must(net::fetch({hub.url() + "/readyz"})).status == 200; });
  process.reset();
}

TEST(Connections, OfEveryKindCountForTheirCredentialUntilTheyClose) {
  const TestHub hub(Team::patient({"--max-connections", "4"}));
  const Api ada = hub.join("ada");
  const PlayedRun run(hub, ada);
  const auto is_full = [&] { return !ada.attempt("hub.status"); };
  const auto open_gateway = [&] {
    auto client = must(WsClient::connect(hub.url() + "/gateway", {}));
    const Json params{{"minProtocol", 3}, {"maxProtocol", 3}, {"auth", {{"token", ada.token}}}};
    return client->attempt("connect", params).map([&](const Json&) { return std::move(client); });
  };
  Crowd crowd;
  crowd.add(hub.port(), upgrade_of("/ws", ada)).read_through("101");
  crowd.add(hub.port(), head_of("GET " + run.path(), ada)).read_through("run.started");
  const auto gateway = must(open_gateway());
  EXPECT_FALSE(is_full());
  crowd
      .add(hub.port(),
           head_of("POST /api/hub.status", ada, "Content-Length: 2\r\nExpect: 100-continue\r\n"))
      .read_through("100");

  EXPECT_THAT(ada.attempt("hub.status"), FailsSaying(Errc::rate_limited, "4 connections"));
  EXPECT_THAT(open_gateway(), FailsWith(Errc::rate_limited));
  EXPECT_TRUE(hub.join("ben").attempt("hub.status"));
  for (std::size_t i = 0; i < 3; ++i) {
    crowd.peers[i].close();
    await("there is room again", [&] { return !is_full(); });
    crowd.add(hub.port(), upgrade_of("/ws", ada)).read_through("101");
    EXPECT_TRUE(is_full());
  }
}

TEST(UnfinishedBodies, AreHeldOnlyUpToALimit) {
  const CappedHub capped({"--max-buffered-bytes", std::to_string(16 * kMiB)});
  const std::string most =
      head_of("POST /api/hub.status", capped.ada, fmt::format("Content-Length: {}\r\n", 4 * kMiB)) +
      std::string((4 * kMiB) - 2, ' ');
  Crowd crowd;
  for (int i = 0; i < 40; ++i) crowd.add(capped.hub.port(), most);

  crowd.peers.back().send("{}");
  EXPECT_THAT(crowd.peers.back().read_through("}"), StartsWith("HTTP/1.1 200"));
  EXPECT_EQ(crowd.peers.front().read_to_end(), "");
}

TEST(LargeAnswers, AreNotMadeFasterThanTheirReaderTakesThem) {
  const CappedHub capped;
  const Api& ada = capped.ada;
  for (int i = 0; i < 2; ++i) ada.send("general", std::string(256 * kKiB, 'x'));
  WsClient stalled(ada);
  stalled.send_text(array_of(frame_of("messages.list", R"({"channel":"general"})"), 500));
  must(stalled.reply(1));

  // Each of these would have waited behind all that the hub had taken.
  for (int i = 0; i < 10; ++i) ada.call("hub.status");
  EXPECT_EQ(must(stalled.reply(1))["messages"].size(), 2U);
}

TEST(Subscriptions, InAFloodOnOneConnectionLeaveTheLastOneWorking) {
  const CappedHub capped;
  WsClient client(capped.ada);
  client.send_text(array_of(frame_of("events.subscribe", "{}"), 1000));
  for (int i = 0; i < 1000; ++i) must(client.reply(1));

  capped.ada.send("general", "heard");
  EXPECT_EQ(client.next_event()["payload"]["message"]["text"], "heard");
}

TEST(LargeWrites, PastWhatOneConnectionMayHaveInFlightTakeEffectInOrder) {
  const CappedHub capped;
  WsClient client(capped.ada);
  for (const std::string& text : numbers(8)) {
    std::string frame =
        frame_of("messages.send", dump_json({{"channel", "general"}, {"text", text}}));
    frame.resize(kMiB, ' ');
    client.send_text(std::move(frame));
  }
  for (int i = 0; i < 8; ++i) must(client.reply(1));
  EXPECT_EQ(capped.ada.texts("general"), numbers(8));
}

TEST(LargeToolCalls, ThatWaitDoNotHoldUpTheirConnection) {
  const Team team;
  const PlayedNode node(team.ben, "builder");
  WsClient client(team.ada);
  for (int i = 0; i < 3; ++i) {
    std::string frame =
        frame_of("tools.invoke",
                 R"({"name":"ask","agent":"builder","args":{"text":"go"},"timeoutMs":60000})");
    frame.resize(kMiB, ' ');
    client.send_text(std::move(frame));
  }
  await("all have begun", [&] { return client.call("runs.list")["runs"].size() == 3; });

  for (const Json& run : client.call("runs.list")["runs"].get<std::vector<Json>>()) {
    client.call("runs.cancel", {{"runId", run["id"]}});
    EXPECT_THAT(dump_json(must(client.reply(1))), HasSubstr("cancelled"));
  }
}

TEST(CompressedFrames, AreNeitherOfferedNorInflated) {
  const CappedHub capped;
  Crowd crowd;
  net::RawPeer& peer =
      crowd.add(capped.hub.port(),
                upgrade_of("/ws", capped.ada, "Sec-WebSocket-Extensions: permessage-deflate\r\n"));
  EXPECT_THAT(peer.read_through("\r\n\r\n"), Not(HasSubstr("deflate")));

  // A text frame with the bit for compression, and then a close frame with 1002.
  peer.send("\xC1\x81mask!");
  EXPECT_EQ(peer.read_to_end(), "\x88\x02\x03\xEA");
}

TEST(FairQueue, LetsOneCredentialsFloodWaitForItselfAlone) {
  const CredentialId flooder{"flooder"};
  hub::FairQueue reads;
  std::vector<int> started;
  for (int i = 0; i < 1000; ++i) reads.acquire(flooder, [&started, i] { started.push_back(i); });
  reads.acquire({"another"}, [&] { started.push_back(-1); });
  reads.release(flooder);

  EXPECT_THAT(started, ElementsAre(0, 1, 2, -1, 3));
  EXPECT_EQ(reads.waiting(flooder), 996);
}

}  // namespace
}  // namespace spoke::testing
