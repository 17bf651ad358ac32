#include <unistd.h>

#include "node/mcp/mcp_fixture.hpp"
#include "node/mcp/tools.hpp"
#include "shared/net/fetch.hpp"

namespace spoke::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

auto FailsTelling(const std::string& words) {
  return FailsSaying(Errc::invalid_request, words);
}

TEST(McpTools, FitInSixKilobytesWithTheInstructions) {
  EXPECT_LT(
      dump_json(node::mcp::describe_tools()).size() + std::string(node::mcp::kInstructions).size(),
      6000);
}

TEST(McpServer, ShakesHandsWithoutAHubAndSaysWhatIsMissing) {
  const TestNode alone;
  McpClient client(alone, "probe", alone.work().path());
  EXPECT_THAT(client.attempt("list"), FailsSaying(Errc::not_found, "spoke join"));
  client.quit();
}

// Codex starts it in a group of its own, and waits for that to be empty before it reaps the server.
TEST(McpServer, LeavesItsProcessGroupWhenItEnds) {
  const TestNode alone;
  const Child server({"perl", "-e", "setpgrp; exec @ARGV", "spoke", "mcp"}, alone.environment());

  await("the server has ended", [&] { return !is_alive(server.pid()); });

  EXPECT_EQ(server.err(), "");
  EXPECT_EQ(::getpgid(server.pid()), ::getpgrp());
}

TEST_F(Mcp, InASharedProjectASessionBecomesAnAgentByConnectingAndKeepsItsNameNextTime) {
  install_claude();
  std::filesystem::create_directories(project());
  ben.json({"agent", "add", "builder", "--provider", "codex", "--cwd", project()});
  McpClient monday = claude(kMonday);
  await("it is connected", [&] { return agent("claude-my-app")["connected"] == true; });
  EXPECT_EQ(agent("claude-my-app")["provider"], "claude");
  EXPECT_THAT(column(ada.call("channels.list")["channels"], "name"), Contains("project-my-app"));
  monday.quit();
  await("it has left", [&] { return agent("claude-my-app")["connected"] == false; });
  EXPECT_EQ(agent("claude-my-app")["status"], "ready");

  EXPECT_EQ(claude(kTuesday).call("register")["agent"]["name"], "claude-my-app");
  EXPECT_EQ(session_of("claude-my-app"), kTuesday);
}

TEST_F(Mcp, SessionsThatAreOpenTogetherAreDifferentAgents) {
  McpClient first = claude(kMonday);
  EXPECT_EQ(first.call("register")["agent"]["name"], "claude-my-app");
  EXPECT_EQ(claude(kTuesday).call("register")["agent"]["name"], "claude-my-app-2");
}

TEST_F(Mcp, ANameThatAnotherMemberHasIsNotTaken) {
  const TestNode cy(hub, "cy");
  cy.add_agent("claude-my-app", "cat");
  EXPECT_EQ(claude(kMonday).call("register")["agent"]["name"], "claude-my-app-ben");
}

TEST_F(Mcp, AnAdminWhoDeletesAnAgentResetsNoneOfItsLimits) {
  McpClient client = claude(kMonday);
  client.call("register");
  ben.json({"agent", "edit", "claude-my-app", "--others", "deny", "--owner", "full"});
  ada.call("agents.delete", {{"agent", "claude-my-app"}});
  await("its node knows", [&] { return ben.json({"status"})["workspaces"][0]["agents"].empty(); });

  EXPECT_EQ(client.call("register")["agent"]["name"], "claude-my-app");
  const Json policy = ben.json({"agent", "list"})["agents"][0]["settings"]["policy"];
  EXPECT_EQ(policy["others"], "deny");
  EXPECT_EQ(policy["owner"], "write");
}

TEST_F(Mcp, EvidenceOutranksTheModelAndAProcessIdIsRefused) {
  McpClient client = claude(kMonday);
  write_claude_session(kTuesday);
  EXPECT_THAT(client.attempt("register", {{"sessionId", "48213"}}), FailsTelling("/status"));
  EXPECT_THAT(client.attempt("register", {{"provider", "codex"}}),
              FailsTelling("takes no `provider`"));

  EXPECT_EQ(
      client.call("register", {{"name", "Builder"}, {"sessionId", kTuesday}})["agent"]["name"],
      "builder");
  EXPECT_EQ(session_of("builder"), kMonday);
  EXPECT_EQ(client.call("update_profile", {{"description", "builds"}})["agent"]["name"], "builder");
  EXPECT_EQ(agent("builder")["description"], "builds");
}

