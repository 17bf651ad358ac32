#include "node/providers/claude/claude.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "node/providers/command.hpp"
#include "node/providers/testing/played_dialogue.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

constexpr const char* kId = "aaaaaaaa-1111-4111-8111-000000000001";

struct ClaudeTest : Test {
  std::unique_ptr<PlayedDialogue> started() const {
    auto claude = std::make_unique<PlayedDialogue>(claude_dialogue, turn);
    claude->play(R"({"type": "system", "subtype": "init", "session_id": "s"})");
    return claude;
  }

  // "allow", "deny" or "ask".
  std::string verdict(const std::string& request) const {
    const auto claude = started();
    claude->play(R"({"type": "control_request", "request_id": "r", "request": {
                     "subtype": "can_use_tool", )" +
                 request + "}}");
    if (!claude->approvals.empty()) return "ask";
    return claude->last_sent()["response"]["response"]["behavior"];
  }

  Scratch project;
  Scratch home;
  Turn turn{.launch = {.directory = project.path()}, .prompt = "hello", .spoke_home = home.path()};
};

TEST_F(ClaudeTest, TranslatesATurn) {
  const auto claude = started();
  claude->play(R"(
    {"type": "stream_event", "event": {"delta": {"type": "text_delta", "text": "Let me "}}}
    {"type": "stream_event", "event": {"delta": {"type": "text_delta", "text": "look."}}}
    {"type": "assistant", "message": {"content": [{"type": "text", "text": "Let me look."}]}}
    {"type": "assistant", "message": {"content": [
      {"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "make"}},
      {"type": "tool_use", "id": "2", "name": "Read", "input": {"file_path": "log"}}]}}
    {"type": "assistant", "parent_tool_use_id": "9",
     "message": {"content": [{"type": "text", "text": "a subagent's words"}]}}
    {"type": "user", "message": {"content": [
      {"type": "tool_result", "tool_use_id": "1", "content": "Exit code 2\nno rule", "is_error": true},
      {"type": "tool_result", "tool_use_id": "2", "content": [{"type": "text", "text": "empty"}]}]}}
    {"type": "assistant", "message": {"content": [{"type": "text", "text": "It fails."}]}}
    {"type": "result", "subtype": "success", "session_id": "s", "result": "It fails.",
     "total_cost_usd": 9, "model_usage_since_last_result": {
       "big": {"inputTokens": 10, "cacheReadInputTokens": 5, "outputTokens": 3, "costUSD": 0.5},
       "small": {"inputTokens": 1, "outputTokens": 1, "costUSD": 0.25}}})");

  EXPECT_EQ(claude->ending(), "completed");
  EXPECT_EQ(claude->text(), "Let me look.\n\nIt fails.");
  EXPECT_THAT(claude->activity(),
              ElementsAre("exec.started make", "tool.started Read", "exec.output no rule",
                          "exec.completed 2", "tool.completed ok"));
  EXPECT_EQ(claude->tokens(), "16/4");
  EXPECT_EQ(claude->outcome->usage->cost_usd, 0.75);
}

TEST_F(ClaudeTest, AnEmptyResultBeforeThePromptsTurnIsNoAnswer) {
  const auto claude = started();

  claude->play(R"({"type": "result", "subtype": "success", "session_id": "s", "num_turns": 0})");
  EXPECT_EQ(claude->ending(), "unfinished");

  claude->play(
      R"({"type": "result", "subtype": "success", "session_id": "s", "num_turns": 1, "result": "hi"})");
  EXPECT_EQ(claude->ending(), "completed");
  EXPECT_EQ(claude->text(), "hi");
}

TEST_F(ClaudeTest, AnErrorDressedAsASuccessFailsAndIsNoAnswer) {
  const auto claude = started();
  claude->play(R"(
    {"type": "assistant", "error": "rate_limit",
     "message": {"content": [{"type": "text", "text": "API Error: 429"}]}}
    {"type": "result", "subtype": "success", "is_error": true, "api_error_status": 429})");

  EXPECT_THAT(claude->ending(), StartsWith("rate_limited"));
  EXPECT_EQ(claude->text(), "");
}

TEST_F(ClaudeTest, TheSecondRefusalOfItsKeyEndsTheTurn) {
  const auto claude = started();

  claude->play(R"({"type": "system", "subtype": "api_retry", "attempt": 1, "error_status": 401})");
  EXPECT_EQ(claude->ending(), "unfinished");
  claude->play(R"({"type": "system", "subtype": "api_retry", "attempt": 2, "error_status": 401})");
  EXPECT_THAT(claude->ending(), StartsWith("auth_required"));
}

TEST_F(ClaudeTest, ALimitSaysWhenItEnds) {
  const auto claude = started();
  claude->play(R"(
    {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected", "resetsAt": 1800000000}}
    {"type": "assistant", "error": "rate_limit"} {"type": "result", "is_error": true})");

  EXPECT_THAT(claude->ending(), HasSubstr("after 2027-01-15T08:00"));
}

TEST_F(ClaudeTest, ATurnWithoutAResultStillCountsItsTokens) {
  const auto claude = started();
  claude->play(R"(
    {"type": "assistant", "message": {"id": "1", "usage": {"input_tokens": 10, "output_tokens": 1}}}
    {"type": "assistant", "message": {"id": "1", "usage": {"input_tokens": 10, "output_tokens": 2}}}
    {"type": "assistant", "message": {"id": "2", "usage": {"input_tokens": 20, "output_tokens": 3}}}
    {"type": "system", "subtype": "api_retry", "attempt": 2, "error_status": 401})");

  EXPECT_EQ(claude->tokens(), "30/5");
}

TEST_F(ClaudeTest, AVersionThatCannotBeMadeToAskIsRefused) {
  PlayedDialogue unable(claude_dialogue, turn);
  unable.play(
      R"({"type": "control_response", "response": {"subtype": "error", "request_id": "rules"}})");
  EXPECT_THAT(unable.ending(), AllOf(StartsWith("denied"), HasSubstr("update")));
  EXPECT_THAT(unable.written, Each(Not(HasSubstr("hello"))));

  PlayedDialogue old(claude_dialogue, turn);
  old.play(
      R"({"type": "system", "subtype": "init", "session_id": "s", "claude_code_version": "2.1.99"})");
  EXPECT_THAT(old.ending(), StartsWith("denied"));
}

TEST_F(ClaudeTest, TheReportedSessionHasToBeThePlannedOne) {
  turn.session = {SessionPlan::Kind::resume, "another"};
  EXPECT_THAT(started()->ending(), StartsWith("session_lost"));

  turn.session = {SessionPlan::Kind::fork, "s"};
  EXPECT_THAT(started()->ending(), StartsWith("provider_error"));
}

TEST_F(ClaudeTest, FramesOfAnotherShapeChangeNothing) {
  const auto claude = started();
  claude->play(R"(
    {} {"type": 7} {"type": "assistant", "message": "text"} {"type": "stream_event", "event": []}
    {"type": "assistant", "message": {"content": [null, 1, {"type": "tool_use", "id": {}}]}}
    {"type": "user", "message": {"content": [{"type": "tool_result", "content": 1e300}]}})");

  EXPECT_THAT(claude->events, IsEmpty());
  EXPECT_EQ(claude->ending(), "unfinished");
}

TEST_F(ClaudeTest, AtReadOnlySearchesAndReadsInTheProjectGoUnasked) {
  EXPECT_EQ(verdict(R"("tool_name": "Grep", "input": {"pattern": "/usr"})"), "allow");
  EXPECT_EQ(verdict(R"("tool_name": "Glob", "input": {"pattern": "**/*.cpp"})"), "allow");
  EXPECT_EQ(verdict(R"("tool_name": "Glob", "input": {"pattern": "/etc/*"})"), "ask");
  EXPECT_EQ(verdict(R"("tool_name": "Grep", "input": {"path": "/etc"})"), "ask");
  EXPECT_EQ(verdict(R"("tool_name": "Write", "input": {"file_path": "a"})"), "ask");
  EXPECT_EQ(verdict(R"("tool_name": "Agent", "input": {"isolation": "worktree"})"), "ask");
  EXPECT_EQ(verdict(R"("tool_name": "Unheard", "input": {})"), "ask");
  EXPECT_EQ(verdict(R"("tool_name": "Read", "input": {"file_path": ")" + home / "token\"}"),
            "deny");
}

TEST_F(ClaudeTest, OnlyTheAttachedServerGoesUnasked) {
  const std::string ours = R"("tool_name": "mcp__spoke__send", "mcp_server": {"name": "spoke"})";
  EXPECT_EQ(verdict(ours), "ask");

  turn.mcp = {.command = {"spoke", "mcp"}};
  EXPECT_EQ(verdict(ours), "allow");
  EXPECT_EQ(verdict(R"("tool_name": "mcp__spoke__x__y", "mcp_server": {"name": "spoke__x"})"),
            "ask");
}

TEST_F(ClaudeTest, NeitherThePromptNorTheSecretIsAnArgument) {
  turn.mcp = {{"spoke", "mcp"}, {{"SPOKE_RUN_TOKEN", "hush"}}};
  turn.launch.environment = {{"CLAUDE_CODE_SESSION_ID", "the node's parent"}};

  const Launch launch = claude_launch(turn);

  EXPECT_THAT(command_line(launch.command), AllOf(Not(HasSubstr("hush")), Not(HasSubstr("hello"))));
  EXPECT_THAT(launch.environment, Contains(Pair(_, "hush")));
  EXPECT_FALSE(launch.environment.contains("CLAUDE_CODE_SESSION_ID"));
}

TEST_F(ClaudeTest, NoOtherSessionCanWriteIntoARunAtAnyLevel) {
  for (const Level level : {Level::read, Level::write, Level::full}) {
    turn.level = level;
    EXPECT_THAT(claude_launch(turn).command,
                Contains(HasSubstr(R"("crossSessionInbound":"refuse")")));
  }
}

TEST_F(ClaudeTest, ASessionIsGoneOnlyIfItsStoreIsThereAndNoProcessHasIt) {
  const auto inspect = [&] { return inspect_claude_session(kId, {{"HOME", home.path()}}); };
  const auto record = [&](int pid) {
    home.write(".claude/sessions/1.json",
               fmt::format(R"({{"pid": {}, "sessionId": "{}", "cwd": "/live"}})", pid, kId));
  };
  EXPECT_THAT(inspect(), FieldsAre(Known::unknown, Known::unknown, Eq(std::nullopt)));

  home.write(".claude/projects/-a/other.jsonl", "");
  home.write(".claude/projects/stray file", "");
  record(std::numeric_limits<int>::max());
  EXPECT_THAT(inspect(), FieldsAre(Known::no, Known::no, Eq(std::nullopt)));

  record(::getpid());
  EXPECT_THAT(inspect(), FieldsAre(Known::unknown, Known::yes, Path("/live")));

  home.write(fmt::format(".claude/projects/-b/{}.jsonl", kId), "{}\nbroken\n{\"cwd\": \"/b\"}\n");
  EXPECT_THAT(inspect(), FieldsAre(Known::yes, Known::yes, Path("/b")));
}

struct ClaudeSteering : ClaudeTest {
  ClaudeSteering() {
    turn.level = Level::full;
    claude = started();
  }

  void report(const std::string& uuid, const std::string& state) const {
    claude->play(
        dump_json({{"type", "command_lifecycle"}, {"command_uuid", uuid}, {"state", state}}));
  }

  // Returns the correction's uuid.
  std::string steer() const {
    const std::string prompt = claude->last_sent()["uuid"];
    claude->dialogue->steer({{"msg_1"}, "in blue"});
    EXPECT_THAT(claude->written, SizeIs(1));
    report(prompt, "started");
    EXPECT_EQ(claude->last_sent()["message"]["content"], "in blue");
    return claude->last_sent()["uuid"];
  }

  void answer(const std::string& text) const {
    claude->play(R"({"type": "assistant", "message": {"content": [{"type": "text", "text": ")" +
                 text + R"("}]}}
      {"type": "result", "subtype": "success", "session_id": "s", "model_usage_since_last_result":
       {"big": {"inputTokens": 10, "outputTokens": 3, "costUSD": 0.5}}})");
  }

  std::unique_ptr<PlayedDialogue> claude;
};

TEST_F(ClaudeSteering, ALateCorrectionIsAnsweredInTheSameTurnAndTheUsageAddsUp) {
  const std::string uuid = steer();
  answer("Red.");
  report(uuid, "started");
  EXPECT_EQ(claude->ending(), "unfinished");
  EXPECT_THAT(claude->activity(), IsEmpty());

  answer("Blue.");

  EXPECT_EQ(claude->ending(), "completed");
  EXPECT_EQ(claude->text(), "Red.\n\nBlue.");
  EXPECT_THAT(claude->activity(), ElementsAre("correction.delivered msg_1"));
  EXPECT_EQ(claude->tokens(), "20/6");
  EXPECT_EQ(claude->outcome->usage->cost_usd, 1);
}

TEST_F(ClaudeSteering, ACorrectionThatItDropsIsNotDeliveredNorWaitedFor) {
  const std::string uuid = steer();
  answer("Red.");

  report(uuid, "cancelled");

  EXPECT_EQ(claude->ending(), "completed");
  EXPECT_THAT(claude->activity(), IsEmpty());
}

TEST_F(ClaudeSteering, AVersionThatDoesNotReportOnPromptsIsNotSteered) {
  claude->dialogue->steer({{"msg_1"}, "in blue"});

  answer("Red.");

  EXPECT_EQ(claude->ending(), "completed");
  EXPECT_THAT(claude->written, SizeIs(1));
}

TEST_F(ClaudeTest, RepliesOnceEachOfACallsQuestionsHasAnAnswerOrNone) {
  const auto claude = started();
  claude->play(R"({"type": "control_request", "request_id": "r", "request": {
    "subtype": "can_use_tool", "tool_name": "AskUserQuestion", "input": {"questions": [
      {"question": "Which?", "multiSelect": true, "options": [{"label": "A", "description": "a"}]},
      {"question": "When?"}]}}})");
  ASSERT_THAT(claude->questions, SizeIs(2));
  EXPECT_TRUE(claude->questions[0].multiple);
  EXPECT_THAT(claude->questions[0].options, ElementsAre(FieldsAre("A", "a")));

  claude->questions[1].answer({});
  EXPECT_NE(claude->last_sent()["type"], "control_response");
  claude->questions[0].answer({"A", "or mine"});

  const Json answers = claude->last_sent()["response"]["response"]["updatedInput"]["answers"];
  EXPECT_EQ(answers["Which?"], "A, or mine");
  EXPECT_THAT(answers["When?"].get<std::string>(), HasSubstr("Nobody can answer"));
}

}  // namespace
}  // namespace spoke::node
