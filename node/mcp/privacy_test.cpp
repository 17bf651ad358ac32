#include "node/mcp/mcp_fixture.hpp"
#include "shared/testing/triggers.hpp"

// What a session shows the team, and what it is shown.
namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

struct McpSharing : Mcp {
  Json agent_names() const { return column(ada.call("agents.list")["agents"], "name"); }
};

TEST_F(McpSharing, AProjectStaysItsOwnersUntilASessionRegisters) {
  ben.add_agent("shout", "tr a-z A-Z", {});
  McpClient monday = claude(kMonday);
  EXPECT_THAT(monday.attempt("inbox"), FailsSaying(Errc::forbidden, "not shared"));
  EXPECT_THAT(monday.attempt("update_profile", {{"name", "x"}}), FailsWith(Errc::forbidden));
  EXPECT_THAT(McpClient(ben, "probe", ben.work().path()).attempt("list"),
              FailsWith(Errc::forbidden));
  for (const Json& wish : {Json{{"name", "Bad Name!"}}, Json{{"name", "ada"}},
                           Json{{"name", "shout"}}, Json{{"colour", "red"}}}) {
    EXPECT_FALSE(monday.attempt("register", wish)) << wish;
  }
  EXPECT_THAT(agent_names(), ElementsAre("shout"));
  EXPECT_THAT(column(ada.call("channels.list")["channels"], "name"), ElementsAre("general"));

  monday.call("register");
  monday.quit();
  ben.stop();
  ben.start();

  claude(kTuesday).call("inbox");
  EXPECT_EQ(session_of("claude-my-app"), kTuesday);
  EXPECT_THAT(McpClient(ben, "probe", files / "other").attempt("list"), FailsWith(Errc::forbidden));
}

TEST_F(McpSharing, ASessionReadsItsOwnersRequestsAndTakesTheirNameIfItsOwnIsTaken) {
  const TestNode cy(hub, "cy");
  cy.add_agent("claude-my-app", "cat");
  const Json bens = ben.json({"ask", "claude-my-app", "for ben"})["run"];
  const std::string adas = ada.ask("@claude-my-app", "for ada");
  McpClient monday = claude(kMonday);

  EXPECT_EQ(monday.call("register")["agent"]["name"], "claude-my-app-ben");
  EXPECT_EQ(monday.call("wait", {{"runId", bens["id"]}})["run"]["text"], "for ben");
  EXPECT_THAT(monday.attempt("wait", {{"runId", adas}}), FailsWith(Errc::not_found));
}

TEST_F(McpSharing, ASessionIsNotShownAWebhooksPayload) {
  const TestNode cy(hub, "cy");
  cy.add_agent("builder", "cat");
  run_started_by(from_github(hub, make_trigger(ada, {{"webhook", "github"}}), "1", "{}"));
  McpClient monday = claude(kMonday);
  monday.call("register");

  const std::string seen = dump_json(monday.call("read", {{"channel", "general"}}));

  EXPECT_THAT(seen, ::testing::AllOf(HasSubstr("GitHub sent"), Not(HasSubstr("artifact_"))));
}

TEST_F(McpSharing, AnAgentThatWasRemovedStaysAwayUntilItIsRegistered) {
  McpClient monday = claude(kMonday);
  monday.call("register");
  ben.json({"agent", "add", "builder", "--provider", "codex", "--cwd", project()});
  ben.json({"agent", "remove", "claude-my-app"});
  await("its node knows",
        [&] { return ben.json({"status"})["workspaces"][0]["agents"].size() == 1; });

  EXPECT_THAT(monday.attempt("inbox"), FailsSaying(Errc::forbidden, "was removed"));
  monday.quit();
  ben.stop();
  ben.start();
  McpClient tuesday = claude(kTuesday);
  EXPECT_THAT(tuesday.attempt("inbox"), FailsSaying(Errc::forbidden, "was removed"));
  EXPECT_THAT(agent_names(), ElementsAre("builder"));
  EXPECT_THAT(ben.spoke({"doctor"}).out, Not(HasSubstr("claude-my-app")));

  tuesday.call("register");
  tuesday.call("inbox");
}

