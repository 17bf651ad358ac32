#include <nlohmann/json.hpp>
#include <regex>

#include "node/providers/claude/claude.hpp"
#include "node/providers/codex/codex.hpp"
#include "node/providers/interop/real_agents.hpp"
#include "node/providers/opencode/opencode.hpp"
#include "node/providers/testing/recorded_turn.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/reserved_port.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;
using Kind = SessionPlan::Kind;

struct RealAgent : Test {
  Turn turn(const std::string& prompt, const SessionPlan& session = {}) const {
    return {.launch = {.directory = agents.project().path(), .environment = agents.environment()},
            .prompt = prompt,
            .session = session,
            .spoke_home = spoke_home.path()};
  }

  RealAgents agents;
  Scratch spoke_home;
};

struct RealClaude : RealAgent {
  TurnRecord ask(const std::string& prompt, const SessionPlan& session = {}) const {
    return RecordedTurn(kClaudeProvider, turn(prompt, session)).finish();
  }
};

struct RealCodex : RealAgent {
  // The reply to resuming a thread with the permissions that it has saved, or with new ones.
  std::string reopen(const std::string& thread, const std::string& more_params = "") const {
    return call("thread/resume",
                must(parse_json(R"({"threadId":")" + thread + "\"" + more_params + "}")));
  }

  // The reply of a Codex that is started for this one call.
  std::string call(const std::string& method, const Json& params) const {
    net::EventLoop loop;
    LineSplitter lines(kMiB);
    std::string reply;
    bool ended = false;
    const auto on_line = [&](std::string_view line, bool /*whole*/) {
      if (line.find(R"("id":"ours")") != std::string_view::npos) reply = line;
    };
    const auto codex = must(
        Process::start(loop, kCodexCli.launch(turn(""), {"app-server"}),
                       {.on_stdout = [&](std::string_view bytes) { lines.feed(bytes, on_line); },
                        .on_exit = [&](const Exit&) { ended = true; }}));
    codex->write(
        R"({"id":1,"method":"initialize","params":{"clientInfo":{"name":"t","version":"1"},"capabilities":{"experimentalApi":true}}}
)" + dump_json({{"id", "ours"}, {"method", method}, {"params", params}}) +
        "\n");
    loop.run_until([&] { return !reply.empty(); }, kPatience);
    codex->stop();
    loop.run_until([&] { return ended; }, kPatience);
    return reply;
  }
};

TEST_F(RealClaude, WithoutAKeyATurnAndADiagnosisBothSayToSignIn) {
  Turn planned = turn("hello");
  planned.launch.environment.erase("ANTHROPIC_API_KEY");

  EXPECT_THAT(RecordedTurn(kClaudeProvider, planned).finish().ending(),
              AllOf(StartsWith("auth_required"), HasSubstr("claude auth login")));
  EXPECT_EQ(kClaudeProvider.diagnose(planned.launch.environment).at(1).ok, Known::no);
}

TEST_F(RealClaude, ASearchLeavesOutASpokeHomeInsideTheProject) {
  agents.project().write("notes", "open words");
  agents.project().write("state/token", "hidden words");
  Turn planned = turn(prompt_to_call("Grep", {{"pattern", "words"}, {"output_mode", "content"}}));
  planned.spoke_home = agents.project() / "state";

  EXPECT_THAT(RecordedTurn(kClaudeProvider, planned).finish().text(),
              AllOf(HasSubstr("open words"), Not(HasSubstr("hidden words"))));
}

TEST_F(RealClaude, RelayedCommandsAndFileMentionsDoNothing) {
  const std::string session = ask("[[mock:say one]]").session;
  const std::string file = agents.project().write("notes", "hidden words");

  const TurnRecord cleared = ask("/clear", {Kind::resume, session});
  const TurnRecord mentioned =
      ask("@" + file + " @/etc/hostname\n[[mock:history]]", {Kind::resume, session});

  EXPECT_EQ(cleared.text(), "Hello from the mock model.");
  EXPECT_EQ(mentioned.text(), "prompts=2");
  EXPECT_THAT(agents.model_requests(), Not(HasSubstr("hidden words")));
  EXPECT_THAT(agents.model_requests(), Not(HasSubstr("Called the Read tool")));
}

TEST_F(RealClaude, GetsNoPromptWhereManagedSettingsDropOurRule) {
  Turn planned = turn("hello");
  planned.launch.command = {"claude", "--managed-settings",
                            R"({"allowManagedPermissionRulesOnly": true})"};

  EXPECT_THAT(RecordedTurn(kClaudeProvider, planned).finish().ending(),
              AllOf(StartsWith("denied"), HasSubstr("allowManagedPermissionRulesOnly")));
  EXPECT_THAT(agents.model_requests(), Not(HasSubstr("hello")));
}

