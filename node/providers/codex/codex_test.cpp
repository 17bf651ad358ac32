#include "node/providers/codex/codex.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "node/providers/testing/played_dialogue.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

constexpr const char* kOpened = R"({"thread": {"id": "t"}, "sandbox": {"type": "readOnly"},
    "activePermissionProfile": {"id": "spoke-run"}, "approvalsReviewer": "user"})";

struct CodexTest : Test {
  std::unique_ptr<PlayedDialogue> initialized(const std::string& config = "{}") const {
    auto codex = std::make_unique<PlayedDialogue>(codex_dialogue, turn);
    codex->answer("initialize", "{}");
    codex->answer("config/read", R"({"config": )" + config + "}");
    return codex;
  }

  std::unique_ptr<PlayedDialogue> started() const {
    auto codex = initialized();
    codex->answer("thread/start", kOpened);
    codex->answer("turn/start", R"({"turn": {"id": "u"}})");
    return codex;
  }

  Scratch project;
  Turn turn{.launch = {.directory = project.path()}, .prompt = "hello"};
};

TEST_F(CodexTest, TranslatesATurnAndCountsOnlyItsOwnTokens) {
  const auto codex = started();
  codex->play(R"(
    {"method": "item/started", "params": {"threadId": "t",
     "item": {"type": "commandExecution", "id": "1", "command": "make"}}}
    {"method": "item/commandExecution/outputDelta", "params": {"itemId": "1", "delta": "a"}}
    {"method": "item/completed", "params": {"threadId": "t", "item": {"type": "commandExecution",
     "id": "1", "status": "failed", "aggregatedOutput": "ab", "exitCode": 2}}}
    {"method": "thread/tokenUsage/updated", "params": {"threadId": "t", "tokenUsage": {
     "total": {"inputTokens": 910, "outputTokens": 91}, "last": {"inputTokens": 10, "outputTokens": 1}}}}
    {"method": "item/agentMessage/delta", "params": {"threadId": "sub", "delta": "not ours"}}
    {"method": "turn/completed", "params": {"threadId": "sub", "turn": {"status": "completed"}}}
    {"method": "item/agentMessage/delta", "params": {"threadId": "t", "delta": "It "}}
    {"method": "item/completed", "params": {"threadId": "t",
     "item": {"type": "agentMessage", "id": "2", "text": "It fails."}}}
    {"method": "thread/tokenUsage/updated", "params": {"threadId": "t", "tokenUsage": {
     "total": {"inputTokens": 930, "outputTokens": 93}, "last": {"inputTokens": 20, "outputTokens": 2}}}}
    {"method": "turn/completed", "params": {"threadId": "t", "turn": {"status": "completed"}}})");
  codex->answer("thread/settings/update", "{}");

  EXPECT_EQ(codex->ending(), "completed");
  EXPECT_EQ(codex->text(), "It fails.");
  EXPECT_THAT(codex->activity(), ElementsAre("exec.started make", "exec.output a", "exec.output b",
                                             "exec.completed 2"));
  EXPECT_EQ(codex->tokens(), "30/3");
}

TEST_F(CodexTest, APlanIsPartOfTheAnswerAndASubagentIsATool) {
  const auto codex = started();

  codex->play(R"(
    {"method": "item/completed", "params": {"threadId": "t",
     "item": {"type": "subAgentActivity", "id": "1"}}}
    {"method": "item/agentMessage/delta", "params": {"threadId": "t", "delta": "My plan:"}}
    {"method": "item/completed", "params": {"threadId": "t",
     "item": {"type": "plan", "id": "3", "text": "1. Test."}}}
    {"method": "item/completed", "params": {"threadId": "t",
     "item": {"type": "agentMessage", "id": "2", "text": "My plan:"}}}
    {"method": "item/completed", "params": {"threadId": "t",
     "item": {"type": "plan", "id": "4", "text": "2. Ship."}}}
    {"method": "item/agentMessage/delta", "params": {"threadId": "t", "delta": "Cut sh"}}
    {"method": "turn/completed", "params": {"threadId": "t", "turn": {"status": "interrupted"}}})");

  EXPECT_EQ(codex->text(), "My plan:\n\nCut sh\n\n1. Test.\n\n2. Ship.");
  EXPECT_THAT(codex->activity(), Contains("tool.started subAgentActivity"));
}

