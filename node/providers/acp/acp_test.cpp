#include "node/providers/acp/acp.hpp"

#include "node/providers/testing/played_dialogue.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

constexpr const char* kOpened = R"({"sessionId": "s", "modes": {"currentModeId": "default"}})";

struct AcpTest : Test {
  std::unique_ptr<PlayedDialogue> initialized() const {
    auto agent = std::make_unique<PlayedDialogue>(
        [](const Turn& planned, Wire& wire) { return acp_dialogue({}, planned, wire); }, turn);
    agent->answer("initialize",
                  R"({"protocolVersion": 1, "agentCapabilities": {"loadSession": true}})");
    return agent;
  }

  std::unique_ptr<PlayedDialogue> started() const {
    auto agent = initialized();
    agent->answer("session/new", kOpened);
    return agent;
  }

  static void update(PlayedDialogue& agent, const std::string& kind, const std::string& fields) {
    agent.notify("session/update", R"({"sessionId": "s", "update": {"sessionUpdate": ")" + kind +
                                       "\", " + fields + "}}");
  }

  static void request(PlayedDialogue& agent, const std::string& call) {
    agent.play(R"({"id": 0, "method": "session/request_permission", "params": {"options": [
      {"optionId": "ever", "kind": "allow_always"}, {"optionId": "yes", "kind": "allow_once"},
      {"optionId": "no", "kind": "reject_once"}], "toolCall": )" +
               call + "}}");
  }

  Scratch project;
  Turn turn{.launch = {.directory = project.path()}, .prompt = "hello"};
};

TEST_F(AcpTest, GeminiTrustsOnlyAFolderThatHasNoSettingsForIt) {
  const Scratch home;
  turn.launch.environment["HOME"] = home.path();
  turn.launch.command = {"/bin/sh", "-c", "echo \"$GEMINI_CLI_TRUST_WORKSPACE\" > trust"};
  const auto trust = [&] {
    RecordedTurn(kAcpProvider, turn).finish();
    return project.read("trust");
  };
  EXPECT_EQ(trust(), "true\n");

  project.write(".env", "");
  EXPECT_EQ(trust(), "\n");

  turn.isolation.emplace();
  turn.launch.environment["GEMINI_CLI_TRUST_WORKSPACE"] = "true";
  EXPECT_EQ(trust(), "false\n");
}

TEST_F(AcpTest, TranslatesATurn) {
  const auto agent = started();
  update(*agent, "agent_message_chunk", R"("content": {"text": "Looking."})");
  update(*agent, "agent_thought_chunk", R"("content": {"text": "hmm"})");
  update(*agent, "tool_call", R"("toolCallId": "1", "kind": "execute", "title": "bash")");
  update(*agent, "tool_call_update", R"("toolCallId": "1", "status": "in_progress",
      "rawInput": {"command": "make"}, "content": [{"content": {"text": "a"}}])");
  update(*agent, "tool_call_update", R"("toolCallId": "1", "status": "completed",
      "content": [{"content": {"text": "ab"}}], "rawOutput": {"metadata": {"exit": 2}})");
  update(*agent, "agent_message_chunk", R"("content": {"text": "It fails."})");
  update(*agent, "usage_update", R"("cost": {"amount": 0.5, "currency": "USD"})");
  agent->answer("session/prompt",
                R"({"stopReason": "end_turn", "usage": {"inputTokens": 7, "outputTokens": 3}})");

  EXPECT_EQ(agent->ending(), "completed");
  EXPECT_EQ(agent->text(), "Looking.\n\nIt fails.");
  EXPECT_THAT(agent->activity(), ElementsAre("exec.started make", "exec.output a", "exec.output b",
                                             "exec.completed 2"));
  EXPECT_EQ(agent->tokens(), "7/3");
  EXPECT_EQ(agent->outcome->usage->cost_usd, 0.5);
}

