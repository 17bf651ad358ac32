#include "shared/net/http_server.hpp"

#include <fmt/core.h>

#include <thread>

#include "shared/net/idle_connections.hpp"
#include "shared/net/stream.hpp"
#include "shared/net/test_network.hpp"
#include "shared/testing/child.hpp"

namespace spoke::net {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using testing::must;
using ::testing::StartsWith;

constexpr std::string_view kChunked = "POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";

// /echo answers with the body in brackets, /hold keeps the request, and /drop forgets it.
struct Http : ::testing::Test {
  void listen(const TlsContext& tls) {
    server = must(HttpServer::listen(loop, {"127.0.0.1", 0}, tls,
                                     [this](const Exchange& exchange) { handle(exchange); }));
  }

  void SetUp() override { listen(nullptr); }

  void handle(const Exchange& exchange) {
    seen.push_back(exchange->request());
    const std::string name = seen.back().target.segments.at(0);
    if (name == "hold") held = exchange;
    if (name == "refuse") exchange->respond(json_response(fail(Errc::unauthorized, "who?")));
    if (name != "echo") return;
    exchange->read_body(limit, [this, exchange](const Result<std::string>& body) {
      bodies.push_back(body);
      exchange->respond(body ? HttpResponse{.body = fmt::format("[{}]", *body)}
                             : json_response(fail(body.error())));
    });
  }

  RawPeer client() { return {loop, server->endpoint()}; }

  // All that the server says before it closes.
  std::string answer_to(std::string_view request) {
    RawPeer peer = client();
    peer.send(request);
    return peer.read_to_end();
  }

