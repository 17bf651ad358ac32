#include "node/providers/interop/real_agents.hpp"
#include "shared/testing/repository.hpp"
#include "shared/testing/test_node.hpp"

// Real agent CLIs behind real nodes, asked through a real hub.
namespace spoke::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

struct Machine {
  Machine(const TestHub& hub, const std::string& name)
      : node(hub, name, agents.environment()), owner(node.open_browser(hub)) {}

  void add(const std::string& name, const std::string& provider) const {
    node.json({"agent", "add", name, "--provider", provider, "--others", "read", "--cwd",
               agents.project().path()});
  }

  RealAgents agents;
  TestNode node;
  Api owner;
};

std::string answer(const Api& asker, const std::string& agent, const std::string& text,
                   const Json& thread = nullptr) {
  const Json sent =
      asker.call("messages.send", {{"channel", "@" + agent}, {"text", text}, {"threadId", thread}});
  const Json run = asker.await_end(sent["runs"][0]["id"]);
  EXPECT_EQ(run["status"], "completed") << run;
  return run["text"];
}

std::string prompt_to_ask(const std::string& agent, const std::string& text) {
  return prompt_to_call("ask", {{"agent", agent}, {"text", text}, {"timeoutMs", 50'000}});
}

class RealTeam : public ::testing::Test {
 public:
  TestHub hub;
  Api ada = hub.join("ada", "admin");
  Machine ben{hub, "ben"};
};

TEST_F(RealTeam, AfterSetupClaudeRegistersAnAgentThatCodexOnAnotherNodeCanAsk) {
  output_of(ben.node.spoke({"setup"}));
  const std::string project = ben.agents.project() / "app";
  ben.agents.project().write("app/README", "");
  commit_all(project);
  const auto claude = [&](const std::string& prompt) {
    output_of(run({"env", "-C", project, "claude", "-p", prompt}, ben.node.environment()));
  };
  claude("[[mock:say working]]");
  EXPECT_THAT(ada.call("agents.list")["agents"], ::testing::IsEmpty());
  claude(prompt_to_call("register", Json::object()));
  EXPECT_EQ(answer(ben.owner, "claude-app", "[[mock:history]]"), "prompts=2");

  const Machine cy(hub, "cy");
  cy.add("codex", "codex");
  const std::string asking =
      cy.owner.ask("@codex", prompt_to_ask("claude-app", "[[mock:say forty-two]]"));
  Json pending;
  await("ben is asked",
        [&] { return !(pending = ben.owner.call("approvals.list")["approvals"]).empty(); });
  output_of(ben.node.spoke({"approve", pending[0]["id"]}));
  EXPECT_THAT(cy.owner.await_end(asking)["text"].get<std::string>(),
              HasSubstr(R"("text":"forty-two")"));
}

TEST_F(RealTeam, ClaudeAsksCodexOnAnotherNode) {
  const Machine cy(hub, "cy");
  cy.add("codex", "codex");
  ben.add("claude", "claude");

  EXPECT_THAT(answer(ada, "claude", prompt_to_ask("codex", "[[mock:say forty-two]]")),
              HasSubstr(R"("text":"forty-two")"));
  const Json asked = cy.owner.call("runs.list", {{"agent", "codex"}})["runs"].at(0);
  EXPECT_EQ(asked["requester"], "claude");
  EXPECT_EQ(asked["origin"], "ada");
}

TEST_F(RealTeam, AToolBeyondTheLevelWaitsForTheOwnerWhoSeesItsCommand) {
  ben.add("claude", "claude");
  for (const std::string decision : {"deny", "approve"}) {
    const std::string id = ada.ask("general", "@claude " + prompt_to_run("claude", "touch made"));
    ada.await_status(id, "waiting");
    const Json approval = ben.owner.call("approvals.list")["approvals"].at(0);
    EXPECT_THAT(approval["detail"].get<std::string>(), HasSubstr("touch made"));
    EXPECT_FALSE(std::filesystem::exists(ben.agents.project() / "made"));

    output_of(ben.node.spoke({decision, approval["id"]}));
    EXPECT_EQ(ada.await_end(id)["status"], "completed");
    EXPECT_EQ(ada.run(id).contains("change"), decision == "approve");
  }
}

TEST_F(RealTeam, ALostSessionNeedsAttentionUntilItIsReplaced) {
  ben.add("claude", "claude");
  answer(ben.owner, "claude", "hello");
  std::filesystem::remove_all(ben.agents.home() / ".claude/projects");

  EXPECT_EQ(ben.owner.await_end(ben.owner.ask("@claude", "hello"))["error"]["code"],
            "session_lost");
  EXPECT_EQ(ada.call("agents.get", {{"agent", "claude"}})["agent"]["status"], "needs_attention");
  ben.node.json({"agent", "edit", "claude", "--session", "new"});
  EXPECT_EQ(ada.call("agents.get", {{"agent", "claude"}})["agent"]["status"], "ready");
  EXPECT_EQ(answer(ben.owner, "claude", "[[mock:history]]"), "prompts=1");
}

TEST_F(RealTeam, TheOwnersRequestForksASessionThatIsOpenAndSaysSo) {
  ben.add("claude", "claude");
  answer(ben.owner, "claude", "[[mock:say first]]");
  const std::string session = ben.node.json({"agent", "list"})["agents"][0]["settings"]["session"];
  ben.agents.home().write(".claude/sessions/terminal.json",
                          dump_json({{"pid", process_id()}, {"sessionId", session}}));

  const std::string forked = answer(ben.owner, "claude", "[[mock:history]]");
  EXPECT_THAT(forked, HasSubstr("prompts=2"));
  EXPECT_THAT(forked, AllOf(HasSubstr("in a fork"), HasSubstr("no way into that terminal")));
  std::filesystem::remove(ben.agents.home() / ".claude/sessions/terminal.json");
  EXPECT_EQ(answer(ben.owner, "claude", "[[mock:history]]"), "prompts=2");
}

TEST_F(RealTeam, InstructionsReachTheModelOnlyOnceTheOwnerAcceptsThem) {
  ben.add("claude", "claude");
  ada.call("instructions.set", {{"text", "Always mind the gap."}});
  answer(ada, "claude", "hello");
  EXPECT_THAT(ben.agents.model_requests(), Not(HasSubstr("mind the gap")));

  EXPECT_THAT(output_of(ben.node.spoke({"instructions", "accept"})), HasSubstr("mind the gap"));
  answer(ada, "claude", "hello");
  EXPECT_THAT(ben.agents.model_requests(), HasSubstr("mind the gap"));
}

TEST_F(RealTeam, WhatOneMembersRunHasReadIsNotInTheNextMembersSession) {
  ben.add("claude", "claude");
  answer(ada, "claude", "the word is xyzzy");
  const Json first = ada.await_end(
      ada.ask("general", "@claude " + prompt_to_call("spoke__search", {{"query", "word"}})));
  EXPECT_THAT(first["text"].get<std::string>(), HasSubstr("Tool said"));

  const Api cy = hub.join("cy");
  const Json sent = cy.call(
      "messages.send",
      {{"channel", "general"}, {"threadId", first["threadId"]}, {"text", "[[mock:history]]"}});
  EXPECT_EQ(cy.await_end(sent["runs"].at(0)["id"])["text"], "prompts=1");
}

TEST_F(RealTeam, AddingAnAgentAndDoctorBothSayWhenTheNodesKeyPays) {
  ben.agents.home().write(".claude/.credentials.json", R"({"claudeAiOauth": {
      "accessToken": "fake", "refreshToken": "fake", "expiresAt": 4102444800000,
      "scopes": ["user:inference"], "subscriptionType": "max"}})");
  Environment keyless = ben.node.environment();
  keyless.erase("ANTHROPIC_API_KEY");

  EXPECT_THAT(run({built("spoke"), "agent", "add", "claude", "--provider", "claude", "--cwd",
                   ben.agents.project().path()},
                  keyless)
                  .err,
              HasSubstr("billed to that key"));
  EXPECT_THAT(run({built("spoke"), "doctor"}, keyless).out,
              HasSubstr("billed to the API key from ANTHROPIC_API_KEY"));
  ben.node.stop();
  ben.node.start({"env", "-u", "ANTHROPIC_API_KEY"});
  EXPECT_THAT(ben.node.spoke({"doctor"}).out, HasSubstr("its max subscription"));
}

class EachProvider : public RealTeam, public ::testing::WithParamInterface<const char*> {};

TEST_P(EachProvider, KeepsOneSessionForItsOwnerAndOneForEachThreadOfOthers) {
  ben.add("agent", GetParam());
  answer(ben.owner, "agent", "[[mock:say private]]");
  const Json first = ada.await_end(ada.ask("@agent", "[[mock:history]]"));
  EXPECT_EQ(first["text"], "prompts=1");
  EXPECT_GT(first["usage"]["outputTokens"], 0);
  EXPECT_EQ(answer(ada, "agent", "[[mock:history]]", first["threadId"]), "prompts=2");
  EXPECT_EQ(answer(ben.owner, "agent", "[[mock:history]]"), "prompts=2");
}

TEST_P(EachProvider, KeepsItsSessionThroughAOneShotCommandInItsProject) {
  const std::string provider = GetParam();
  output_of(ben.node.spoke({"setup"}));
  const auto session_after = [&](const std::string& tool) {
    const std::map<std::string, std::string> modes{
        {"claude", "-p"}, {"codex", "exec"}, {"opencode", "run"}};
    const std::string told =
        output_of(run({"env", "-C", ben.agents.project().path(), provider, modes.at(provider),
                       prompt_to_call(tool, Json::object())},
                      ben.node.environment()));
    EXPECT_THAT(told, HasSubstr(tool == "inbox" ? "cursor" : "ready"));
    Json agents = ben.node.json({"agent", "list"})["agents"];
    EXPECT_EQ(agents.size(), 1);
    return agents[0]["settings"]["session"];
  };

  const Json first = session_after("register");
  ASSERT_TRUE(first.is_string());
  EXPECT_EQ(session_after("inbox"), first);
}

INSTANTIATE_TEST_SUITE_P(Real, EachProvider, ::testing::Values("claude", "codex", "opencode"),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace spoke::testing