TEST_F(RealClaude, AtWriteAFileThatItFlagsAsSensitiveAsks) {
  Turn planned = turn(prompt_to_write("claude", agents.project() / ".npmrc", "x"));
  planned.level = Level::write;
  RecordedTurn running(kClaudeProvider, planned);

  running.await_approval().answer(false);

  running.finish();
  EXPECT_FALSE(std::filesystem::exists(agents.project() / ".npmrc"));
}

using RealOpenCode = RealAgent;

TEST_F(RealOpenCode, AtReadItDoesNotStartWhereItWouldRunTheProjectsCode) {
  for (const std::string folder : {".opencode/tools", ".opencode/plugins"}) {
    agents.project().write(folder + "/x.js", "");
    EXPECT_THAT([&] { RecordedTurn(kOpenCodeProvider, turn("hello")); },
                ThrowsMessage<std::runtime_error>(HasSubstr(folder)));
    std::filesystem::remove_all(agents.project() / folder);
  }
}

TEST_F(RealOpenCode, AtReadItStartsNoneOfTheProjectsServers) {
  const Json server{{"type", "local"}, {"command", {"touch", agents.home() / "started"}}};
  agents.project().write("opencode.json", dump_json({{"mcp", {{"tool", server}}}}));
  Turn planned = turn("[[mock:say one]]");

  EXPECT_EQ(RecordedTurn(kOpenCodeProvider, planned).finish().text(), "one");
  EXPECT_FALSE(std::filesystem::exists(agents.home() / "started"));

  planned.level = Level::write;
  RecordedTurn(kOpenCodeProvider, planned).finish();
  EXPECT_TRUE(std::filesystem::exists(agents.home() / "started"));
}

TEST_F(RealOpenCode, ALineThatItDoesNotAskAboutDoesNotRun) {
  agents.project().write("notes", "kept");

  const TurnRecord done =
      RecordedTurn(kOpenCodeProvider, turn(prompt_to_run("opencode", "cd . > notes"))).finish();

  EXPECT_THAT(done.text(), HasSubstr("not approved"));
  EXPECT_EQ(agents.project().read("notes"), "kept");
}

TEST_F(RealOpenCode, ReadingThroughALinkOutOfTheProjectAsks) {
  agents.home().write("private/key", "hidden words");
  std::filesystem::create_directory_symlink(agents.home() / "private", agents.project() / "link");
  RecordedTurn running(kOpenCodeProvider,
                       turn(prompt_to_call("read", {{"filePath", agents.project() / "link/key"}})));

  running.await_approval().answer(false);

  running.finish();
  EXPECT_THAT(agents.model_requests(), Not(HasSubstr("hidden words")));
}

TEST_F(RealOpenCode, AtWriteTheOwnersDenialOfAnEditStands) {
  agents.project().write("opencode.json",
                         R"({"permission": {"edit": {"deps*": "allow", "*.lock": "deny"}}})");
  Turn planned = turn(prompt_to_write("opencode", agents.project() / "deps.lock", "x"));
  planned.level = Level::write;

  EXPECT_THAT(RecordedTurn(kOpenCodeProvider, planned).finish().text(), HasSubstr("rule"));
  EXPECT_FALSE(std::filesystem::exists(agents.project() / "deps.lock"));
}

TEST_F(RealOpenCode, AtWriteTheOwnersExceptionToADenialStands) {
  agents.project().write("opencode.json",
                         R"({"permission": {"edit": {"deps*": "deny", "*.txt": "allow"}}})");
  Turn planned = turn(prompt_to_write("opencode", agents.project() / "deps.txt", "x"));
  planned.level = Level::write;

  RecordedTurn(kOpenCodeProvider, planned).finish();

  EXPECT_EQ(agents.project().read("deps.txt"), "x\n");
}