  EventLoop loop;
  std::unique_ptr<HttpServer> server;
  std::int64_t limit = 10;
  std::vector<HttpRequest> seen;
  std::vector<Result<std::string>> bodies;
  Exchange held;
};

TEST_F(Http, HandsOverTheHeadWithLowerCaseNames) {
  answer_to("PUT /drop/a?b=c HTTP/1.1\r\nX-Thing:  Value \r\n\r\n");
  ASSERT_EQ(seen.size(), 1U);
  EXPECT_EQ(seen[0].method, "PUT");
  EXPECT_EQ(seen[0].target.query.at("b"), "c");
  EXPECT_EQ(seen[0].header("x-thing"), "Value");
  EXPECT_FALSE(seen[0].secure);
}

TEST_F(Http, AnswersPipelinedRequestsInOrderOnOneConnection) {
  EXPECT_THAT(answer_to("POST /echo HTTP/1.1\r\nContent-Length: 3\r\nX-Only: 1\r\n\r\none"
                        "GET /echo HTTP/1.1\r\nConnection: close\r\n\r\n"),
              AllOf(HasSubstr("[one]HTTP/1.1 200"), EndsWith("\r\n\r\n[]")));
  EXPECT_EQ(seen.at(1).header("x-only"), "");
}

TEST_F(Http, ReadsARequestThatArrivesAByteAtATime) {
  RawPeer peer = client();
  for (const char byte : std::string(kChunked) + "2\r\nab\r\n1\r\nc\r\n0\r\n\r\n") {
    peer.send({&byte, 1});
  }
  EXPECT_THAT(peer.read_through("]"), EndsWith("[abc]"));
}

// One connection's end can wake the one that is accepted next, before that has sent anything.
TEST_F(Http, NeverTakesTlsForPlainHttpWhileOtherConnectionsEnd) {
  constexpr std::string_view kBadHello{"\x16\x03\x01\x00\x05hello\r\n\r\n", 14};
  server->use_tls(Identity().tls);
  const Socket::endpoint_type address(boost::asio::ip::address_v4::loopback(),
                                      server->endpoint().port);
  const auto count_http_answers = [&] {
    EventLoop own_loop;
    int count = 0;
    for (int round = 0; round < 300; ++round) {
      Socket ending(own_loop.context());
      Socket next(own_loop.context());
      ending.connect(address);
      ending.send(boost::asio::buffer(kBadHello));
      next.connect(address);
      ending.close();
      std::this_thread::sleep_for(Duration(2));
      next.send(boost::asio::buffer(kBadHello));
      char first = 0;
      ErrorCode closed;
      next.read_some(boost::asio::buffer(&first, 1), closed);
      count += first == 'H' ? 1 : 0;
    }
    return count;
  };

  EXPECT_EQ(beside(loop, count_http_answers), 0);
}

TEST_F(Http, AnswersHeadWithALengthAndNoBody) {
  EXPECT_THAT(answer_to("HEAD /echo HTTP/1.0\r\n\r\n"),
              AllOf(HasSubstr("Content-Length: 2\r\n"), EndsWith("\r\n\r\n")));
}

TEST_F(Http, TakesABodyOfExactlyTheLimit) {
  EXPECT_THAT(answer_to("POST /echo HTTP/1.0\r\nContent-Length: 10\r\n\r\n0123456789"),
              EndsWith("[0123456789]"));
}

TEST_F(Http, RefusesALongerBodyBeforeItIsSent) {
  EXPECT_THAT(
      answer_to("POST /echo HTTP/1.1\r\nContent-Length: 11\r\nExpect: 100-continue\r\n\r\n"),
      AllOf(StartsWith("HTTP/1.1 413"), HasSubstr("limit of 10 bytes")));
}

TEST_F(Http, ARefusalReachesAClientThatSendsItsWholeBodyFirst) {
  const std::string body(8 * kMiB, 'x');
  EXPECT_THAT(answer_to(fmt::format("POST /echo HTTP/1.1\r\nContent-Length: {}\r\n\r\n{}",
                                    body.size(), body)),
              StartsWith("HTTP/1.1 413"));
}

TEST_F(Http, RefusesChunksThatAddUpPastTheLimit) {
  EXPECT_THAT(answer_to(std::string(kChunked) + "6\r\n012345\r\n5\r\n67890\r\n0\r\n\r\n"),
              StartsWith("HTTP/1.1 413"));
}

TEST_F(Http, RefusesAChunkHeaderThatNeverEnds) {
  RawPeer peer = client();
  peer.send(std::string(kChunked) + "1;" + std::string(kMiB, 'x'));
  EXPECT_THAT(peer.read_to_end(), StartsWith("HTTP/1.1 413"));
}

TEST_F(Http, RefusesHeadersPastTheLimit) {
  EXPECT_THAT(answer_to("GET /echo HTTP/1.1\r\nX: " + std::string(20'000, 'x') + "\r\n\r\n"),
              AllOf(StartsWith("HTTP/1.1 413"), HasSubstr("16 KiB")));
  std::string many = "GET /echo HTTP/1.0\r\n";
  while (many.size() < 200'000) many += "X: 0123456789\r\n";
  EXPECT_THAT(answer_to(many + "\r\n"), StartsWith("HTTP/1.1 413"));
  EXPECT_TRUE(seen.empty());
}

TEST_F(Http, RefusesWhatIsNotHttp) {
  for (const char* request :
       {"hello\r\n\r\n", "\x16\x03\x01\x02", "GET /%zz HTTP/1.0\r\n\r\n",
        "POST /echo HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
        "POST /echo HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n"}) {
    EXPECT_THAT(answer_to(request), AllOf(StartsWith("HTTP/1.1 400"), HasSubstr("invalid_request")))
        << request;
  }
  EXPECT_TRUE(seen.empty());
}

TEST_F(Http, NeverTakesAnUnreadBodyForTheNextRequest) {
  EXPECT_THAT(answer_to("POST /refuse HTTP/1.1\r\nContent-Length: 22\r\n\r\n"
                        "GET /echo HTTP/1.1\r\n\r\n"),
              StartsWith("HTTP/1.1 401"));
  EXPECT_EQ(seen.size(), 1U);
}

TEST_F(Http, AsksForTheBodyOfAClientThatWaits) {
  RawPeer peer = client();
  peer.send("POST /echo HTTP/1.1\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n");
  EXPECT_THAT(peer.read_through("\r\n\r\n"), StartsWith("HTTP/1.1 100"));
  peer.send("hi");
  EXPECT_THAT(peer.read_through("]"), EndsWith("[hi]"));
}

TEST_F(Http, ABodyCutShortIsAFailure) {
  RawPeer peer = client();
  peer.send("POST /echo HTTP/1.1\r\nContent-Length: 5\r\n\r\nhi");
  peer.close();
  spin_until(loop, [&] { return !bodies.empty(); });
  EXPECT_THAT(bodies[0], testing::FailsSaying(Errc::invalid_request, "cut short"));
}

TEST_F(Http, ARequestCanBeAnsweredAfterTheServerHasStopped) {
  RawPeer peer = client();
  peer.send("GET /hold HTTP/1.0\r\n\r\n");
  spin_until(loop, [&] { return held != nullptr; });
  server.reset();
  std::exchange(held, nullptr)->respond({.body = "late"});
  EXPECT_THAT(peer.read_to_end(), EndsWith("late"));
}

TEST_F(Http, ClosesAConnectionThatMissesADeadline) {
  const Duration never = std::chrono::hours(1);
  const Duration soon(20);
  IdleConnections::of(loop).set_limits(
      {.head_timeout = soon, .body_timeout = never, .idle_timeout = never});
  EXPECT_EQ(answer_to(""), "");
  EXPECT_EQ(answer_to("GET /echo HTTP/1.1\r\nX: "), "");
  IdleConnections::of(loop).set_limits(
      {.head_timeout = never, .body_timeout = soon, .idle_timeout = never});
  EXPECT_EQ(answer_to("POST /echo HTTP/1.1\r\nContent-Length: 5\r\n\r\nhi"), "");
  IdleConnections::of(loop).set_limits(
      {.head_timeout = never, .body_timeout = never, .idle_timeout = soon});
  EXPECT_THAT(answer_to("GET /echo HTTP/1.1\r\n\r\n"), EndsWith("[]"));
  listen(Identity().tls);
  IdleConnections::of(loop).set_limits(
      {.head_timeout = soon, .body_timeout = never, .idle_timeout = never});
  EXPECT_EQ(answer_to("\x16\x03\x01"), "");
}

TEST_F(Http, MakesRoomByClosingTheStillestButNeverOneThatItIsWorkingFor) {
  IdleConnections::of(loop).set_limits({.connections = 2});
  const auto ask = [](RawPeer& peer) {
    peer.send("GET /echo HTTP/1.1\r\n\r\n");
    return peer.read_through("]");
  };
  RawPeer working = client();
  working.send("GET /hold HTTP/1.0\r\n\r\n");
  spin_until(loop, [&] { return held != nullptr; });
  RawPeer oldest = client();
  RawPeer stillest = client();
  ask(stillest);
  ask(oldest);
  RawPeer newest = client();

  EXPECT_EQ(stillest.read_to_end(), "");
  EXPECT_THAT(ask(oldest), EndsWith("[]"));
  EXPECT_THAT(ask(newest), EndsWith("[]"));
  std::exchange(held, nullptr)->respond({.body = "late"});
  EXPECT_THAT(working.read_to_end(), EndsWith("late"));
}

TEST_F(Http, DropsAnUnreadAnswerOnlyWhenAnotherNeedsItsMemory) {
  IdleConnections::of(loop).set_limits({.bytes = kMiB});
  const std::string large(32 * kMiB, 'x');
  const auto ask_for_large = [&] {
    RawPeer peer = client();
    peer.send("GET /hold HTTP/1.0\r\n\r\n");
    spin_until(loop, [&] { return held != nullptr; });
    std::exchange(held, nullptr)->respond({.body = large});
    return peer;
  };
  RawPeer first = ask_for_large();
  RawPeer second = ask_for_large();

  EXPECT_LT(first.read_to_end().size(), large.size());
  EXPECT_GT(second.read_to_end().size(), large.size());
}

TEST_F(Http, APortInUseIsNamed) {
  EXPECT_THAT(HttpServer::listen(loop, server->endpoint(), nullptr, {}),
              testing::FailsSaying(Errc::unavailable, to_string(server->endpoint())));
}

TEST_F(Http, CurlExchangesALargeBodyOverTls) {
  const Identity identity;
  listen(identity.tls);
  limit = 4 * kMiB;
  const std::string body(3 * kMiB, 'x');
  const testing::Scratch scratch;
  const testing::Words command{"curl",
                               "-sS",
                               "--cacert",
                               scratch.write("hub.pem", identity.certificate),
                               "--data-binary",
                               "@-",
                               fmt::format("https://{}/echo", to_string(server->endpoint()))};
  const auto curl = beside(loop, [&] { return testing::run(command, {}, body); });
  EXPECT_TRUE(curl.out == fmt::format("[{}]", body)) << curl.err;
  EXPECT_TRUE(seen.at(0).secure);
}

TEST(JsonResponse, RoundsTheWaitUpToSeconds) {
  const auto response = json_response(fail({.code = Errc::rate_limited, .retry_after_ms = 1001}));
  EXPECT_EQ(response.status, 429);
  EXPECT_EQ(response.headers.at("retry-after"), "2");
}

}  // namespace
}  // namespace spoke::net