// As Gemini CLI 0.72 does it: `used` is how full its context is, and tokens come only with a
// result.
TEST_F(AcpTest, AGeminiTurnThatEndsEarlyHasOnlyTheUsageThatWasReported) {
  const auto after_one_request = [&] {
    auto gemini = started();
    update(*gemini, "usage_update", R"("used": 120, "size": 1048576)");
    return gemini;
  };
  const auto stopped = after_one_request();
  ASSERT_TRUE(stopped->dialogue->interrupt());
  stopped->answer("session/prompt", R"({"stopReason": "cancelled"})");
  EXPECT_EQ(stopped->ending(), "cancelled");
  EXPECT_EQ(stopped->tokens(), "none");

  const auto refused = after_one_request();
  refused->refuse("session/prompt", R"({"code": 429, "message": "Rate limit exceeded."})");
  EXPECT_THAT(refused->ending(), StartsWith("rate_limited"));
  EXPECT_EQ(refused->tokens(), "none");

  const auto looped = after_one_request();
  looped->answer("session/prompt", R"({"stopReason": "max_turn_requests",
      "usage": {"inputTokens": 100, "outputTokens": 20, "totalTokens": 120}})");
  EXPECT_THAT(looped->ending(), StartsWith("provider_error"));
  EXPECT_EQ(looped->tokens(), "100/20");

  const auto uncounted = started();
  uncounted->answer("session/prompt", R"({"stopReason": "max_tokens",
      "usage": {"inputTokens": 0, "outputTokens": 0, "totalTokens": 0}})");
  EXPECT_EQ(uncounted->tokens(), "none");
}

TEST_F(AcpTest, ReplayedHistoryIsNoPartOfTheAnswer) {
  turn.session = {SessionPlan::Kind::resume, "s"};
  const auto agent = initialized();

  update(*agent, "agent_message_chunk", R"("content": {"text": "an old answer"})");
  agent->answer("session/load", R"({"modes": {"currentModeId": "default"}})");

  EXPECT_EQ(agent->session, "s");
  EXPECT_EQ(agent->text(), "");
}

TEST_F(AcpTest, AnAgentThatCannotForkStartsAfresh) {
  turn.session = {SessionPlan::Kind::fork, "original"};

  EXPECT_EQ(started()->session, "s");
}

TEST_F(AcpTest, IsPutIntoAModeThatAsksBeforeItGetsThePrompt) {
  const auto agent = initialized();
  agent->answer("session/new", R"({"sessionId": "s", "modes": {"currentModeId": "yolo",
      "availableModes": [{"id": "yolo"}, {"id": "default"}]}})");

  EXPECT_EQ(agent->answer("session/set_mode", "{}")["modeId"], "default");
  EXPECT_EQ(agent->last_sent()["method"], "session/prompt");
}

TEST_F(AcpTest, WithoutSuchAModeItRunsOnlyAtFull) {
  const auto refused = initialized();
  refused->answer("session/new", R"({"sessionId": "s"})");
  EXPECT_THAT(refused->ending(), StartsWith("denied"));
  EXPECT_THAT(refused->written, Each(Not(HasSubstr("hello"))));

  turn.level = Level::full;
  const auto run = initialized();
  run->answer("session/new", R"({"sessionId": "s"})");
  EXPECT_EQ(run->last_sent()["method"], "session/prompt");
}

TEST_F(AcpTest, AnApprovalIsForThisOnceOnly) {
  const auto agent = started();
  request(*agent, R"({"toolCallId": "1", "kind": "execute", "title": "rm x"})");

  ASSERT_EQ(agent->approvals.size(), 1);
  EXPECT_EQ(agent->approvals[0].detail, "rm x");
  agent->approvals[0].answer(true);
  EXPECT_EQ(agent->last_sent()["result"]["outcome"]["optionId"], "yes");
}

