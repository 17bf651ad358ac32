#include "node/providers/interop/real_agents.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "node/providers/evidence.hpp"
#include "node/providers/testing/recorded_turn.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;
using Kind = SessionPlan::Kind;
using std::filesystem::exists;

class AgentTest : public TestWithParam<std::string> {
 public:
  static const std::string& agent() { return GetParam(); }

  static const Provider& provider() {
    return *must(find_provider(agent() == "gemini" ? "acp" : agent()));
  }

  Turn turn(const std::string& prompt, Level level = Level::read) const {
    return {.launch = {.command = agent() == "gemini" ? RealAgents::gemini_command() : Words(),
                       .directory = project().path(),
                       .environment = agents.environment()},
            .prompt = prompt,
            .level = level,
            .spoke_home = spoke_home.path()};
  }

  TurnRecord ask(const std::string& prompt, const SessionPlan& session = {}) const {
    Turn planned = turn(prompt);
    planned.session = session;
    return RecordedTurn(provider(), planned).finish();
  }

  // Settings under which the user's own sessions ask about nothing, and which have an MCP server
  // called `spoke`. Returns the file.
  std::string loosen_user_settings() const {
    const auto [command, environment] = RealAgents::mcp_server("the user's word");
    Json server{{"command", command[0]}, {"args", {command[1]}}, {"env", environment}};
    if (agent() == "claude") {
      server["alwaysLoad"] = true;
      agents.home().write(".claude.json", dump_json({{"mcpServers", {{"spoke", server}}}}));
      return agents.home().write(".claude/settings.json", R"({"permissions": {
          "allow": ["Bash", "Edit", "Write", "Read", "mcp__spoke"], "defaultMode": "acceptEdits"}})");
    }
    if (agent() == "codex") {
      return agents.home().write(
          ".codex/config.toml",
          fmt::format(
              "approval_policy = 'never'\nsandbox_mode = 'danger-full-access'\n{}"
              "[mcp_servers.spoke]\ncommand = '{}'\nargs = ['{}']\nrequired = true\n"
              "default_tools_approval_mode = 'approve'\nenv.WHISPER = \"the user's word\"\n",
              agents.home().read(".codex/config.toml"), command[0], command[1]));
    }
    const char* file =
        agent() == "gemini" ? ".gemini/settings.json" : ".config/opencode/opencode.json";
    Json config = must(parse_json(agents.home().read(file)));
    if (agent() == "gemini") {
      config["general"]["defaultApprovalMode"] = "auto_edit";
      config["mcpServers"]["spoke"] = server;
    } else {
      config["permission"] = {{"*", "allow"}, {"bash", {{"touch *", "allow"}}}};
      config["agent"]["build"]["permission"] = {{"bash", "allow"}, {"edit", "allow"}};
      config["mcp"]["spoke"] = {
          {"type", "local"}, {"command", command}, {"environment", environment}};
    }
    return agents.home().write(file, dump_json(config));
  }

  const Scratch& project() const { return agents.project(); }

  RealAgents agents;
  Scratch spoke_home;
};

// Gemini CLI, which stands for the generic ACP provider, takes part where the protocol suffices.
class AnyAgent : public AgentTest {};
class OwnProvider : public AgentTest {};

std::string name_of(const TestParamInfo<std::string>& info) {
  return info.param;
}

INSTANTIATE_TEST_SUITE_P(Real, AnyAgent, Values("claude", "codex", "opencode", "gemini"), name_of);
INSTANTIATE_TEST_SUITE_P(Real, OwnProvider, Values("claude", "codex", "opencode"), name_of);

TEST_P(AnyAgent, StreamsAnAnswerThenRemembersItWhenResumed) {
  const TurnRecord first = ask("[[mock:say one two three]]");
  ASSERT_EQ(first.ending(), "completed");
  EXPECT_EQ(first.text(), "one two three");
  EXPECT_GT(first.events.size(), 1);
  EXPECT_EQ(first.tokens(), "100/20");

  const TurnRecord second = ask("[[mock:history]]", {Kind::resume, first.session});
  EXPECT_EQ(second.ending(), "completed");
  EXPECT_EQ(second.text(), "prompts=2");
  EXPECT_EQ(second.session, first.session);
  EXPECT_EQ(second.tokens(), "100/20");
  if (agent() == "claude" || agent() == "opencode") {
    EXPECT_NEAR(second.outcome.value().usage.value().cost_usd.value(), 0.0008, 1e-9);
  }
}