TEST_F(McpSharing, AnAgentThatWasRemovedWhileItsNodeWasOffStaysAway) {
  McpClient monday = claude(kMonday);
  monday.call("register");
  monday.quit();
  ben.stop();
  ada.call("agents.delete", {{"agent", "claude-my-app"}});

  ben.start();
  ben.await_state("online");

  McpClient tuesday = claude(kTuesday);
  EXPECT_THAT(tuesday.attempt("inbox"), FailsSaying(Errc::forbidden, "was removed"));
  EXPECT_TRUE(agent_names().empty());
  tuesday.call("register");
  EXPECT_THAT(agent_names(), ElementsAre("claude-my-app"));
}

TEST_F(McpSharing, TheNextAgentOfAProjectDeniesWhomTheFirstDoes) {
  McpClient monday = claude(kMonday);
  monday.call("register");
  ben.json({"agent", "allow", "claude-my-app", "ada", "deny"});
  claude(kTuesday).call("inbox");

  EXPECT_EQ(ada.await_end(ada.ask("general", "@claude-my-app-2"))["error"]["code"], "denied");
}

TEST_F(McpSharing, AOneShotSessionNeitherReplacesTheAgentsNorAddsAnAgent) {
  McpClient monday = claude(kMonday);
  monday.call("register");
  const auto one_shot = [&] {
    McpClient script = claude(kTuesday, "sdk-cli");
    script.call("inbox");
    script.quit();
  };

  one_shot();
  EXPECT_EQ(agent("claude-my-app")["connected"], true);
  monday.quit();
  one_shot();

  EXPECT_THAT(agent_names(), ElementsAre("claude-my-app"));
  EXPECT_EQ(session_of("claude-my-app"), kMonday);
}

TEST_F(McpSharing, AOneShotSessionBorrowsAnAgentThatWasAddedByHand) {
  McpClient script = claude(kMonday, "sdk-cli");
  ben.json({"agent", "add", "builder", "--provider", "claude", "--cwd", project()});

  script.call("inbox");

  EXPECT_THAT(agent_names(), ElementsAre("builder"));
  EXPECT_FALSE(ben.json({"agent", "list"})["agents"][0]["settings"].contains("session"));
}

TEST_F(McpSharing, ProjectsInAnyScriptKeepApart) {
  const auto registered = [&](const char* name) {
    return McpClient(ben, "probe", files / name).call("register")["agent"];
  };
  EXPECT_EQ(registered("Договор")["name"], "probe-dogovor");
  EXPECT_EQ(registered("旧版")["description"], "旧版");
  EXPECT_THAT(registered("新版")["name"].get<std::string>(), ::testing::MatchesRegex("probe-.{6}"));
}

