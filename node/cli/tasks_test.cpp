#include "shared/testing/test_node.hpp"
#include "shared/testing/ws_client.hpp"

// Tasks and tools, with a real node.
namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Work : public ::testing::Test {
 public:
  Json await_task(const std::string& id, const std::string& status) const {
    Json task;
    await("a task is " + status, [&] {
      task = ada.call("tasks.get", {{"taskId", id}})["task"];
      return task["status"] == status;
    });
    return task;
  }

  std::string create(const std::string& agent, int attempts = 1) const {
    return ada.call("tasks.create",
                    {{"title", "work"}, {"agent", agent}, {"maxAttempts", attempts}})["task"]["id"];
  }

  // It keeps a line in the file `calls` for each time that it runs.
  void add_tool(const std::string& name, const std::string& others,
                const std::string& script = "cat") const {
    output_of(ben.spoke({"tool", "add", name, "--others", others, "--cwd", ben.work().path(), "--",
                         "sh", "-c", "echo >> calls; " + script}));
  }

  Json use(const std::string& name, Json params = Json::object()) const {
    params["name"] = name;
    return ada.call("tools.invoke", params);
  }

  TestHub hub{{"--heartbeat", "1h"}};
  TestNode ben{hub, "ben"};
  Api ada = hub.join("ada", "admin");
};

TEST_F(Work, AWorkerUsesTheCommands) {
  const std::string id = output_of(ben.spoke({"task", "create", "Fix it", "--body", "-"}, "soon"));
  const std::string lease = ben.json({"task", "claim", id})["lease"];
  EXPECT_EQ(output_of(ben.spoke({"task", "claim"})), "No task is ready.");
  output_of(ben.spoke({"task", "progress", id, lease, "--note", "a\x1b[2J\nb", "--branch", "fix"}));
  EXPECT_EQ(ben.spoke({"task", "complete", id, "0"}).code, 1);
  EXPECT_EQ(output_of(ben.spoke({"task", "complete", id, lease})), "The task is completed.");

  const std::string shown = output_of(ben.spoke({"task", "show", id}));
  EXPECT_THAT(shown, ::testing::ContainsRegex("branch +fix.*soon.*progress +ben +a[^\n]*b"));
  EXPECT_THAT(shown, Not(HasSubstr("\x1b")));
  EXPECT_THAT(output_of(ben.spoke({"task", "list", "--status", "completed"})), HasSubstr("Fix it"));
}

TEST_F(Work, AnAgentsTaskRunsUnderItsNodesPolicy) {
  ben.add_agent("shout", "tr a-z A-Z");
  ben.add_agent("closed", "echo ran > ran", {"--others", "deny"});

  EXPECT_EQ(ada.run(await_task(create("shout"), "completed")["runId"])["text"], "WORK");
  EXPECT_EQ(await_task(create("closed", 3), "failed")["error"]["code"], "denied");
  EXPECT_THAT(ben.work().read("ran"), IsEmpty());
}

TEST_F(Work, ARunCannotRaiseItsLevelThroughATask) {
  ben.add_agent("closed", "echo ran > ran", {"--others", "deny"});
  ben.add_agent("proxy", "spoke task create work --agent closed");
  const std::string answer = ada.await_end(ada.ask("general", "@proxy go"))["text"];
  EXPECT_EQ(await_task(answer.substr(0, answer.find('\n')), "failed")["error"]["code"], "denied");
}

TEST_F(Work, AnInterruptedTaskRunsAgainOnlyIfItAskedTo) {
  for (const std::string name : {"once", "twice"}) {
    ben.add_agent(name, "echo >> $SPOKE_AGENT; [ -e again ] || exec sleep 600");
  }
  const std::string once = create("once");
  const std::string twice = create("twice", 2);
  await("both have begun",
        [&] { return !ben.work().read("once").empty() && !ben.work().read("twice").empty(); });
  ben.stop();
  ben.work().write("again", "");
  ben.start();

  EXPECT_EQ(await_task(twice, "completed")["attempts"], 2);
  EXPECT_EQ(await_task(once, "failed")["error"]["code"], "interrupted");
  EXPECT_EQ(ben.work().read("once"), "\n");
}

TEST_F(Work, CancellingAThreadEndsItsThreeRunsThoughTheirProgramsExitZero) {
  const Words names{"one", "two", "three"};
  for (const std::string& name : names) {
    ben.add_agent(name,
                  "trap 'echo done; echo > $SPOKE_AGENT.ended; exit 0' INT TERM; "
                  "echo $$ > $SPOKE_AGENT; sleep 600 & wait");
  }
  const Json sent = ada.send("general", "@one @two @three go");
  for (const auto& name : names) await("it runs", [&] { return !ben.work().read(name).empty(); });

  const Json ended =
      ada.call("threads.cancel", {{"threadId", sent["message"]["threadId"]}})["runs"];

  EXPECT_EQ(column(ended, "id"), column(sent["runs"], "id"));
  EXPECT_THAT(column(ended, "status"), ElementsAre("cancelled", "cancelled", "cancelled"));
  for (const auto& name : names) {
    await("it has exited", [&] { return !is_alive(std::stoi(ben.work().read(name))); });
    EXPECT_EQ(ben.work().read(name + ".ended"), "\n");
  }
  ben.stop();  // By now it has said all that it ever will.
  for (const Json& run : ended) EXPECT_EQ(ada.await_end(run["id"])["status"], "cancelled");
  EXPECT_EQ(ada.texts("general").size(), 1);
}

