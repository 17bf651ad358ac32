#include <atomic>
#include <thread>

#include "node/providers/openclaw/fixtures.hpp"
#include "node/providers/openclaw/openclaw.hpp"
#include "node/providers/testing/recorded_turn.hpp"
#include "shared/net/http_server.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;
using namespace spoke::testing::openclaw;

// A gateway on a loopback port and a thread of its own. A word in the prompt picks what it plays.
class StandIn {
 public:
  StandIn()
      : server_(must(net::HttpServer::listen(
            loop_, {"127.0.0.1", 0}, {}, [this](const net::Exchange& asked) { accept(asked); }))),
        url_("ws://" + to_string(server_->endpoint())),
        thread_([this] { loop_.run_until([this] { return stopping_ && open == 0; }); }) {}

  ~StandIn() {
    loop_.post([this] {
      stopping_ = true;
      if (socket_) socket_->close({net::kCloseNormal});
    });
    thread_.join();
  }

  const std::string& url() const { return url_; }

  std::atomic<int> open = 0;
  std::atomic<int> prompts = 0;
  std::atomic<int> aborts = 0;
  std::atomic<int> refusals_while_starting = 0;

 private:
  void accept(const net::Exchange& exchange) {
    exchange->upgrade({.heartbeat = std::chrono::hours(1), .batch = false}, [this](auto socket) {
      if (!socket) return;
      ++open;
      socket_ = *socket;
      socket_->start({[this](std::string_view text) { on_request(must(parse_json(text))); },
                      [this](const net::Closed&) { --open; }});
      play({challenge()});
    });
  }

  void play(const std::vector<Json>& frames) {
    for (const Json& frame : frames) socket_->send(dump_json(frame));
  }

  void refuse(const Json& request, const Json& error) {
    play({Json{{"type", "res"}, {"id", request["id"]}, {"ok", false}, {"error", error}}});
  }

  void on_request(Json request) {
    const Json method = request["method"];
    Json& params = request["params"];
    if (method == "connect" && refusals_while_starting-- > 0) {
      refuse(request, {{"code", "UNAVAILABLE"}, {"retryable", true}});
    } else if (method == "connect" && params["auth"]["token"] != "good-token") {
      refuse(request, {{"details", {{"code", "AUTH_TOKEN_MISMATCH"}}}});
    } else if (method == "connect") {
      play({reply(request, hello())});
    } else if (method == "sessions.create") {
      play({reply(request, {{"key", "agent:main:" + params["key"].get<std::string>()}})});
    } else if (method == "sessions.describe") {
      play({reply(request, {{"session", {{"key", params["key"]}}}})});
    } else if (method == "chat.send") {
      ++prompts;
      run_ = params["idempotencyKey"];
      play({reply(request, {{"runId", run_}}), chat(run_, "delta", "Hello")});
      on_prompt(params["message"]);
    } else if (method == "chat.abort") {
      ++aborts;
      play({chat(run_, "aborted", "Hello"), agent(run_, "lifecycle", {{"phase", "end"}}),
            agent(run_, "lifecycle", {{"phase", "error"}}), chat(run_, "final", "Hello, late")});
    } else if (method == "agent.wait") {
      play({reply(request, {{"status", "timeout"}}), chat(run_, "final", "Hello again.")});
    }
  }

  void on_prompt(const std::string& prompt) {
    if (mentions(prompt, {"[spend]"})) {
      play({agent(run_, "usage", {{"outputTokens", 5}}),
            agent(run_, "usage", {{"outputTokens", 12}}),
            agent("another", "usage", {{"outputTokens", 900}})});
    }
    if (mentions(prompt, {"[fail]"})) return play({chat(run_, "error")});
    if (mentions(prompt, {"[drop]"})) return socket_->close({1012});
    if (mentions(prompt, {"[babble]"})) return socket_->send("<html>");
    if (mentions(prompt, {"[hang]"})) return;
    play({chat("another", "delta", "someone else's"), chat(run_, "final", "Hello there."),
          chat(run_, "error")});
  }

  net::EventLoop loop_;
  std::unique_ptr<net::HttpServer> server_;
  std::string url_;
  std::shared_ptr<net::WebSocket> socket_;
  Json run_;
  bool stopping_ = false;
  std::thread thread_;
};

class OpenClawSocket : public Test {
 public:
  Turn turn(const std::string& prompt, const std::string& token = "good-token") const {
    return {.launch = {.environment = {{"OPENCLAW_GATEWAY_TOKEN", token}}},
            .prompt = prompt,
            .level = Level::full,
            .spoke_home = home.path(),
            .server = {gateway.url()}};
  }