TEST_F(McpSharing, ASessionAttachesNothingThatItsOwnerForbidsItToRead) {
  McpClient client = claude(kMonday);
  client.call("register");
  files.write(".claude/settings.json", R"json({"permissions": {"ask": ["Read(*.pem)"]}})json");
  files.write("My App/.claude/settings.local.json",
              R"json({"permissions": {"deny": ["Read(./secrets/**)"]}})json");
  for (const char* name : {"secrets/db/key.txt", "tls/site.pem", "notes.txt"}) {
    files.write(std::string("My App/") + name, "text");
  }
  std::filesystem::create_symlink("secrets/db/key.txt", project() / "link.txt");
  const auto attach = [&](const char* name) {
    return client.attempt("send", {{"channel", "general"}, {"text", name}, {"attach", {name}}});
  };

  for (const char* name : {"secrets/db/key.txt", "link.txt", "tls/site.pem"}) {
    EXPECT_THAT(attach(name), FailsSaying(Errc::forbidden, "a rule in settings.")) << name;
  }
  must(attach("notes.txt"));
  EXPECT_THAT(ada.texts("general"), ElementsAre("notes.txt"));
}

// Ben's open session is the agent `builder`, and `sibling` is another of his.
struct McpScreening : Mcp {
  McpScreening() {
    session.call("register", {{"name", "builder"}});
    ben.add_agent("sibling", "echo done", {"--others", "ask"});
  }

  std::string approval_of(const std::string& run) const {
    ada.await_status(run, "waiting");
    return ada.call("approvals.list", {{"runId", run}})["approvals"][0]["id"];
  }

  // All that the session's tools give of this channel and of the tasks.
  std::string everything(const std::string& channel) {
    Json all{session.call("inbox"), session.call("read", {{"channel", channel}}),
             session.call("search", {{"query", "please"}}),
             session.call("task", {{"action", "list"}})};
    for (const Json& id : column(ada.call("tasks.list")["tasks"], "id")) {
      all.push_back(session.call("task", {{"action", "get"}, {"taskId", id}}));
    }
    for (const Json& run : Json(ada.call("runs.list")["runs"])) {
      all.push_back(session.call("wait", {{"runId", run["id"]}, {"timeoutMs", 0}}));
      all.push_back(session.call("read", {{"threadId", run["threadId"]}}));
    }
    return dump_json(all);
  }

  McpClient session = claude(kMonday);
};

TEST_F(McpScreening, ARequestThatWaitsIsDeniedOrIsRefusedReachesTheSessionByNoTool) {
  ada.send("project-my-app", "please note the plan");
  const std::string approval = approval_of(ada.ask("general", "@builder please wipe it"));
  EXPECT_THAT(everything("general"), Not(HasSubstr("wipe")));

  ben.json({"deny", approval});
  ben.json({"agent", "edit", "builder", "--others", "deny"});
  ada.await_end(ada.ask("@builder", "please wipe it"));
  approval_of(ada.ask("project-my-app", "@sibling please wipe it"));
  const Json task =
      ada.call("tasks.create", {{"title", "wipe"}, {"body", "wipe"}, {"agent", "builder"}})["task"];
  ada.call("tasks.update", {{"taskId", task["id"]}, {"note", "wipe"}});
  ada.call("tasks.create", {{"title", "wipe"}, {"assignee", "builder"}});
  ada.call("tasks.create", {{"title", "wipe"}, {"priority", 1}});

  EXPECT_THAT(everything("general"), Not(HasSubstr("wipe")));
  EXPECT_THAT(dump_json(session.call("task", {{"action", "claim"}})), Not(HasSubstr("wipe")));
  EXPECT_THAT(column(session.call("inbox")["messages"], "text"),
              ElementsAre("please note the plan"));
  const Json read = session.call("read", {{"channel", "general"}})["messages"].at(0);
  EXPECT_TRUE(read.contains("withheld"));
  EXPECT_EQ(read["run"]["error"]["code"], "denied");
}

TEST_F(McpScreening, AWithheldTaskIsNotClaimedAndHidesNoOtherBehindIt) {
  ben.json({"agent", "allow", "builder", "ada", "deny"});
  const Json id = ada.call("tasks.create", {{"title", "wipe"}, {"priority", 1}})["task"]["id"];
  ben.json({"task", "create", "later", "--priority", "5"});
  ben.json({"task", "create", "sooner", "--priority", "4"});
  const Json claim{{"action", "claim"}};

  EXPECT_THAT(session.attempt("task", {{"action", "claim"}, {"taskId", id}}),
              FailsWith(Errc::forbidden));
  EXPECT_EQ(session.call("task", claim)["task"]["title"], "sooner");
  EXPECT_EQ(session.call("task", claim)["task"]["title"], "later");
  EXPECT_EQ(session.call("task", claim), Json({{"task", nullptr}}));

  const Json task = ada.call("tasks.get", {{"taskId", id}})["task"];
  EXPECT_EQ(task["status"], "queued");
  EXPECT_EQ(task["attempts"], 0);
}

TEST_F(McpScreening, NorDoesOneThatIsIsolatedOrThatStartedNoRun) {
  ben.json({"agent", "allow", "builder", "ada", "write"});
  ada.await_end(ada.ask("general", "@builder please wipe it"));  // Its project is no repository.
  const Json plain = ada.send("general", "hello")["message"]["id"];
  ada.call("messages.edit", {{"messageId", plain}, {"text", "@builder please wipe it"}});
  ada.call("messages.forward", {{"messageId", plain}, {"channel", "@builder"}});
  ada.call("messages.forward", {{"messageId", plain}, {"channel", "project-my-app"}});
  const Json other = ada.send("general", "hello")["message"]["id"];
  ada.call("messages.edit", {{"messageId", other}, {"text", "@sibling please wipe it"}});

  EXPECT_THAT(everything("@ada"), Not(HasSubstr("wipe")));
}

TEST_F(McpScreening, NorDoesHalfAnAnswerThatQuotesIt) {
  ben.add_agent("slow", "cat; sleep 600");
  const std::string run = ada.ask("general", "@slow wipe");
  await("it has begun its answer", [&] { return ada.run(run)["text"] == "@slow wipe"; });

  EXPECT_THAT(everything("general"), Not(HasSubstr("wipe")));
}

TEST_F(McpScreening, PagesOfRefusedRequestsHideNoMessageBehindThem) {
  ben.json({"agent", "edit", "builder", "--others", "deny"});
  ada.send("project-my-app", "please note the plan");
  for (int count = 0; count < 21; ++count) ada.ask("general", "@builder please wipe it");

  for (const Json& page : {session.call("search", {{"query", "please"}}), session.call("inbox")}) {
    EXPECT_THAT(column(page["messages"], "text"), ElementsAre("please note the plan"));
  }
}

TEST_F(McpScreening, ADeniedRequestReachesTheSessionOfNoProvider) {
  for (const char* name :
       {"codex-mcp-client", "opencode", "cursor-vscode", "gemini-cli-mcp-client"}) {
    McpClient client(ben, name, project());
    Json agent = client.call("register")["agent"];
    ASSERT_NE(agent["reason"], "inbox_only") << name;
    ben.json({"deny", approval_of(ada.ask("general", "@" + agent.value("name", "") + " wipe it"))});

    EXPECT_THAT(dump_json({client.call("inbox"), client.call("read", {{"channel", "general"}})}),
                Not(HasSubstr("wipe")))
        << name;
  }
}

TEST_F(McpScreening, AnAnsweredRequestComesWithItsAnswerUntilItIsEdited) {
  const std::string run = ada.ask("project-my-app", "@sibling please count");
  ben.json({"approve", approval_of(run)});
  const Json request = ada.await_end(run)["messageId"];

  const Json shown = session.call("inbox")["messages"].at(0);
  EXPECT_EQ(shown["text"], "@sibling please count");
  EXPECT_EQ(shown["run"]["status"], "completed");
  EXPECT_EQ(shown["run"]["text"], "done\n");

  ada.call("messages.edit", {{"messageId", request}, {"text", "@sibling please wipe it"}});
  EXPECT_THAT(everything("project-my-app"), Not(HasSubstr("wipe")));
}

TEST_F(McpScreening, TheOwnersOwnRequestIsShownAndTheirRunSeesNoDeniedOne) {
  ben.json({"send", "general", "@builder please look"});
  EXPECT_THAT(column(session.call("inbox")["messages"], "text"),
              ElementsAre("@builder please look"));

  ben.add_agent("reader", tool_command("inbox", Json::object()), {"--others", "deny"});
  ada.await_end(ada.ask("general", "@reader please wipe it"));
  const std::string told = output_of(ben.spoke({"ask", "reader", "please read"}));
  EXPECT_THAT(told, HasSubstr("please read"));
  EXPECT_THAT(told, Not(HasSubstr("wipe")));
}

TEST_F(McpScreening, AnAgentThatCannotBeInvokedHearsAllButThoseWhoAreDenied) {
  McpClient probe(ben, "probe", project());
  probe.call("register");
  const TestNode cy(hub, "cy");
  cy.add_agent("relay", "echo '@probe-my-app from an agent'");
  ada.await_end(cy.json({"send", "general", "@relay @probe-my-app from cy"})["runs"][0]["id"]);
  ada.send("general", "@probe-my-app from ada");

  ben.json({"agent", "allow", "probe-my-app", "cy", "deny"});

  EXPECT_THAT(column(probe.call("inbox")["messages"], "text"),
              ElementsAre("@probe-my-app from ada"));
}

}  // namespace
}  // namespace spoke::testing