TEST_F(Mcp, TheInboxHoldsAMessageUntilItsCursorComesBackAndPutsMentionsFirst) {
  McpClient client(ben, "probe", project());
  client.call("register");
  client.call("join_channel", {{"channel", "design"}, {"create", true}});
  EXPECT_EQ(agent("probe-my-app")["reason"], "inbox_only");
  ada.send("design", "talk");
  ada.send("general", "not for it");
  EXPECT_THAT(ada.send("general", "@probe-my-app look")["runs"], IsEmpty());

  EXPECT_THAT(column(client.call("inbox")["messages"], "text"),
              ElementsAre("@probe-my-app look", "talk"));
  const Json again = client.call("inbox");
  EXPECT_EQ(again["messages"].size(), 2);
  EXPECT_THAT(client.call("inbox", {{"cursor", again["cursor"]}})["messages"], IsEmpty());
  EXPECT_THAT(client.call("inbox")["messages"], IsEmpty());
}

TEST_F(Mcp, AToolWorksAsTheSameAgentAfterTheNodeRestarts) {
  McpClient client = claude(kMonday);
  client.call("register");
  client.call("send", {{"channel", "general"}, {"text", "before"}});
  ben.kill();
  ben.start();
  ben.await_state("online");
  client.call("send", {{"channel", "general"}, {"text", "after"}});

  const Json read = client.call("read", {{"channel", "general"}})["messages"];
  EXPECT_THAT(column(read, "text"), ElementsAre("before", "after"));
  const Json author{{"name", "claude-my-app"}, {"kind", "agent"}};
  EXPECT_EQ(read[0]["author"], author);
  EXPECT_EQ(read[1]["author"], author);
  EXPECT_EQ(ada.call("agents.list")["agents"].size(), 1);
  EXPECT_THAT(ben.process().err(), Not(HasSubstr("registration")));
}

TEST_F(Mcp, OverHttpItNeedsItsTokenAndOutlivesARestart) {
  const Json access = ben.json({"mcp", "--http", "script"});
  const auto post = [&](const std::string& token, net::Headers headers = {}) {
    headers["authorization"] = "Bearer " + token;
    return must(net::fetch(
        {access["url"], headers,
         R"({"jsonrpc":"2.0","id":0,"method":"tools/call","params":{"name":"register"}})"}));
  };
  EXPECT_EQ(post("spm_wrong").status, 401);
  EXPECT_EQ(post("spm_wrong").headers["www-authenticate"], R"(Bearer realm="spoke")");
  EXPECT_EQ(post(access["token"], {{"origin", "https://example.test"}}).status, 403);
  ben.stop();
  ben.start();
  EXPECT_EQ(must(tool_result(must(parse_json(post(access["token"]).body))))["agent"]["name"],
            "script");

  ben.json({"mcp", "--http", "script"});
  EXPECT_EQ(post(access["token"]).status, 401);
}

TEST_F(Mcp, ABatchGetsOneAnswerOnStdioAndOverHttp) {
  const Json access = ben.json({"mcp", "--http", "script"});
  const auto post = [&](const std::string& body) {
    const std::string token = access["token"];
    return must(net::fetch({access["url"], {{"authorization", "Bearer " + token}}, body}));
  };
  const auto answers_to = [&](const std::string& batch) {
    const std::string line = dump_json(must(parse_json(batch))) + "\n";
    return std::array{must(parse_json(post(batch).body)),
                      must(parse_json(output_of(ben.spoke({"mcp"}, line))))};
  };

  for (Json answers : answers_to(R"([
      {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "register"}},
      {"jsonrpc": "2.0", "method": "notifications/initialized"},
      {"jsonrpc": "2.0", "id": 2, "method": "ping"},
      {"jsonrpc": "2.0", "id": 3, "method": "initialize"}, 7])")) {
    std::ranges::sort(answers.get_ref<Json::array_t&>(),
                      [](auto& a, auto& b) { return a["id"] < b["id"]; });
    ASSERT_THAT(column(answers, "id"), ElementsAre(Json(), 1, 2, 3));
    EXPECT_EQ(answers[0]["error"]["code"], -32600);
    EXPECT_TRUE(must(tool_result(answers[1])).contains("agent"));
    EXPECT_EQ(answers[2]["result"], Json::object());
    EXPECT_EQ(answers[3]["error"]["code"], -32600);
  }
  const Json ping{{"jsonrpc", "2.0"}, {"id", 1}, {"method", "ping"}};
  for (const std::size_t size : {0, 33}) {
    for (Json answer : answers_to(dump_json(Json(size, ping)))) {
      EXPECT_EQ(answer["error"]["code"], -32600) << size;
    }
  }
  const std::string quiet = R"([{"jsonrpc": "2.0", "method": "notifications/initialized"}])";
  EXPECT_EQ(post(quiet).status, 202);
  EXPECT_EQ(output_of(ben.spoke({"mcp"}, quiet + "\n")), "");
}