TEST_F(CodexTest, GetsNoPromptIfItIgnoresTheRunsPermissions) {
  const auto codex = initialized();

  codex->answer("thread/start",
                R"({"thread": {"id": "t"}, "sandbox": {"type": "workspaceWrite"}})");

  EXPECT_THAT(codex->ending(), StartsWith("denied"));
  EXPECT_THAT(codex->written, Each(Not(HasSubstr("hello"))));
}

TEST_F(CodexTest, AtWriteAPatchThatMovesAFileOutAsks) {
  turn.level = Level::write;
  const auto codex = started();
  codex->play(R"(
    {"method": "item/started", "params": {"item": {"type": "fileChange", "id": "1", "changes": [
      {"path": "a", "kind": {"type": "update", "move_path": "/elsewhere"}, "diff": "+x"}]}}}
    {"id": 0, "method": "item/fileChange/requestApproval", "params": {"itemId": "1"}})");

  ASSERT_EQ(codex->approvals.size(), 1);
  EXPECT_EQ(codex->approvals[0].detail, "update a -> /elsewhere\n+x\n");
  codex->approvals[0].answer(false);
  EXPECT_EQ(codex->last_sent()["result"]["decision"], "decline");
}

TEST_F(CodexTest, RequestsThatNobodyCanJudgeAreRefusedAtOnce) {
  const auto codex = started();

  codex->play(
      R"({"id": 0, "method": "item/fileChange/requestApproval", "params": {"itemId": "?"}})");
  EXPECT_EQ(codex->last_sent()["result"]["decision"], "decline");
  codex->play(R"({"id": 1, "method": "mcpServer/elicitation/request", "params": 3})");
  EXPECT_EQ(codex->last_sent()["result"]["action"], "decline");
  codex->play(R"({"id": "two", "method": "item/tool/requestUserInput"})");
  EXPECT_EQ(codex->last_sent()["result"]["answers"], Json::object());
  codex->play(R"({"id": 3, "method": "item/tool/call"})");
  EXPECT_EQ(codex->last_sent()["error"]["code"], -32601);
  EXPECT_THAT(codex->approvals, IsEmpty());
}

