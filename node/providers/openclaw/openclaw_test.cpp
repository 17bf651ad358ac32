#include "node/providers/openclaw/openclaw.hpp"

#include "node/providers/openclaw/fixtures.hpp"
#include "node/providers/openclaw/openclaw_dialogue.hpp"
#include "node/providers/testing/played_dialogue.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;
using namespace spoke::testing::openclaw;
using namespace std::chrono_literals;

constexpr const char* kRun = "t1";
constexpr const char* kSession = "agent:main:spoke:t1";

struct Gateway {
  explicit Gateway(const Turn& turn = {.prompt = "hi"})
      : played(
            [](const Turn& asked, Wire& wire) {
              return std::make_unique<OpenClawDialogue>(
                  asked, wire, GatewayLogin{GatewayKey(std::string(32, 'k')), "token"}, kRun);
            },
            turn) {}

  OpenClawDialogue& dialogue() const { return static_cast<OpenClawDialogue&>(*played.dialogue); }

  void play(const std::vector<Json>& frames) {
    for (const Json& frame : frames) played.play(dump_json(frame));
  }

  std::vector<Json> calls(const std::string& method) const {
    std::vector<Json> found;
    for (const std::string& text : played.written) {
      if (Json frame = must(parse_json(text)); frame["method"] == method) found.push_back(frame);
    }
    return found;
  }

  // Answers the latest such call, and returns its params.
  Json answer(const std::string& method, const Json& payload) {
    const auto found = calls(method);
    if (found.empty()) throw std::runtime_error("there was no call to " + method);
    play({reply(found.back(), payload)});
    return found.back()["params"];
  }

  void connect(const char* boot = "boot-1") {
    dialogue().on_disconnected();
    play({challenge()});
    answer("connect", hello(boot));
  }

  Json start() {
    connect();
    answer("sessions.create", {{"key", kSession}});
    return answer("chat.send", {{"runId", kRun}, {"status", "started"}});
  }

  PlayedDialogue played;
};

Json described(const char* status) {
  return {{"session", {{"key", "agent:ops:main"}, {"status", status}}}};
}

TEST(OpenClaw, TurnsSnapshotsIntoIncrementsAndTakesTextFromOneFamily) {
  Gateway gateway;
  gateway.start();
  gateway.play({chat(kRun, "status"), agent(kRun, "assistant", {{"text", "Hel"}, {"delta", "Hel"}}),
                chat(kRun, "delta", "Hel"), chat("another", "final", "Not ours"),
                chat(kRun, "delta", "Hello"), chat(kRun, "final", "Hello.")});

  std::vector<std::string> deltas;
  deltas.reserve(gateway.played.events.size());
  for (const RunEvent& each : gateway.played.events) {
    deltas.push_back(std::get<AssistantDelta>(each).delta);
  }
  EXPECT_THAT(deltas, ElementsAre("Hel", "lo", "."));
  EXPECT_EQ(gateway.played.session, kSession);
  EXPECT_EQ(gateway.played.ending(), "completed");
}

TEST(OpenClaw, FollowsChatEventsAloneEvenWhenTheyRewriteTheTextOrHaveNoSnapshot) {
  Gateway gateway;
  gateway.start();
  gateway.play({chat(kRun, "delta", "Draft"), chat(kRun, "delta", "Better"),
                event("chat", {{"runId", kRun}, {"state", "delta"}, {"deltaText", " now"}}),
                chat(kRun, "final")});
  EXPECT_EQ(gateway.played.text(), "Better now");
  EXPECT_EQ(gateway.played.ending(), "completed");
}

TEST(OpenClaw, ReportsACommandFromItsSlidingTail) {
  const std::string first = "one" + std::string(1997, '.');
  Gateway gateway;
  gateway.start();
  gateway.play(
      {exec_start(kRun, "make"), exec_tail(kRun, first),
       agent(kRun, "command_output", {{"phase", "delta"}, {"output", first}}),
       exec_tail(kRun, first.substr(3) + "two"),
       exec_result(kRun, {{"status", "completed"},
                          {"exitCode", 3},
                          {"aggregated", first + "two3\n\n(Command exited with code 3)"}})});
  EXPECT_THAT(gateway.played.activity(),
              ElementsAre("exec.started make", "exec.output " + first, "exec.output two",
                          "exec.output 3", "exec.completed 3"));
}

