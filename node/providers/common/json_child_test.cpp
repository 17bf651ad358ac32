#include <sys/resource.h>

#include "node/providers/testing/recorded_turn.hpp"
#include "shared/testing/child.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

constexpr const char* kInit = R"(echo '{"type":"system","subtype":"init","session_id":"s"}';)";
constexpr const char* kResult =
    R"(echo '{"type":"result","subtype":"success","session_id":"s","result":"done"}';)";
constexpr const char* kStay = "exec tail -f /dev/null";

std::string asking(const std::string& id) {
  return R"(echo '{"type":"control_request","request_id":")" + id +
         R"(","request":{"subtype":"can_use_tool","tool_name":"Bash","input":{"command":"ls"}}}';)";
}

struct StandIn {
  // The provider's own arguments become the script's.
  Turn turn(const std::string& script) const {
    return {.launch = {.command = {"sh", "-c", script, "stand-in"}, .directory = project.path()},
            .prompt = "hello"};
  }

  int recorded_pid() const { return std::stoi(project.read("pid")); }

  Scratch project;
};

struct AnyProvider : TestWithParam<std::string>, StandIn {
  static TurnRecord run(const Turn& turn) {
    return RecordedTurn(*must(find_provider(GetParam())), turn).finish();
  }
};

INSTANTIATE_TEST_SUITE_P(Broken, AnyProvider,
                         Values("claude", "codex", "opencode", "cursor", "acp"),
                         [](const auto& test) { return test.param; });

TEST_P(AnyProvider, ThatPrintsNothingAndExitsFails) {
  EXPECT_THAT(run(turn("echo a secret >&2")).ending(),
              AllOf(StartsWith("provider_error"), HasSubstr("exited with code 0 without an answer"),
                    Not(HasSubstr("secret"))));
}

TEST_P(AnyProvider, ThatPrintsNothingAndStaysFails) {
  Turn silent = turn(kStay);
  silent.startup_limit = std::chrono::milliseconds(50);

  EXPECT_THAT(run(silent).ending(), HasSubstr("opened no session within 50ms"));
}

TEST_P(AnyProvider, ThatPrintsGarbageFails) {
  EXPECT_THAT(run(turn(R"(printf '\377{"a\n[1]\n')")).ending(), HasSubstr("not its protocol"));
  EXPECT_THAT(run(turn("yes")).ending(), HasSubstr("not its protocol"));
}

TEST_P(AnyProvider, ThatPrintsAHugeLineFailsWithoutKeepingIt) {
  const auto peak_bytes = [] {
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * kKiB;
  };
  const auto before = peak_bytes();

  const TurnRecord done = run(turn("trap '' TERM; head -c 500000000 /dev/zero"));

  EXPECT_THAT(done.ending(), HasSubstr("a line longer than 16 MiB"));
  EXPECT_LT(peak_bytes() - before, 128 * kMiB);
}

TEST_P(AnyProvider, ThatIsNotInstalledIsRefusedWithTheFix) {
  Turn missing = turn("");
  missing.launch.command = {"no-such-agent"};

  EXPECT_THAT([&] { run(missing); }, ThrowsMessage<std::runtime_error>(HasSubstr("install")));
}

struct JsonChildTest : Test, StandIn {
  const Provider& claude = *must(find_provider("claude"));
};

TEST_F(JsonChildTest, IgnoresABannerAndEndsAProgramThatStaysAfterItsAnswer) {
  const std::string script = std::string("echo $$ >pid; echo Welcome;") + kInit + kResult + kStay;

  const TurnRecord done = RecordedTurn(claude, turn(script)).finish();

  EXPECT_EQ(done.ending(), "completed");
  EXPECT_EQ(done.text(), "done");
  EXPECT_FALSE(is_alive(recorded_pid()));
}

TEST_F(JsonChildTest, ApprovalsAreAnsweredInAnyOrderAndOnlyOnce) {
  RecordedTurn running(claude, turn(kInit + asking("a") + asking("b") +
                                    "read -r prompt; head -n 2 >answers;" + kResult));
  const AskedApproval first = running.await_approval();
  const AskedApproval second = running.await_approval();

  second.answer(false);
  second.answer(true);
  first.answer(true);
  running.finish();

  EXPECT_THAT(project.read("answers"),
              ContainsRegex(R"("request_id":"b".*"deny".*"request_id":"a".*"allow")"));
}

TEST_F(JsonChildTest, DestroyingATurnEndsItsProgramAndALateAnswerIsHarmless) {
  RecordedTurn running(claude, turn(std::string("echo $$ >pid;") + kInit + asking("a") + kStay));
  const AskedApproval approval = running.await_approval();

  running.destroy();
  approval.answer(true);

  await("the program ends", [&] { return !is_alive(recorded_pid()); });
  EXPECT_EQ(running.ending(), "unfinished");
}

TEST_F(JsonChildTest, AnApprovalAfterACancelNeverReachesTheProgram) {
  RecordedTurn running(claude, turn(kInit + asking("a") + "cat >input"));
  const AskedApproval approval = running.await_approval();

  running.cancel();
  approval.answer(true);
  running.finish();

  EXPECT_THAT(project.read("input"), AllOf(HasSubstr("interrupt"), Not(HasSubstr("allow"))));
}

TEST_F(JsonChildTest, AFloodOfApprovalsFailsTheTurn) {
  RecordedTurn running(claude, turn(kInit + ("while :; do " + asking("a")) + " done"));

  running.await("it finishes", [&] { return running.outcome.has_value(); });

  EXPECT_THAT(running.ending(), HasSubstr("too many approvals"));
  EXPECT_EQ(running.approvals.size(), 64);
}

}  // namespace
}  // namespace spoke::node