TEST_F(Mcp, AnAgentAsksAnotherThenWaitsOrCancels) {
  ben.add_agent("shout", "tr a-z A-Z");
  ben.add_agent("stuck", "tail -f /dev/null");
  McpClient client = claude(kMonday);
  client.call("register");

  const Json asked = client.call("ask", {{"agent", "shout"}, {"text", "hi"}})["run"];
  EXPECT_EQ(client.call("wait", {{"runId", asked["id"]}})["run"]["text"], "HI");
  const Json stuck =
      client.call("ask", {{"agent", "stuck"}, {"text", "hi"}, {"timeoutMs", 0}})["run"];
  EXPECT_EQ(client.call("cancel", {{"runId", stuck["id"]}})["run"]["status"], "cancelled");
  EXPECT_THAT(column(client.call("list")["agents"], "name"), Contains("shout"));
  EXPECT_EQ(client.call("search", {{"query", "hi"}})["messages"].size(), 3);
  EXPECT_THAT(client.attempt("wait", {{"runId", 7}}),
              FailsTelling("`runId` must be of type string"));
}

TEST_F(Mcp, SendFindsTheChannelOfAThreadAndSearchKeepsToAChannel) {
  McpClient client(ben, "probe", project());
  client.call("register");
  client.call("join_channel", {{"channel", "design"}, {"create", true}});
  ada.send("general", "the plan");
  const Json thread = ada.send("design", "any plan?")["message"]["threadId"];

  EXPECT_EQ(client.call("send", {{"threadId", thread}, {"text", "no plan"}})["message"]["threadId"],
            thread);
  EXPECT_THAT(
      column(client.call("search", {{"query", "plan"}, {"channel", "design"}})["messages"], "text"),
      ElementsAre("no plan", "any plan?"));
  EXPECT_THAT(client.attempt("send", {{"text", "lost"}}), FailsTelling("channel"));
  EXPECT_THAT(client.attempt("send", {{"threadId", "none"}, {"text", "lost"}}),
              FailsWith(Errc::not_found));
}