TEST(OpenClaw, ClosesABackgroundCommandWhenTheRunEnds) {
  Gateway gateway;
  gateway.start();
  gateway.play({exec_start(kRun, "serve"), exec_result(kRun, {{"status", "running"}})});
  EXPECT_THAT(gateway.played.activity(), SizeIs(1));
  gateway.play({chat(kRun, "final", "Started.")});
  EXPECT_THAT(gateway.played.activity(), ElementsAre("exec.started serve", "exec.completed none"));
}

TEST(OpenClaw, PassesOnItsOwnRunsApprovalOnceEvenAcrossALostSocket) {
  Gateway gateway;
  gateway.start();
  gateway.play({approval("another", "rm x"), approval(kRun, "uname -s")});
  gateway.dialogue().on_disconnected();
  gateway.played.approvals.at(0).answer(false);
  gateway.connect();
  gateway.answer("exec.approval.list", Json::array({approval(kRun, "uname -s")["payload"]}));

  EXPECT_THAT(gateway.played.approvals, ElementsAre(FieldsAre("shell", "uname -s", _)));
  EXPECT_EQ(gateway.answer("exec.approval.resolve", {}),
            (Json{{"id", "a1"}, {"decision", "deny"}}));
}

TEST(OpenClaw, NamesWhyARunFailed) {
  for (const auto& [reason, ending] :
       std::map<std::string, std::string>{{"auth", "auth_required: "},
                                          {"rate_limit", "rate_limited: "},
                                          {"format", "provider_error: OpenClaw failed: no"}}) {
    Gateway gateway;
    gateway.start();
    Json failure = chat(kRun, "error");
    failure["payload"]["errorMessage"] = "no";
    failure["payload"]["errorDetail"]["failoverReason"] = reason;
    gateway.play({agent(kRun, "lifecycle", {{"phase", "end"}}), failure});
    EXPECT_THAT(gateway.played.ending(), StartsWith(ending));
  }
}

TEST(OpenClaw, TakesTheEndOfARunThatFinishedWhileItWasAway) {
  for (const char* seen : {"Running.", "Running.\n\nAll"}) {
    Gateway gateway;
    gateway.start();
    gateway.play({chat(kRun, "delta", seen)});
    gateway.connect();
    gateway.answer("agent.wait",
                   {{"status", "ok"}, {"endedAt", 1}, {"terminalReply", {{"text", "All pass."}}}});
    EXPECT_EQ(gateway.played.text(), "Running.\n\nAll pass.");
    EXPECT_EQ(gateway.played.ending(), "completed");
    EXPECT_THAT(gateway.calls("chat.send"), SizeIs(1));
  }
}

TEST(OpenClaw, RepeatsAnUnansweredPromptOnlyToAGatewayThatHasNotRestarted) {
  Gateway gateway;
  gateway.connect();
  gateway.answer("sessions.create", {{"key", kSession}});
  gateway.connect();
  gateway.connect("boot-2");

  const auto sends = gateway.calls("chat.send");
  ASSERT_THAT(sends, SizeIs(2));
  EXPECT_EQ(sends[0]["params"], sends[1]["params"]);
  EXPECT_THAT(gateway.played.ending(), StartsWith("interrupted: "));
}

TEST(OpenClaw, GivesUpOnARequestThatIsNotAnsweredAndStopsTheRun) {
  Gateway gateway;
  gateway.connect();
  gateway.answer("sessions.create", {{"key", kSession}});
  gateway.dialogue().pass_time(60s);
  EXPECT_EQ(gateway.played.ending(), "unfinished");
  gateway.dialogue().pass_time(1s);
  EXPECT_THAT(gateway.played.ending(), HasSubstr("did not answer chat.send"));
  EXPECT_THAT(gateway.calls("chat.abort"), SizeIs(1));
}