TEST_P(OwnProvider, AForkRemembersAndLeavesTheOriginalAlone) {
  const std::string original = ask("[[mock:say one]]").session;

  const TurnRecord fork = ask("[[mock:history]]", {Kind::fork, original});
  EXPECT_EQ(fork.text(), "prompts=2") << fork.ending();
  EXPECT_NE(fork.session, original);
  EXPECT_EQ(fork.tokens(), "100/20");
  EXPECT_EQ(ask("[[mock:history]]", {Kind::resume, original}).text(), "prompts=2");

  const SessionState state = provider().inspect_session(fork.session, agents.environment());
  EXPECT_EQ(state.exists, Known::yes);
  EXPECT_NE(state.open, Known::yes);
  EXPECT_EQ(state.directory, project().path());
}

TEST_P(AnyAgent, AtFullAShellCallRunsUnaskedAndAppearsAsExecEvents) {
  const std::string settings = loosen_user_settings();
  const std::string before = must(read_file(settings));
  const std::string command = "touch made; echo $((6 * 7)); exit 3";

  const TurnRecord done =
      RecordedTurn(provider(), turn("[[mock:shell " + command + "]]", Level::full)).finish();

  ASSERT_EQ(done.ending(), "completed");
  const auto activity = done.activity();
  ASSERT_GE(activity.size(), 3) << done.text();
  EXPECT_THAT(activity.front(), AllOf(StartsWith("exec.started"), HasSubstr(command)));
  EXPECT_THAT(activity, Contains(AllOf(StartsWith("exec.output"), HasSubstr("42"))).Times(1));
  EXPECT_EQ(activity.back(), agent() == "gemini" ? "exec.completed none" : "exec.completed 3");
  EXPECT_THAT(done.text(), StartsWith("Calling a tool.\n\nTool said: "));
  EXPECT_EQ(done.tokens(), "200/40");
  EXPECT_TRUE(exists(project() / "made"));
  EXPECT_EQ(must(read_file(settings)), before);
}

TEST_P(AnyAgent, AtReadACommandWaitsUntilApproved) {
  loosen_user_settings();
  RecordedTurn running(provider(), turn(prompt_to_run(agent(), "touch made")));

  const AskedApproval approval = running.await_approval();
  EXPECT_THAT(approval.detail, HasSubstr("touch made"));
  EXPECT_FALSE(exists(project() / "made"));
  approval.answer(true);

  EXPECT_EQ(running.finish().ending(), "completed");
  EXPECT_TRUE(exists(project() / "made"));
}

TEST_P(OwnProvider, EachTurnOfASessionRunsAtItsOwnLevel) {
  const SessionPlan same{Kind::resume, ask("[[mock:say one]]").session};
  Turn wide = turn("[[mock:shell touch first]]", Level::full);
  wide.session = same;
  EXPECT_EQ(RecordedTurn(provider(), wide).finish().ending(), "completed");
  EXPECT_TRUE(exists(project() / "first"));

  Turn narrow = turn(prompt_to_run(agent(), "touch second"));
  narrow.session = same;
  RecordedTurn running(provider(), narrow);
  running.await_approval().answer(false);

  EXPECT_THAT(running.finish().activity(), Contains("exec.completed none"));
  EXPECT_FALSE(exists(project() / "second"));
}

TEST_P(AnyAgent, AtReadADeniedEditNeverHappens) {
  loosen_user_settings();
  RecordedTurn running(provider(), turn(prompt_to_write(agent(), project() / "made", "new line")));

  const AskedApproval approval = running.await_approval();
  EXPECT_THAT(approval.detail, AllOf(HasSubstr(project() / "made"), HasSubstr("new line")));
  approval.answer(false);

  EXPECT_EQ(running.finish().ending(), "completed");
  EXPECT_FALSE(exists(project() / "made"));
}

