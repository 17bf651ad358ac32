#include "shared/net/websocket.hpp"

#include "shared/net/test_network.hpp"

namespace spoke::net {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::must;

// One end of a WebSocket, and what has happened to it.
struct End {
  void start(std::shared_ptr<WebSocket> opened) {
    socket = std::move(opened);
    socket->start({.on_message = [this](std::string_view text) { messages.emplace_back(text); },
                   .on_closed =
                       [this](const Closed& why) {
                         EXPECT_FALSE(closed);
                         closed = why;
                       },
                   .on_too_large = [this] { socket->send("too large"); }});
  }

  WebSocketOptions options{.heartbeat = 10min, .batch = false};
  std::shared_ptr<WebSocket> socket;
  std::vector<std::string> messages;
  std::optional<Closed> closed;
};

struct WebSockets : ::testing::Test {
  void listen(const TlsContext& tls) {
    listener =
        must(HttpServer::listen(loop, {"127.0.0.1", 0}, tls, [this](const Exchange& exchange) {
          if (exchange->request().bearer_token() != "right") {
            return exchange->respond(json_response(fail(Errc::unauthorized, "who?")));
          }
          exchange->upgrade(server.options, [this](auto socket) { server.start(must(socket)); });
        }));
  }

  Result<> connect(const std::string& authorization = "Bearer right") {
    listen(identity.tls);
    std::optional<Result<>> outcome;
    connect_websocket(loop, {.secure = true, .endpoint = listener->endpoint(), .path = "/ws"},
                      {identity.pin}, {{"authorization", authorization}}, client.options,
                      [&](const Result<std::shared_ptr<WebSocket>>& socket) {
                        if (socket) client.start(*socket);
                        outcome = socket ? Result<>() : fail(socket.error());
                      });
    spin_until(loop, [&] { return outcome && (!*outcome || server.socket); });
    return *outcome;
  }