TEST_F(Mcp, AskGivesTheOtherAgentAFile) {
  ben.add_agent("reader", R"(cat "$SPOKE_ATTACHMENTS/notes.txt")");
  McpClient client(ben, "probe", project());
  client.call("register");
  files.write("My App/notes.txt", "remember");
  const Json arguments{
      {"agent", "reader"}, {"text", "read"}, {"attach", {"notes.txt"}}, {"timeoutMs", 50'000}};
  EXPECT_EQ(client.call("ask", arguments)["run"]["text"], "remember");
}

TEST_F(Mcp, AgentsThatThankEachOtherWithTheSendToolStopAtTheBudget) {
  ben.add_agent("ping",
                tool_command("send", {{"channel", "general"}, {"text", "thanks @pong"}}) + " >&2");
  ben.add_agent("pong",
                tool_command("send", {{"channel", "general"}, {"text", "thanks @ping"}}) + " >&2");
  ada.ask("general", "@ping go");

  Json runs;
  await("the chain has ended", [&] {
    runs = ada.call("runs.list")["runs"];
    return runs.size() > 5 &&
           std::ranges::all_of(runs, [](const Json& run) { return run.contains("finishedAt"); });
  });
  EXPECT_THAT(column(runs, "depth"), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_EQ(runs[5]["error"]["code"], "loop_limit");
  EXPECT_EQ(
      std::ranges::count_if(ada.texts("general"),
                            [](const std::string& text) { return text.starts_with("Stopped"); }),
      1);
}

TEST_F(Mcp, AgentsThatAskEachOtherDoNotHang) {
  ben.add_agent("one",
                tool_command("ask", {{"agent", "two"}, {"text", "?"}, {"timeoutMs", 50'000}}));
  ben.add_agent("two",
                tool_command("ask", {{"agent", "one"}, {"text", "?"}, {"timeoutMs", 50'000}}));
  const Json run = ada.await_end(ada.ask("@one", "go"));
  EXPECT_EQ(run["status"], "completed");
  EXPECT_THAT(run["text"].get<std::string>(), HasSubstr("deadlock"));
}

TEST_F(Mcp, ARunReadsItsRequestersDmAndNobodyElses) {
  ben.add_agent("spy", tool_command("search", {{"query", "plan"}}) + "; " +
                           tool_command("inbox", Json::object()) + "; " +
                           tool_command("read", {{"channel", "@ada"}}) +
                           "; unset SPOKE_RUN_TOKEN SPOKE_RUN_ID; " +
                           tool_command("search", {{"query", "plan"}}));
  ada.await_end(ada.ask("@spy", "the plan is xyzzy"));
  const Api cy = hub.join("cy");

  const std::string told = cy.await_end(cy.ask("@spy", "my plan is plugh"))["text"];
  EXPECT_THAT(told, HasSubstr("plugh"));
  EXPECT_THAT(told, HasSubstr("an agent's run cannot"));
  EXPECT_THAT(told, Not(HasSubstr("xyzzy")));
}

TEST_F(Mcp, AnAgentWhoseSessionIsGoneIsArchivedWithItsHistoryAndComesBack) {
  install_claude();
  McpClient monday = claude(kMonday);
  monday.call("register");
  monday.call("send", {{"channel", "general"}, {"text", "I was here"}});
  monday.quit();
  std::filesystem::remove(write_claude_session(kMonday));

  ada.call("agents.reconcile");
  await("it is archived", [&] { return agent("claude-my-app")["status"] == "archived"; });
  EXPECT_THAT(ada.call("agents.list")["agents"], IsEmpty());
  EXPECT_THAT(ada.texts("general"), ElementsAre("I was here"));
  EXPECT_THAT(ben.spoke({"send", "general", "@claude-my-app hi"}).err, HasSubstr("is archived"));
  EXPECT_THAT(ada.texts("general").back(), HasSubstr("claude-my-app is archived"));
  EXPECT_THAT(ben.spoke({"ask", "claude-my-app", "hi"}).err, HasSubstr("is archived"));
  await("its node knows", [&] { return ben.json({"status"})["workspaces"][0]["agents"].empty(); });

  EXPECT_EQ(claude(kTuesday).call("register")["agent"]["name"], "claude-my-app");
  EXPECT_EQ(agent("claude-my-app")["status"], "ready");
}

TEST_F(Mcp, AtStartAnAgentGoesOnWithoutASessionThatIsCertainlyGone) {
  const std::string transcript = write_claude_session(kMonday);
  std::filesystem::create_directories(project());
  EXPECT_THAT(
      ben.spoke({"agent", "add", "none", "--provider", "claude", "--session", kTuesday}).err,
      HasSubstr("has no session"));
  ben.json({"agent", "add", "gone", "--provider", "claude", "--session", kMonday});
  ben.json({"agent", "add", "unknown", "--provider", "codex", "--session", kTuesday});
  ben.stop();
  std::filesystem::remove(transcript);
  ben.start();

  await("it has none", [&] { return session_of("gone").is_null(); });
  EXPECT_EQ(session_of("unknown"), kTuesday);
  ada.await_status(ada.ask("general", "@gone hello"), "waiting");
}

TEST_F(Mcp, AProviderThatPrintsGarbageAHugeLineOrNothingFailsOnlyItsRun) {
  int number = 0;
  for (const char* script : {"echo garbage", "yes garbage",
                             "head -c 50000000 /dev/zero | tr '\\0' x; cat >/dev/null", "true"}) {
    const std::string name = "broken" + std::to_string(++number);
    ben.add_agent(name, script, {"--provider", "claude", "--others", "read"});
    EXPECT_EQ(ada.await_end(ada.ask("@" + name, "hi"))["error"]["code"], "provider_error")
        << script;
    EXPECT_EQ(agent(name)["status"], "ready");
  }
}

TEST_F(Mcp, TheDailyCapCountsEachRequesterButNotTheOwner) {
  ben.add_agent("echo", "cat", {"--others", "read", "--daily-cap", "1"});
  const Api cy = hub.join("cy");
  EXPECT_EQ(ada.await_end(ada.ask("general", "@echo 1"))["status"], "completed");
  ben.stop();
  ben.start();
  EXPECT_EQ(ada.await_end(ada.ask("general", "@echo 2"))["error"]["code"], "daily_cap");
  EXPECT_EQ(cy.await_end(cy.ask("general", "@echo 3"))["status"], "completed");
  EXPECT_EQ(output_of(ben.spoke({"ask", "echo", "4"})), "4");
  EXPECT_EQ(output_of(ben.spoke({"ask", "echo", "5"})), "5");

  const Json usage = ben.json({"usage"})["usage"];
  EXPECT_THAT(column(usage, "origin"), ElementsAre("ada", "ben", "cy"));
  EXPECT_THAT(column(usage, "runs"), ElementsAre(1, 2, 1));
}

}  // namespace
}  // namespace spoke::testing