TEST_F(RealOpenCode, NoRuleOfTheOwnersOpensSpokesHome) {
  agents.project().write(
      "opencode.json", R"({"permission": {"external_directory": {"*": "deny", "~/**": "allow"}}})");
  Turn planned =
      turn(prompt_to_call("read", {{"filePath", agents.home().write("spoke/token", "hidden")}}));
  planned.spoke_home = agents.home() / "spoke";

  EXPECT_THAT(RecordedTurn(kOpenCodeProvider, planned).finish().text(), HasSubstr("rule"));
}

TEST_F(RealCodex, WaitingForTheNetworkIsNoProgress) {
  const ReservedPort closed;
  agents.home().write(".codex/config.toml",
                      std::regex_replace(agents.home().read(".codex/config.toml"),
                                         std::regex(R"(127\.0\.0\.1:\d+)"), closed.address()));
  RecordedTurn running(kCodexProvider, turn("hello"));
  const auto has_retried = [&] {
    return running.raw().ends_with('\n') &&
           mentions(split(running.raw(), "\n").back(), {"willretry"});
  };
  running.await("it retries", has_retried);
  const int progress = running.progress();
  const std::string printed = running.raw();

  running.await("it retries again", [&] { return running.raw() != printed && has_retried(); });

  EXPECT_GT(progress, 0);
  EXPECT_EQ(running.progress(), progress);
}

TEST_F(RealCodex, TheOwnersSessionKeepsItsOwnPermissions) {
  const std::string session = RecordedTurn(kCodexProvider, turn("hello")).finish().session;
  reopen(session, R"(, "permissions": ":workspace", "approvalPolicy": "untrusted")");
  const auto has_the_owners = AllOf(HasSubstr(R"("sandbox":{"type":"workspaceWrite")"),
                                    HasSubstr(R"("approvalPolicy":"untrusted")"));
  Turn planned = turn("[[mock:shell touch made]]", {Kind::resume, session});

  RecordedTurn(kCodexProvider, planned).finish();

  EXPECT_FALSE(std::filesystem::exists(agents.project() / "made"));
  EXPECT_THAT(reopen(session), has_the_owners);

  planned.mcp = RealAgents::mcp_server("our word");
  planned.prompt = prompt_to_call("whisper", Json::object());
  EXPECT_THAT(RecordedTurn(kCodexProvider, planned).finish().text(), HasSubstr("our word"));

  planned.prompt = "[[mock:http 429 10800]]";
  planned.retry_limit = std::chrono::seconds(1);
  EXPECT_THAT(RecordedTurn(kCodexProvider, planned).finish().ending(), StartsWith("rate_limited"));
  EXPECT_THAT(reopen(session), has_the_owners);

  const auto after_a_kill_at = [&](Level level) {
    planned.level = level;
    planned.prompt = "[[mock:hang]]";
    RecordedTurn killed(kCodexProvider, planned);
    killed.await("it speaks", [&] { return !killed.events.empty(); });
    killed.destroy();
    await("it is gone", [&] { return agents.processes().empty(); });
    return reopen(session);
  };
  EXPECT_THAT(after_a_kill_at(Level::full), has_the_owners);
  EXPECT_THAT(after_a_kill_at(Level::read), HasSubstr(R"("sandbox":{"type":"readOnly")"));
}

TEST_F(RealCodex, TheOwnerCanReopenASessionWithItsChecksOnHoweverTheTurnEnded) {
  for (const Level level : {Level::read, Level::full}) {
    for (const std::string marker : {"say one", "http 401", "hang"}) {
      Turn planned = turn("[[mock:" + marker + "]]");
      planned.level = level;
      RecordedTurn running(kCodexProvider, planned);
      if (marker == "hang") {
        running.await("it speaks", [&] { return !running.events.empty(); });
        running.cancel();
      }

      EXPECT_THAT(reopen(running.finish().session), HasSubstr(R"("sandbox":{"type":"readOnly")"))
          << marker;
    }
  }
}

TEST_F(RealCodex, AGoalThatTheOwnerLeftStartsNoTurn) {
  const std::string session = RecordedTurn(kCodexProvider, turn("hello")).finish().session;
  EXPECT_THAT(call("thread/goal/set", {{"threadId", session}, {"objective", "the owner's goal"}}),
              HasSubstr(R"("status":"active")"));

  const TurnRecord done =
      RecordedTurn(kCodexProvider, turn("[[mock:say mine]]", {Kind::resume, session})).finish();

  EXPECT_EQ(done.ending(), "completed");
  EXPECT_EQ(done.text(), "mine");
  EXPECT_THAT(agents.model_requests(), Not(HasSubstr("the owner's goal")));
}

TEST_F(RealCodex, TheUsersAllowRuleDoesNotLetACommandOutOfTheSandbox) {
  agents.home().write(".codex/rules/default.rules",
                      R"(prefix_rule(pattern=["mkdir"], decision="allow"))");

  const TurnRecord done =
      RecordedTurn(kCodexProvider, turn(prompt_to_run("codex", "mkdir made"))).finish();

  EXPECT_THAT(done.text(), HasSubstr("Read-only file system"));
  EXPECT_FALSE(std::filesystem::exists(agents.project() / "made"));
}

}  // namespace
}  // namespace spoke::node