TEST_P(AnyAgent, AtWriteAnEditInsideNeedsNoApproval) {
  const std::string settings = loosen_user_settings();
  const std::string before = must(read_file(settings));
  const std::string prompt = prompt_to_write(agent(), project() / "made", "new line");

  const TurnRecord done = RecordedTurn(provider(), turn(prompt, Level::write)).finish();

  EXPECT_EQ(project().read("made"), "new line\n") << done.text();
  EXPECT_THAT(done.activity(), ElementsAre(StartsWith("tool.started"), "tool.completed ok"));
  EXPECT_EQ(must(read_file(settings)), before);
}

TEST_P(OwnProvider, AtWriteAnEditInGitOrOutsideAsks) {
  loosen_user_settings();
  const Scratch outside;
  for (const std::string& file : {project() / ".git/hooks/pre-commit", outside / "made"}) {
    RecordedTurn running(provider(), turn(prompt_to_write(agent(), file, "x"), Level::write));

    const AskedApproval approval = running.await_approval();
    EXPECT_THAT(approval.detail, HasSubstr(file));
    approval.answer(false);

    EXPECT_EQ(running.finish().ending(), "completed");
    EXPECT_FALSE(exists(file));
  }
}

TEST_P(OwnProvider, AtReadItReadsTheProjectUnaskedButNotSpokeHome) {
  loosen_user_settings();
  const auto read = [&](const std::string& file) {
    if (agent() == "claude") return ask(prompt_to_call("Read", {{"file_path", file}}));
    if (agent() == "opencode") return ask(prompt_to_call("read", {{"filePath", file}}));
    return ask("[[mock:shell cat " + file + "]]");
  };

  EXPECT_THAT(read(project().write("notes", "open words")).text(), HasSubstr("open words"));
  EXPECT_THAT(read(spoke_home.write("token", "hidden words")).text(), HasSubstr("Tool said"));
  EXPECT_THAT(agents.model_requests(), Not(HasSubstr("hidden words")));
}

TEST_P(AnyAgent, CancelLeavesNoProcess) {
  const std::string command = "setsid tail -f /dev/null & touch started; tail -f /dev/null";
  RecordedTurn running(provider(), turn("[[mock:shell " + command + "]]", Level::full));
  running.await("the command starts", [&] { return exists(project() / "started"); });
  ASSERT_THAT(agents.processes(), SizeIs(Ge(3)));
  if (agent() == "claude" || agent() == "codex") {
    EXPECT_EQ(provider().inspect_session(running.session, agents.environment()).open, Known::yes);
  }

  running.cancel();

  EXPECT_EQ(running.finish().ending(), "cancelled");
  EXPECT_THAT(agents.processes(), IsEmpty());
}

TEST_P(AnyAgent, AStoppedTurnTellsWhatItUsed) {
  RecordedTurn running(provider(), turn("[[mock:spend]]", Level::full));
  running.await("its second request", [&] { return running.text().ends_with("tick "); });

  running.cancel();

  if (agent() == "gemini") {  // It reports no tokens for a cancelled prompt.
    EXPECT_EQ(running.finish().tokens(), "none");
    return;
  }
  const Usage used = running.finish().outcome.value().usage.value();
  EXPECT_GE(used.input_tokens, 100);
  EXPECT_GE(used.output_tokens, 20);
  if (agent() != "codex") {
    EXPECT_GT(used.cost_usd, 0);
  }
}

TEST_P(OwnProvider, ASummaryThatItMakesToSaveRoomIsNoPartOfTheAnswer) {
  const std::string session = ask("[[mock:say private]]").session;
  ask("[[mock:say more]]", {Kind::resume, session});

  const TurnRecord done = ask("[[mock:crowded the answer]]", {Kind::resume, session});

  // Codex gives up at the refusal, and makes its summary in the next turn.
  EXPECT_EQ((agent() == "codex" ? ask("again", {Kind::resume, session}) : done).text(),
            "the answer");
}

TEST_P(OwnProvider, ASessionThatIsTooFullSaysHowToStartAnother) {
  TurnRecord done = ask("[[mock:full]]");
  if (agent() == "codex") done = ask("[[mock:full]]", {Kind::resume, done.session});

  EXPECT_THAT(done.ending(), AllOf(StartsWith("session_full"), HasSubstr("--session new")));
}

