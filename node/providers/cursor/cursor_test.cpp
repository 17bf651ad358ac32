#include "node/providers/cursor/cursor.hpp"

#include "node/providers/testing/played_dialogue.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

constexpr const char* kId = "aaaaaaaa-1111-4111-8111-000000000001";

constexpr const char* kAnswers = R"(
case $1 in --version) echo 2026.1; exit;; status) echo Not logged in; exit;; esac
echo "$@" >arguments; cat >prompt
id=aaaaaaaa-1111-4111-8111-000000000001
echo '{"type":"system","subtype":"init","session_id":"'$id'"}'
echo '{"type":"result","subtype":"success","session_id":"'$id'","result":"done"}')";

struct CursorTest : Test {
  void install(const std::string& script) {
    const std::string program = project.write("stand-in", "#!/bin/sh\n" + script);
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    turn.launch.environment = {{"CURSOR_CLI_PATH", program}};
  }

  TurnRecord run() const { return RecordedTurn(kCursorProvider, turn).finish(); }

  Scratch project;
  Turn turn{.launch = {.directory = project.path()}, .prompt = "hello"};
};

TEST_F(CursorTest, TranslatesATurn) {
  PlayedDialogue cursor(cursor_dialogue, turn);
  cursor.play(R"(
    {"type": "system", "subtype": "init", "session_id": "s"}
    {"type": "assistant", "timestamp_ms": 1, "message": {"content": [{"text": "Looking. "}]}}
    {"type": "assistant", "timestamp_ms": 2, "model_call_id": "m",
     "message": {"content": [{"text": "Looking. "}]}}
    {"type": "tool_call", "subtype": "started", "call_id": "1",
     "tool_call": {"shellToolCall": {"args": {"command": "make"}}}}
    {"type": "tool_call", "subtype": "completed", "call_id": "1",
     "tool_call": {"shellToolCall": {"result": {"failure": {"exitCode": 2, "stderr": "no rule"}}}}}
    {"type": "tool_call", "subtype": "completed", "call_id": "2",
     "tool_call": {"readToolCall": {"args": {"path": "log"}, "result": {"success": {}}}}}
    {"type": "assistant", "message": {"content": [{"text": "Looking. "}]}})");
  EXPECT_EQ(cursor.text(), "Looking. ");

  cursor.play(R"({"type": "result", "subtype": "success", "session_id": "s",
                  "result": "Looking. It fails."})");
  EXPECT_EQ(cursor.ending(), "completed");
  EXPECT_EQ(cursor.text(), "Looking. It fails.");
  EXPECT_THAT(cursor.activity(),
              ElementsAre("exec.started make", "exec.output no rule", "exec.completed 2",
                          "tool.started read", "tool.completed ok"));
}

TEST_F(CursorTest, ResumesAChatReadOnlyWithThePromptOnStdinAndNoKey) {
  install(kAnswers);
  turn.session = {SessionPlan::Kind::resume, kId};

  const TurnRecord done = run();

  EXPECT_EQ(done.text(), "done");
  EXPECT_EQ(done.session, kId);
  EXPECT_EQ(project.read("prompt"), "hello");
  EXPECT_THAT(project.read("arguments"), AllOf(HasSubstr("--mode ask --resume " + std::string(kId)),
                                               Not(HasSubstr("--force"))));
}

TEST_F(CursorTest, AStoppedTurnHasOnlyTheUsageThatWasReported) {
  const auto stopped_after = [&](const std::string& frame) {
    install(R"(echo '{"type":"system","subtype":"init","session_id":"s"}'; echo ')" + frame +
            "'; exec /bin/sleep 600");
    RecordedTurn running(kCursorProvider, turn);
    running.await("it speaks", [&] { return !running.text().empty(); });
    running.cancel();
    return running.finish().tokens();
  };

  EXPECT_EQ(stopped_after(R"({"type":"assistant","timestamp_ms":1,)"
                          R"("message":{"content":[{"text":"Looking."}]}})"),
            "none");
  EXPECT_EQ(
      stopped_after(R"({"type":"result","subtype":"success","session_id":"s","result":"Done.",)"
                    R"("usage":{"inputTokens":7,"outputTokens":3}})"),
      "7/3");
}

TEST_F(CursorTest, AFailedTurnHasOnlyTheUsageThatWasReported) {
  const auto failed_with_usage = [&](const std::string& usage) {
    install(R"(echo '{"type":"result","subtype":"error","is_error":true,"usage":)" + usage +
            "}'; exit 1");
    const TurnRecord failed = run();
    EXPECT_THAT(failed.ending(), StartsWith("provider_error"));
    return failed.tokens();
  };

  EXPECT_EQ(failed_with_usage(R"({"inputTokens":7,"outputTokens":3})"), "7/3");
  EXPECT_EQ(failed_with_usage("{}"), "none");
  EXPECT_EQ(failed_with_usage("null"), "none");
}

TEST_F(CursorTest, RefusesWriteWithoutStarting) {
  install(kAnswers);
  turn.level = Level::write;

  EXPECT_THAT([&] { run(); }, ThrowsMessage<std::runtime_error>(HasSubstr("level `write`")));
  EXPECT_EQ(project.read("arguments"), "");
}

TEST_F(CursorTest, ReadsAMissingLoginFromStderr) {
  install("echo 'Error: Authentication required.' >&2; exit 1");

  EXPECT_THAT(run().ending(), AllOf(StartsWith("auth_required"), HasSubstr("agent login")));
}

TEST_F(CursorTest, DiagnosisGivesTheVersionAndTheFix) {
  install(kAnswers);

  EXPECT_THAT(
      kCursorProvider.diagnose(turn.launch.environment),
      ElementsAre(FieldsAre(Finding::Topic::program, Known::yes, HasSubstr("2026.1"), ""),
                  FieldsAre(Finding::Topic::login, Known::no, _, HasSubstr("agent login"))));
}

TEST(CursorPrograms, IncludeWhereTheWindowsInstallerPutsIt) {
  EXPECT_THAT(cursor_programs({{"LOCALAPPDATA", "C:/Local"}}),
              Contains("C:/Local/cursor-agent/agent.cmd"));
}

TEST_F(CursorTest, IsGivenTheOwnersModel) {
  install(kAnswers);
  turn.model = "big";

  run();

  EXPECT_THAT(project.read("arguments"), HasSubstr("--model big"));
}

}  // namespace
}  // namespace spoke::node
