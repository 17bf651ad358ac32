#include "node/daemon/team_fixture.hpp"

// What the hub is told of a coding agent's run. The agent is a script that speaks its protocol.
namespace spoke::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kOpensASession = R"sh(
  update() { echo '{"method": "session/update", "params": {"sessionId": "s", "update": '"$1}}"; }
  read -r line; echo '{"id": 1, "result": {"protocolVersion": 1, "agentCapabilities": {"loadSession": true}}}'
  read -r line; echo '{"id": 2, "result": {"sessionId": "s", "modes": {"currentModeId": "default"}}}'
  read -r line
)sh";

struct Outcomes : TeamWithNode {
  explicit Outcomes(Environment variables = {}) : TeamWithNode({}, std::move(variables)) {}

  void add_agent(const std::string& name, const std::string& turn) const {
    ben.add_agent(name, kOpensASession + turn, {"--provider", "acp"});
  }

  Api owner = ben.open_browser(hub);
};

TEST_F(Outcomes, AStoppedRunKeepsItsTokensAndCostEvenIfTheLinkIsDown) {
  add_agent("builder", R"sh(
    update '{"sessionUpdate": "usage_update", "cost": {"currency": "USD", "amount": 5}}'
    update '{"sessionUpdate": "agent_message_chunk", "content": {"text": "working"}}'
    read -r line
    echo '{"id": 3, "result": {"stopReason": "cancelled", "usage": {"inputTokens": 70}}}')sh");

  for (const bool is_down : {false, true}) {
    ben.json({"agent", "edit", "builder", "--session", "new"});
    const std::string run = owner.ask("general", "@builder");
    await_text(run, "working");
    if (is_down) proxy.cut();
    owner.call("runs.cancel", {{"runId", run}});
    proxy.restore();

    await("its usage has come", [&] { return ada.run(run).contains("usage"); });
    EXPECT_EQ(ada.run(run)["status"], "cancelled");
    EXPECT_EQ(ada.run(run)["usage"]["inputTokens"], 70);
    EXPECT_EQ(ada.run(run)["usage"]["costUsd"], 5);
  }
}

TEST_F(Outcomes, AnAgentWhoseSessionIsFullNeedsAttentionUntilItHasANewOne) {
  add_agent("builder", R"(echo '{"id": 3, "error": {"message": "Session too large to compact"}}')");

  const Json run = ada.await_end(owner.ask("general", "@builder"));

  EXPECT_THAT(run["error"].value("message", ""), HasSubstr("--session new"));
  EXPECT_EQ(agent_status("builder"), "needs_attention");
  EXPECT_THAT(ben.spoke({"doctor"}).out, HasSubstr("spoke agent edit builder --session new"));
  ben.json({"agent", "edit", "builder", "--session", "new"});
  EXPECT_EQ(agent_status("builder"), "ready");
}

struct ShortSilence : Outcomes {
  ShortSilence() : Outcomes({{"SPOKE_SILENCE_TIMEOUT", "3s"}}) {}
};

TEST_F(ShortSilence, ACommandInProgressIsNotSilence) {
  const std::string call =
      R"(update '{"sessionUpdate": "tool_call", "toolCallId": "1", "kind": "execute", "title": "make test", "status": "in_progress"}'; echo > started; )";
  add_agent(
      "testing",
      call + gate("done") +
          R"(update '{"sessionUpdate": "tool_call_update", "toolCallId": "1", "status": "completed"}'; sleep 600)");
  add_agent("silent", "sleep 600");
  const std::string testing = owner.ask("general", "@testing");
  await_file("started");

  EXPECT_EQ(outcome(owner.ask("general", "@silent")), "silence");

  EXPECT_EQ(ada.run(testing)["status"], "running");
  open_gate("done");
  EXPECT_EQ(outcome(testing), "silence");
}

TEST_F(ShortSilence, EndsACodexThatOnlyWaitsForTheNetwork) {
  const std::string offline_codex = R"sh(
    read -r line; echo '{"id": 1, "result": {}}'
    read -r line; read -r line; echo '{"id": 2, "result": {"config": {}}}'
    read -r line; echo '{"id": 3, "result": {"thread": {"id": "t"}, "sandbox": {"type": "readOnly"}, "activePermissionProfile": {"id": "spoke-run"}, "approvalsReviewer": "user"}}'
    read -r line; echo '{"id": 4, "result": {"turn": {"id": "u"}}}'
    echo > started
    while :; do
      echo 'failed to connect' >&2
      echo '{"method": "error", "params": {"threadId": "t", "willRetry": true, "error": {"message": "Reconnecting..."}}}'
      sleep 0.1
    done)sh";
  ben.add_agent("offline", offline_codex, {"--provider", "codex"});
  const std::string run = owner.ask("general", "@offline");
  await_file("started");

  EXPECT_EQ(outcome(run), "silence");
}

TEST(MovedThings, AreFollowedOrTheRunNamesTheCommandThatDoes) {
  const TestHub hub;
  const Scratch tools;
  std::filesystem::permissions(tools.write("v20/greet", "#!/bin/sh\necho hello\n"),
                               std::filesystem::perms::owner_all);
  TestNode ben(hub, "ben", {{"PATH", tools / "v20" + ":/usr/bin:/bin"}});
  const Api owner = ben.open_browser(hub);
  ben.work().write("app/README", "");
  ben.json({"agent", "add", "greeter", "--cwd", ben.work() / "app", "--", "greet"});
  const auto ask = [&] { return owner.await_end(owner.ask("@greeter", "hi")); };

  std::filesystem::rename(tools / "v20", tools / "v22");
  EXPECT_THAT(ask().dump(), HasSubstr("spoke agent edit greeter -- COMMAND"));
  ben.stop();
  ben.start({"env", "PATH=" + tools / "v22" + ":/usr/bin:/bin"});
  EXPECT_EQ(ask()["text"], "hello\n");

  std::filesystem::rename(ben.work() / "app", ben.work() / "renamed");
  EXPECT_THAT(ask().dump(), HasSubstr("spoke agent edit greeter --cwd DIR"));
}

}  // namespace
}  // namespace spoke::testing