TEST(OpenClaw, WaitsWithoutLimitForARunButNotForALostGateway) {
  Gateway gateway;
  gateway.start();
  gateway.dialogue().pass_time(1h);
  gateway.dialogue().on_disconnected();
  gateway.dialogue().pass_time(2min);
  EXPECT_EQ(gateway.played.ending(), "unfinished");
  gateway.dialogue().pass_time(1s);
  EXPECT_THAT(gateway.played.ending(), StartsWith("interrupted: "));
}

TEST(OpenClaw, ResumesASessionOnceItIsIdle) {
  Gateway gateway({.session = {SessionPlan::Kind::resume, "agent:ops:main"}});
  gateway.connect();
  gateway.answer("sessions.describe", described("running"));
  EXPECT_THAT(gateway.calls("chat.send"), IsEmpty());
  gateway.dialogue().pass_time(1s);
  gateway.answer("sessions.describe", described("done"));
  EXPECT_EQ(gateway.answer("chat.send", {})["sessionKey"], "agent:ops:main");
}

TEST(OpenClaw, ForksUnderTheSameAgentAndNoticesALostSession) {
  const Turn turn{.session = {SessionPlan::Kind::fork, "agent:ops:main"}};
  Gateway gateway(turn);
  gateway.connect();
  gateway.answer("sessions.describe", described("running"));
  Json created = gateway.answer("sessions.create", {{"key", "agent:ops:spoke:t1"}});
  EXPECT_EQ(created["key"], gateway.played.session);
  EXPECT_EQ(created["parentSessionKey"], "agent:ops:main");

  Gateway forgetful(turn);
  forgetful.connect();
  forgetful.answer("sessions.describe", {{"session", nullptr}});
  EXPECT_THAT(forgetful.played.ending(), StartsWith("session_lost: "));
}

TEST(OpenClaw, WithdrawsAPromptThatWasOnlyQueued) {
  Gateway gateway;
  gateway.start();
  gateway.play({chat(kRun, "final")});
  EXPECT_THAT(gateway.played.ending(), HasSubstr("busy"));
  EXPECT_THAT(gateway.calls("chat.abort"), SizeIs(1));
}

TEST(OpenClaw, KeepsAPromptFromBeingACommand) {
  Gateway gateway({.prompt = "/new then /model x:\u00a0/think in /usr/bin, a/b / c // d"});
  EXPECT_EQ(gateway.start()["message"],
            "Message:\n\\/new then \\/model x:\u00a0\\/think in /usr/bin, a/b / c // d");
}

TEST(OpenClaw, RefusesLevelsThatItCannotEnforceAndUnsafeAddresses) {
  for (const Level level : {Level::read, Level::write}) {
    EXPECT_THAT(kOpenClawProvider.check_level(level), FailsSaying(Errc::forbidden, "`full`"));
  }
  for (const char* url :
       {"", "ws://claw.example", "wss://a:b@claw.example", "wss://c.example?t=1"}) {
    EXPECT_THAT(parse_gateway_url(url), FailsWith(Errc::invalid_request)) << url;
  }
  EXPECT_TRUE(parse_gateway_url("wss://claw.example/gateway"));
  EXPECT_THAT(kOpenClawProvider.check_session_id("main"), FailsWith(Errc::invalid_request));
}

TEST(GatewayKey, IsMadeOnceAndKeptPrivate) {
  const Scratch home;
  const std::string id = must(GatewayKey::load(home.path())).id();
  EXPECT_THAT(id, MatchesRegex("[0-9a-f]{64}"));
  EXPECT_EQ(must(GatewayKey::load(home.path())).id(), id);
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(home / "openclaw-device.key").permissions(),
            perms::owner_read | perms::owner_write);
  home.write("openclaw-device.key", "damaged");
  EXPECT_THAT(GatewayKey::load(home.path()), FailsSaying(Errc::unavailable, "delete it"));
}

}  // namespace
}  // namespace spoke::node