  // A client that shakes hands, and then does nothing by itself.
  RawPeer connect_raw() {
    listen(nullptr);
    RawPeer peer(loop, listener->endpoint());
    peer.send(
        "GET /ws HTTP/1.1\r\nHost: hub\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Authorization: Bearer right\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    peer.read_through("\r\n\r\n");
    spin_until(loop, [&] { return server.socket != nullptr; });
    return peer;
  }

  Closed await_close(const End& end) {
    spin_until(loop, [&] { return end.closed.has_value(); });
    return *end.closed;
  }

  void await_messages(const End& end, std::size_t count) {
    spin_until(loop, [&] { return end.messages.size() >= count || end.closed; });
  }

  // Whether both ends stay open for that long.
  bool stays_open_for(Duration time) {
    return !loop.run_until([&] { return client.closed || server.closed; }, time);
  }

  EventLoop loop;
  Identity identity;
  std::unique_ptr<HttpServer> listener;
  End server;
  End client;
};

TEST_F(WebSockets, CarryMessagesOfAnySizeBothWaysInOrder) {
  must(connect());
  const std::vector<std::string> sent{"one", "", std::string(kMiB, 'x'), "é€😀"};
  for (const auto& text : sent) {
    client.socket->send(text);
    server.socket->send(text);
  }
  await_messages(server, sent.size());
  await_messages(client, sent.size());
  EXPECT_TRUE(server.messages == sent);
  EXPECT_TRUE(client.messages == sent);
}

TEST_F(WebSockets, FramesSentInOneTurnLeaveAsOneArray) {
  server.options.batch = true;
  must(connect());
  for (const char* frame : {"1", "2", "3"}) server.socket->send(frame);
  await_messages(client, 1);
  server.socket->send("4");
  await_messages(client, 2);
  EXPECT_THAT(client.messages, ElementsAre("[1,2,3]", "4"));
  spin_until(loop, [&] { return server.socket->queued_bytes() == 0; });
}

TEST_F(WebSockets, ARefusedUpgradeComesBackAsItsError) {
  EXPECT_THAT(connect("Bearer wrong"), testing::FailsSaying(Errc::unauthorized, "who?"));
}

TEST_F(WebSockets, CloseSendsWhatIsQueuedAndThenTheFirstReason) {
  must(connect());
  server.socket->send("last words");
  server.socket->close({4001, "revoked"});
  server.socket->close({4002, "replaced"});
  server.socket->send("too late");
  EXPECT_FALSE(server.closed);

  EXPECT_EQ(await_close(client).code, 4001);
  EXPECT_EQ(client.closed->reason, "revoked");
  EXPECT_THAT(client.messages, ElementsAre("last words"));
  EXPECT_EQ(await_close(server).code, 4001);
}

TEST_F(WebSockets, ALongReasonIsCutBetweenCharacters) {
  must(connect());
  server.socket->close({4001, std::string(122, 'x') + "€"});
  EXPECT_EQ(await_close(client).reason, std::string(122, 'x'));
}

TEST_F(WebSockets, BothEndsMayCloseAtOnce) {
  must(connect());
  server.socket->close({4001, ""});
  client.socket->close({kCloseNormal, ""});
  EXPECT_EQ(await_close(server).code, 4001);
  EXPECT_EQ(await_close(client).code, kCloseNormal);
}

TEST_F(WebSockets, AClosedConnectionIsFreed) {
  must(connect());
  client.socket->close({kCloseNormal, ""});
  const std::weak_ptr<WebSocket> one = std::exchange(client.socket, nullptr);
  const std::weak_ptr<WebSocket> other = std::exchange(server.socket, nullptr);
  EXPECT_TRUE(loop.run_until([&] { return one.expired() && other.expired(); }, testing::kPatience));
}

TEST_F(WebSockets, AMessagePastTheLimitIsAnsweredAndEndsTheConnection) {
  server.options.max_message_bytes = kKiB;
  must(connect());
  client.socket->send(std::string(kKiB, 'x'));
  client.socket->send(std::string(kKiB + 1, 'x'));
  EXPECT_EQ(await_close(client).code, kCloseTooLarge);
  EXPECT_THAT(client.closed->reason, HasSubstr("1 KiB"));
  EXPECT_THAT(client.messages, ElementsAre("too large"));
  EXPECT_EQ(server.messages.size(), 1U);
}

TEST_F(WebSockets, ASenderHearsTheRefusalOfAMessageThatItIsStillSending) {
  server.options.max_message_bytes = kKiB;
  must(connect());
  client.socket->send(std::string(8 * kMiB, 'x'));
  EXPECT_EQ(await_close(client).code, kCloseTooLarge);
  EXPECT_TRUE(server.messages.empty());
}

TEST_F(WebSockets, APausedReaderGetsEverythingOnceItResumes) {
  must(connect());
  server.socket->pause_reading(true);
  for (const char* text : {"1", "2", "3"}) client.socket->send(text);
  spin_until(loop, [&] { return client.socket->queued_bytes() == 0; });
  server.socket->send("round trip");
  await_messages(client, 1);
  EXPECT_LE(server.messages.size(), 1U);  // One read was already under way.

  server.socket->pause_reading(false);
  await_messages(server, 3);
  EXPECT_THAT(server.messages, ElementsAre("1", "2", "3"));
}

TEST_F(WebSockets, HeartbeatsKeepAQuietConnectionOpen) {
  server.options.heartbeat = 50ms;
  must(connect());
  EXPECT_TRUE(stays_open_for(500ms));
}

TEST_F(WebSockets, PausingIsNotTakenForThePeersSilence) {
  server.options.heartbeat = client.options.heartbeat = 50ms;
  must(connect());
  server.socket->pause_reading(true);
  client.socket->send("ends the read under way");
  EXPECT_TRUE(stays_open_for(500ms));
}

TEST_F(WebSockets, APeerThatFallsSilentIsDropped) {
  server.options.heartbeat = 20ms;
  const RawPeer peer = connect_raw();
  EXPECT_EQ(await_close(server).code, kCloseLost);
  EXPECT_THAT(server.closed->reason, HasSubstr("heartbeat"));
}

TEST_F(WebSockets, APeerThatVanishesIsNoticedWhileWeWrite) {
  RawPeer peer = connect_raw();
  server.socket->send(std::string(16 * kMiB, 'x'));
  ASSERT_TRUE(peer.discard(1));
  peer.close();
  EXPECT_EQ(await_close(server).code, kCloseLost);
}

TEST_F(WebSockets, APeerThatStopsReadingIsDroppedAtABoundedCost) {
  const RawPeer peer = connect_raw();
  const auto frame = std::make_shared<const std::string>(kMiB, 'x');
  for (int sent = 0; sent < 1000; ++sent) {
    server.socket->send(frame);
    loop.run_until([] { return false; }, 0ms);
    ASSERT_LE(server.socket->queued_bytes(), kMaxReplyBytes + kMiB);
  }
  EXPECT_THAT(await_close(server).reason, HasSubstr("too slowly"));
}

TEST_F(WebSockets, APeerThatStopsReadingCannotHoldUpAClose) {
  const RawPeer peer = connect_raw();
  server.socket->send(std::string(16 * kMiB, 'x'));
  server.socket->close({4001, "revoked"});
  EXPECT_EQ(await_close(server).code, 4001);
}

TEST_F(WebSockets, APeerThatStopsInTheMiddleOfAMessageMissesItsHeartbeats) {
  server.options.heartbeat = 50ms;
  const RawPeer peer = connect_raw();
  server.socket->send(std::string(16 * kMiB, 'x'));
  EXPECT_THAT(await_close(server).reason, HasSubstr("heartbeat"));
}

// No ping or pong can pass a message that is being written.
TEST_F(WebSockets, AMessageMayTakeManyHeartbeatsToCrossASlowLink) {
  server.options.heartbeat = 100ms;
  RawPeer peer = connect_raw();
  server.socket->send(std::string(48 * kMiB, 'x'));
  while (server.socket->queued_bytes() > 0) {
    ASSERT_TRUE(stays_open_for(20ms));
    ASSERT_TRUE(peer.discard(kMiB));
  }
}

TEST_F(WebSockets, AFrameThatBreaksTheProtocolEndsTheConnection) {
  RawPeer peer = connect_raw();
  peer.send("\x81\x02hi");  // A client must mask what it sends.
  EXPECT_EQ(await_close(server).code, kCloseLost);
  EXPECT_TRUE(server.messages.empty());
}

}  // namespace
}  // namespace spoke::net