TEST_F(Work, ANodeToolGetsItsArgsAndRunsOnceForAKey) {
  add_tool("echo", "read");
  const Json params{{"name", "echo"}, {"args", {{"a", "$(id) @all"}}}, {"idempotencyKey", "k"}};
  WsClient socket(ada);
  const std::string racing = socket.request("tools.invoke", params);
  const Json result = ada.call("tools.invoke", params);
  EXPECT_EQ(result["ok"], true);
  EXPECT_EQ(result["output"], R"({"a":"$(id) @all"})");
  EXPECT_EQ(must(socket.reply(racing)), result);
  hub.kill();
  hub.start();
  EXPECT_EQ(ada.call("tools.invoke", params), result);
  EXPECT_EQ(ben.work().read("calls"), "\n");
  EXPECT_THAT(column(ada.call("channels.list")["channels"], "name"), ElementsAre("general"));
}

TEST_F(Work, ANodeToolAsksItsOwnerOnlyOnConfirm) {
  add_tool("deploy", "ask");
  const Api owner = ben.open_browser(hub);
  EXPECT_EQ(use("deploy")["error"]["code"], "requires_approval");
  const auto events = column(owner.call("events.list", {{"after", 0}})["events"], "event");
  EXPECT_THAT(events, Not(::testing::Contains("approval.requested")));
  EXPECT_THAT(events, Not(::testing::Contains("message.created")));
  EXPECT_THAT(ben.process().err(), Not(HasSubstr("spoke approve")));

  WsClient socket(ada);
  const std::string waiting =
      socket.request("tools.invoke", {{"name", "deploy"}, {"args", 7}, {"confirm", true}});
  Json approvals;
  await("the owner is asked", [&] {
    approvals = owner.call("approvals.list")["approvals"];
    return !approvals.empty();
  });
  EXPECT_EQ(approvals[0]["detail"], "7");
  const Json run{{"runId", approvals[0]["runId"]}, {"timeoutMs", 1}};
  EXPECT_EQ(ada.call("tools.wait", run)["error"]["code"], "requires_approval");
  EXPECT_THAT(ben.work().read("calls"), IsEmpty());
  output_of(ben.spoke({"approve", approvals[0]["id"]}));
  EXPECT_EQ(must(socket.reply(waiting))["output"], "7");
}

TEST_F(Work, ANodeToolIsRefusedByPolicyRoleAndDenyListAndIsNoAgent) {
  add_tool("closed", "deny");
  add_tool("open", "read", "exit 3");
  const Api bot{hub.url(), ada.call("keys.create", {{"name", "bot"}})["token"]};
  EXPECT_EQ(use("closed", {{"confirm", true}})["error"]["code"], "forbidden");
  EXPECT_EQ(hub.join("vic", "viewer").call("tools.invoke", {{"name", "open"}})["error"]["code"],
            "forbidden");
  ada.call("tools.deny", {{"name", "open"}});
  EXPECT_EQ(use("open")["error"]["code"], "forbidden");
  ada.call("tools.allow", {{"name", "open"}});
  EXPECT_THAT(ada.send("general", "@open @all")["runs"], IsEmpty());
  EXPECT_FALSE(ada.attempt("messages.send", {{"channel", "@open"}, {"text", "hi"}}));
  EXPECT_FALSE(ada.attempt("agents.update", {{"agent", "open"}, {"provider", "command"}}));
  EXPECT_THAT(ada.call("agents.list")["agents"], IsEmpty());
  EXPECT_THAT(ben.work().read("calls"), IsEmpty());

  EXPECT_EQ(use("open")["error"]["code"], "failed");
  output_of(ben.spoke({"tool", "allow", "closed", "bot", "read"}));
  EXPECT_EQ(bot.call("tools.invoke", {{"name", "closed"}})["output"], "{}");
  EXPECT_EQ(ben.spoke({"tool", "add", "send", "--", "cat"}).code, 1);
  EXPECT_THAT(output_of(ben.spoke({"tool", "list"})), HasSubstr("closed"));
  output_of(ben.spoke({"tool", "remove", "closed"}));
  EXPECT_EQ(use("closed")["error"]["code"], "not_found");
}

TEST_F(Work, TheAskToolGivesAnAgentsAnswer) {
  ben.add_agent("shout", "tr a-z A-Z");
  EXPECT_EQ(use("ask", {{"agent", "shout"}, {"args", {{"text", "hi"}}}})["output"], "HI");
}

}  // namespace
}  // namespace spoke::testing