TEST_F(CodexTest, AUsersSpokeServerWithAUrlIsSwitchedOff) {
  turn.mcp = {.command = {"spoke", "mcp"}};
  const auto codex = initialized(R"({"mcp_servers": {"spoke": {"url": "http://127.0.0.1:1"}}})");

  Json servers = codex->answer("thread/start", kOpened)["config"]["mcp_servers"];

  EXPECT_EQ(servers["spoke"]["enabled"], false);
  EXPECT_EQ(servers["spoke_run"]["command"], "spoke");
}

TEST_F(CodexTest, SortsFailures) {
  const auto failing = [&](const std::string& error) {
    const auto codex = started();
    codex->notify("turn/completed",
                  R"({"threadId": "t", "turn": {"status": "failed", "error": )" + error + "}}");
    codex->refuse("thread/settings/update", R"({"message": "this changes no outcome"})");
    return codex->ending();
  };

  EXPECT_THAT(failing(R"({"message": "key sk-1", "codexErrorInfo": "unauthorized"})"),
              AllOf(StartsWith("auth_required"), HasSubstr("codex login"), Not(HasSubstr("sk-1"))));
  EXPECT_THAT(failing(R"({"codexErrorInfo": {"httpConnectionFailed": {"httpStatusCode": 429}}})"),
              StartsWith("rate_limited"));
  EXPECT_THAT(failing(R"({"message": "overloaded", "codexErrorInfo": [1]})"),
              AllOf(StartsWith("provider_error"), HasSubstr("overloaded")));
}

TEST_F(CodexTest, ASessionThatIsOpenElsewhereIsNotLost) {
  turn.session = {SessionPlan::Kind::resume, "t"};
  const auto codex = initialized();

  for (int attempt = 0; attempt < 2; ++attempt) {
    codex->refuse("thread/resume", R"({"message": "thread t already has an active writer"})");
  }

  EXPECT_THAT(codex->ending(), AllOf(StartsWith("provider_error"), HasSubstr("another process")));
}

TEST_F(CodexTest, InspectsASessionFromItsFiles) {
  const std::string id = "aaaaaaaa-1111-7111-8111-000000000001";
  const auto inspect = [&] {
    return kCodexProvider.inspect_session(id, {{"CODEX_HOME", project.path()}});
  };
  EXPECT_EQ(inspect().exists, Known::unknown);

  project.write("sessions/2026/01/01/rollout-other.jsonl", "");
  EXPECT_EQ(inspect().exists, Known::no);

  project.write("sessions/2026/01/02/rollout-noon-" + id + ".jsonl", R"({"payload":{"cwd":"/a"}})");
  const std::string lock = project.write("thread-writer-locks/" + id + ".lock", "");
  EXPECT_THAT(inspect(), FieldsAre(Known::yes, Known::no, Path("/a")));

  const int held = ::open(lock.c_str(), O_RDONLY);
  ASSERT_EQ(::flock(held, LOCK_EX), 0);
  EXPECT_EQ(inspect().open, Known::yes);
  ::close(held);
}

TEST_F(CodexTest, LooksForASessionFirstOnTheDayInItsId) {
  const std::string id = "019b7e94-3200-7111-8111-000000000001";  // 2026-01-02, at 12:00 UTC.
  for (const std::string day : {"2025/06/01", "2026/01/03", "2026/06/01"}) {
    project.write(fmt::format("sessions/{}/rollout-noon-{}.jsonl", day, id),
                  R"({"payload":{"cwd":"/)" + day + "\"}}");
  }

  EXPECT_EQ(kCodexProvider.inspect_session(id, {{"CODEX_HOME", project.path()}}).directory,
            "/2026/01/03");
}

TEST_F(CodexTest, ACorrectionIsDeliveredOnlyIfTheModelAnswersAfterTakingIt) {
  const auto codex = started();
  const auto start_item = [&](const std::string& fields) {
    codex->notify("item/started", R"({"threadId": "t", "item": {)" + fields + "}}");
  };
  codex->dialogue->steer({{"msg_1"}, "in blue"});
  start_item(R"("type": "userMessage")");
  EXPECT_EQ(codex->answer("turn/steer", "{}")["expectedTurnId"], "u");
  start_item(R"("type": "userMessage", "clientId": "msg_1")");
  start_item(R"("type": "agentMessage")");
  codex->dialogue->steer({{"msg_2"}, "taken as the turn ends"});
  start_item(R"("type": "userMessage", "clientId": "msg_2")");
  codex->dialogue->steer({{"msg_3"}, "too late"});
  codex->refuse("turn/steer", R"({"code": -32600, "message": "no active turn"})");

  codex->notify("turn/completed", R"({"threadId": "t", "turn": {"status": "completed"}})");
  codex->answer("thread/settings/update", "{}");

  EXPECT_EQ(codex->ending(), "completed");
  EXPECT_THAT(codex->activity(), ElementsAre("correction.delivered msg_1"));
}

TEST_F(CodexTest, NobodyIsAskedForASecret) {
  const auto codex = started();

  codex->play(R"({"id": 0, "method": "item/tool/requestUserInput", "params": {"questions": [
    {"id": "key", "question": "Your key?", "isSecret": true}, {"id": "q", "question": "Which?"}]}})");

  ASSERT_THAT(codex->questions, SizeIs(1));
  codex->questions[0].answer({"B"});
  const Json answers = codex->last_sent()["result"]["answers"];
  EXPECT_EQ(answers["q"]["answers"], Json::array({"B"}));
  EXPECT_THAT(answers["key"]["answers"][0].get<std::string>(), HasSubstr("Nobody can answer"));
}

}  // namespace
}  // namespace spoke::node