  Scratch home;
  StandIn gateway;
};

TEST_F(OpenClawSocket, EndsOnceClosesItsSocketAndKeepsOnlyItsOwnFrames) {
  gateway.refusals_while_starting = 1;
  RecordedTurn run(kOpenClawProvider, turn("hi"));
  EXPECT_EQ(run.finish().ending(), "completed");
  EXPECT_EQ(run.text(), "Hello there.");
  EXPECT_THAT(run.raw(), AllOf(HasSubstr("Hello there."), Not(HasSubstr("someone else's")),
                               Not(HasSubstr("device-secret"))));
  await("the socket is closed", [&] { return gateway.open == 0; });
}

TEST_F(OpenClawSocket, CancelsAtTheGateway) {
  RecordedTurn run(kOpenClawProvider, turn("[hang]"));
  run.await("it speaks", [&] { return !run.text().empty(); });
  run.cancel();
  EXPECT_EQ(run.finish().ending(), "cancelled");
  EXPECT_EQ(run.text(), "Hello");
  EXPECT_EQ(run.tokens(), "none");
  await("it is aborted and closed", [&] { return gateway.aborts == 1 && gateway.open == 0; });
}

TEST_F(OpenClawSocket, AStoppedOrFailedRunKeepsTheTokensThatWereReported) {
  RecordedTurn stopped(kOpenClawProvider, turn("[spend] [hang]"));
  stopped.await("it speaks", [&] { return !stopped.text().empty(); });
  stopped.cancel();
  EXPECT_EQ(stopped.finish().ending(), "cancelled");
  EXPECT_EQ(stopped.tokens(), "0/12");

  const TurnRecord failed = RecordedTurn(kOpenClawProvider, turn("[spend] [fail]")).finish();
  EXPECT_THAT(failed.ending(), StartsWith("provider_error"));
  EXPECT_EQ(failed.tokens(), "0/12");
  EXPECT_EQ(RecordedTurn(kOpenClawProvider, turn("[fail]")).finish().tokens(), "none");
}

TEST_F(OpenClawSocket, StopsTheRunWhenItsTurnIsDestroyed) {
  RecordedTurn run(kOpenClawProvider, turn("[hang]"));
  run.await("it speaks", [&] { return !run.text().empty(); });
  run.destroy();
  run.await("it is aborted and closed", [&] { return gateway.aborts == 1 && gateway.open == 0; });
}

TEST_F(OpenClawSocket, FollowsItsRunOnANewSocket) {
  const TurnRecord run = RecordedTurn(kOpenClawProvider, turn("[drop]")).finish();
  EXPECT_EQ(run.ending(), "completed");
  EXPECT_EQ(run.text(), "Hello again.");
  EXPECT_EQ(gateway.prompts, 1);
}

TEST_F(OpenClawSocket, SaysWhatIsWrongWithTheGateway) {
  const auto ending = [](const Turn& asked) {
    return RecordedTurn(kOpenClawProvider, asked).finish().ending();
  };
  EXPECT_THAT(ending(turn("hi", "wrong")), StartsWith("auth_required: "));
  EXPECT_THAT(ending(turn("[babble]")), HasSubstr("not its protocol"));
  const ReservedPort nobody;
  Turn absent = turn("hi");
  absent.server.url = "ws://" + nobody.address();
  EXPECT_THAT(ending(absent), HasSubstr("cannot be reached"));
}

TEST_F(OpenClawSocket, AnswersThroughAHubOnceItsOwnerGivesLevelFull) {
  const TestHub hub;
  const TestNode ben(hub, "ben");
  Words add{"agent",
            "add",
            "claw",
            "--provider",
            "openclaw",
            "--token-file",
            home.write("token", "\uFEFFgood-token\r\n")};
  EXPECT_THAT(ben.spoke(add).err, HasSubstr("--url"));
  add.insert(add.end(), {"--url", gateway.url()});
  EXPECT_THAT(ben.spoke(add).err, HasSubstr("--owner full"));
  add.insert(add.end(), {"--owner", "full"});
  output_of(ben.spoke(add));

  EXPECT_EQ(output_of(ben.spoke({"ask", "claw", "hi"})), "Hello there.");
  const Api ada = hub.join("ada");
  EXPECT_EQ(ada.await_end(ada.ask("general", "@claw hi"))["error"]["code"], "denied");
  EXPECT_EQ(gateway.prompts, 1);
}

}  // namespace
}  // namespace spoke::node