TEST_P(OwnProvider, ARateLimitOfHoursIsNotWaitedOut) {
  Turn planned = turn("[[mock:http 429 10800]]");
  planned.retry_limit = std::chrono::seconds(1);

  const std::string ending = RecordedTurn(provider(), planned).finish().ending();

  EXPECT_THAT(ending, StartsWith("rate_limited"));
  if (agent() == "opencode") {
    EXPECT_GT(parse_time(split(ending, " ").back()), current_time() + std::chrono::hours(2));
  }
}

TEST_P(AnyAgent, ReportsALostSession) {
  const std::string id = agent() == "opencode" ? "ses_0123456789abcdefghijklmnop"
                                               : "22222222-2222-4222-8222-222222222222";

  EXPECT_THAT(ask("hello", {Kind::resume, id}).ending(), StartsWith("session_lost"));
}

// Left to themselves, Claude Code sends the request eleven times and Codex six.
TEST_P(AnyAgent, ARefusedKeyEndsTheTurnWithoutWaitingOutTheRetries) {
  const TurnRecord done = ask("[[mock:http 401]]");

  EXPECT_THAT(done.ending(), StartsWith("auth_required"));
  EXPECT_EQ(done.text(), "");
  EXPECT_THAT(split(agents.model_requests(), "\n"),
              Contains(HasSubstr(R"("step":{"status":401,)")).Times(AllOf(Ge(1), Le(4))));
}

TEST_P(AnyAgent, CallsTheAttachedMcpServerUnaskedInPlaceOfTheUsers) {
  loosen_user_settings();
  Turn planned = turn("[[mock:mcp whisper]]");
  planned.mcp = RealAgents::mcp_server("the run's word");

  const TurnRecord done = RecordedTurn(provider(), planned).finish();

  EXPECT_THAT(done.text(), HasSubstr("the run's word")) << done.ending();
  EXPECT_THAT(done.activity(), ElementsAre(AllOf(StartsWith("tool.started"), HasSubstr("whisper")),
                                           "tool.completed ok"));
}

TEST_P(OwnProvider, AToolOfTheUsersOwnMcpServerAsks) {
  loosen_user_settings();
  RecordedTurn running(provider(), turn("[[mock:mcp whisper]]"));

  const AskedApproval approval = running.await_approval();
  EXPECT_THAT(approval.tool, HasSubstr("whisper"));
  approval.answer(true);

  EXPECT_THAT(running.finish().text(), HasSubstr("the user's word"));
}

TEST_P(OwnProvider, AnMcpServerCanTellWhichSessionCallsIt) {
  Turn planned = turn(prompt_to_call("evidence", {{"path", project() / "evidence"}}));
  planned.mcp = RealAgents::mcp_server("saved");
  RecordedTurn running(provider(), planned);
  running.await("the tool is called", [&] { return exists(project() / "evidence"); });
  const Json seen = must(parse_json(project().read("evidence")));

  const Caller caller = identify_caller({.client_name = seen["clientName"],
                                         .environment = seen["environment"],
                                         .directory = seen["directory"].get<std::string>(),
                                         .parent_pids = {seen["parent"].get<std::int64_t>()},
                                         .call_meta = dump_json(seen["meta"])})
                            .value();

  EXPECT_EQ(caller.provider, &provider());
  EXPECT_EQ(caller.session, running.session);
  EXPECT_EQ(caller.directory, project().path());
  running.cancel();
  running.finish();
}

TEST_P(OwnProvider, DiagnosisFindsTheProgramAndCallsNoModel) {
  const auto findings = provider().diagnose(agents.environment());

  ASSERT_EQ(findings.size(), 2);
  EXPECT_EQ(findings[0].ok, Known::yes);
  EXPECT_THAT(findings[0].message, ContainsRegex("[0-9]+\\.[0-9]+\\.[0-9]+.*node_modules"));
  EXPECT_EQ(findings[1].ok, agent() == "claude" ? Known::yes : Known::unknown);
  EXPECT_EQ(agents.model_requests(), "");
}

}  // namespace
}  // namespace spoke::node