TEST_F(AcpTest, AtWriteAnEditGoesUnaskedOnlyIfEveryPathIsKnownAndInside) {
  turn.level = Level::write;
  const auto agent = started();

  request(*agent, R"({"kind": "edit", "locations": [{"path": "a"}]})");
  EXPECT_EQ(agent->last_sent()["result"]["outcome"]["optionId"], "yes");
  request(*agent, R"({"kind": "edit"})");
  request(*agent, R"({"kind": "edit", "locations": [{"path": "a"}],
                      "content": [{"type": "diff", "path": ".git/config"}]})");
  EXPECT_EQ(agent->approvals.size(), 2);
}

TEST_F(AcpTest, APromptNeverStartsAsACommand) {
  turn.prompt = " /compact";

  EXPECT_EQ(started()->last_sent()["params"]["prompt"][0]["text"], "Message:\n /compact");
}

TEST_F(AcpTest, SortsFailures) {
  const auto failing = [&](const std::string& error) {
    const auto agent = started();
    agent->refuse("session/prompt", error);
    return agent->ending();
  };

  EXPECT_THAT(failing(R"({"code": 401})"), StartsWith("auth_required"));
  EXPECT_THAT(failing(R"({"code": -32000, "message": "Authentication required"})"),
              StartsWith("auth_required"));
  EXPECT_THAT(failing(R"({"code": -32603, "message": "Rate limit hit"})"),
              StartsWith("rate_limited"));
  EXPECT_THAT(failing(R"("broken")"), StartsWith("provider_error"));
}

TEST_F(AcpTest, AFailedResumeIsALostSessionOnlyIfTheAgentSaysSo) {
  turn.session = {SessionPlan::Kind::resume, "s"};
  const auto lost = initialized();
  const auto unclear = initialized();

  lost->refuse("session/load", R"({"code": -32002})");
  unclear->refuse("session/load", R"({"code": -32603, "message": "disk busy"})");

  EXPECT_THAT(lost->ending(), StartsWith("session_lost"));
  EXPECT_THAT(unclear->ending(), StartsWith("provider_error"));
}

TEST_F(AcpTest, AnAgentThatIsNotKnownToTakeThemGetsNoCorrectionAndNoImage) {
  turn.images = {{project.write("shot.png", "bytes"), "image/png"}};
  const auto agent = started();
  agent->dialogue->steer({{"msg_1"}, "in blue"});
  update(*agent, "agent_message_chunk", R"("messageId": "m", "content": {"text": "Red."})");

  const Json prompt = agent->answer("session/prompt", R"({"stopReason": "end_turn"})")["prompt"];

  EXPECT_EQ(prompt, must(parse_json(R"([{"type": "text", "text": "hello"}])")));
  EXPECT_EQ(agent->ending(), "completed");
  EXPECT_THAT(agent->activity(), IsEmpty());
}

TEST_F(AcpTest, ATurnWaitsForEveryPromptAndDeliversOnlyWhatTheModelHasHad) {
  const AcpAgent steerable{
      .has_had = [](const std::string&, const std::string& prompt) { return prompt == "in blue"; }};
  PlayedDialogue agent(
      [&](const Turn& planned, Wire& wire) { return acp_dialogue(steerable, planned, wire); },
      turn);
  agent.answer("initialize", R"({"protocolVersion": 1})");
  agent.answer("session/new", kOpened);
  agent.dialogue->steer({{"msg_1"}, "in blue"});
  update(agent, "agent_message_chunk", R"("messageId": "m", "content": {"text": "Red."})");
  agent.dialogue->steer({{"msg_2"}, "too late"});

  agent.play(R"({"id": 3, "result": {"stopReason": "end_turn"}}
                {"id": 4, "result": {"stopReason": "end_turn"}})");
  EXPECT_EQ(agent.ending(), "unfinished");
  agent.answer("session/prompt", R"({"stopReason": "end_turn"})");

  EXPECT_EQ(agent.ending(), "completed");
  EXPECT_THAT(agent.activity(), ElementsAre("correction.delivered msg_1"));
}

}  // namespace
}  // namespace spoke::node
