#include <future>

#include "node/daemon/team_fixture.hpp"

namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

// Each request is a line of the file `log`.
constexpr const char* kLogging = "cat >> log; echo >> log; printf done";

using Delivery = TeamWithNode;

TEST_F(Delivery, RunsWhatWasAskedWhileTheLinkWasCutOnceAndInOrder) {
  ben.add_agent("builder", kLogging);
  proxy.cut();
  await_agent("builder", "offline");
  ada.ask("general", "@builder 1");
  ada.ask("general", "@builder 2");
  const std::string last = ada.ask("general", "@builder 3");

  proxy.restore();

  EXPECT_EQ(outcome(last), "completed");
  EXPECT_EQ(ben.work().read("log"), "@builder 1\n@builder 2\n@builder 3\n");
}

TEST_F(Delivery, KeepsARequestForAStoppedNodeAcrossAHubRestart) {
  ben.add_agent("builder", kLogging);
  ben.stop();
  await_agent("builder", "offline");
  const std::string dropped = ada.ask("general", "@builder dropped");
  const Json kept = ada.send("general", "@builder kept")["runs"][0];
  EXPECT_EQ(kept["status"], "queued");
  EXPECT_EQ(kept["reason"], "node_offline");
  ada.call("runs.cancel", {{"runId", dropped}});

  hub.stop();
  hub.start();
  ben.start();

  EXPECT_EQ(outcome(kept["id"]), "completed");
  EXPECT_EQ(ben.work().read("log"), "@builder kept\n");
}

TEST_F(Delivery, RunsAndRepliesOnceThoughTheAcknowledgementIsLost) {
  ben.add_agent("builder", "echo ran >> log; printf done; " + gate("go"));
  const std::string run = ada.ask("general", "@builder");
  await_text(run, "done");
  // An answer on the same link shows that the node has had the one before it.
  ben.json({"call", "hub.status"});
  proxy.discard(FaultyProxy::Way::to_client);
  open_gate("go");
  ASSERT_EQ(outcome(run), "completed");

  ben.kill();
  proxy.restore();
  start_node();

  EXPECT_EQ(outcome(ada.ask("general", "@builder again")), "completed");
  EXPECT_EQ(ben.work().read("log"), "ran\nran\n");
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder", "done", "@builder again", "done"));
}

TEST_F(Delivery, ReportsARunThatEndedWhileTheHubWasAwayAfterANodeRestart) {
  ben.add_agent("builder", "echo ran >> log; printf 'one '; " + gate("go") + "printf two");
  const std::string run = ada.ask("general", "@builder");
  await_text(run, "one ");
  proxy.cut();
  open_gate("go");
  ben.process().await_output("builder ended");
  ben.await_state("offline");

  ben.kill();
  proxy.restore();
  ben.start();

  EXPECT_EQ(outcome(run), "completed");
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder", "one two"));
  EXPECT_EQ(ben.work().read("log"), "ran\n");
}

TEST_F(Delivery, GivesAnIdentityToTheNewerOfTwoNodesWithoutAFight) {
  ben.add_agent("builder", "printf \"$SPOKE_HOME\"");
  ben.stop();
  TestNode twin;
  std::filesystem::copy(ben.home(), twin.home(), std::filesystem::copy_options::recursive);
  start_node();

  twin.start();
  ben.await_state("replaced");
  const int connections = proxy.connections();

  const Finished refused = ben.spoke({"send", "general", "hello"});
  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("same identity"));
  EXPECT_EQ(ada.await_end(ada.ask("general", "@builder"))["text"], twin.home());
  EXPECT_EQ(proxy.connections(), connections);
}

struct QuickHeartbeat : TeamWithNode {
  QuickHeartbeat() : TeamWithNode({"--heartbeat", "500ms"}, {{"SPOKE_HEARTBEAT", "500ms"}}) {}
};

TEST_F(QuickHeartbeat, BothEndsNoticeSilenceAndASendMadeMeanwhileIsStoredOnce) {
  ben.add_agent("builder", kLogging);
  proxy.discard();

  EXPECT_EQ(ben.json({"send", "general", "hello"})["queued"], true);
  await_agent("builder", "offline");
  ben.process().await_output("no heartbeat");
  proxy.cut();
  proxy.restore();

  await_outbox();
  EXPECT_THAT(ada.texts("general"), ElementsAre("hello"));
}

TEST_F(Delivery, StoresASendOnceThoughItsAnswerIsLost) {
  proxy.discard(FaultyProxy::Way::to_client);
  const auto send = ben.spawn({"send", "general", "hello"});
  await("it is stored", [&] { return !ada.texts("general").empty(); });

  proxy.cut();
  proxy.restore();

  EXPECT_EQ(send->wait().code, 0);
  await_outbox();
  EXPECT_THAT(ada.texts("general"), ElementsAre("hello"));
}

struct ShortMemory : TeamWithNode {
  ShortMemory() : TeamWithNode({"--key-retention", "1ms"}) {}
};

TEST_F(ShortMemory, ASendIsStoredOnceThoughItsNodeStaysOffPastKeyRetention) {
  proxy.discard(FaultyProxy::Way::to_client);
  const auto send = ben.spawn({"send", "general", "hello"});
  await("it is stored", [&] { return !ada.texts("general").empty(); });
  ben.kill();
  const auto create = [&](const char* name) {
    return ada.attempt("channels.create", {{"name", name}, {"idempotencyKey", "k"}}).has_value();
  };
  ASSERT_TRUE(create("one"));
  await("a later key has expired", [&] { return create("two"); });

  proxy.cut();
  proxy.restore();
  ben.start();

  await_outbox();
  EXPECT_THAT(ada.texts("general"), ElementsAre("hello"));
}

TEST_F(Delivery, KeepsTheOutboxInOrderAcrossACrashAndKeepsWhatIsRefused) {
  hub.stop();
  const Finished queued = ben.spoke({"send", "general", "one"});
  EXPECT_EQ(queued.code, 0);
  EXPECT_THAT(queued.err, HasSubstr("outbox"));
  ben.json({"send", "nowhere", "lost words"});
  ben.json({"send", "general", "two"});
  EXPECT_EQ(ben.spoke({"send", "general", "-"}, std::string(300'000, 'a')).code, 1);
  ben.kill();
  EXPECT_EQ(node_status()["queued"], 3);

  hub.start();
  ben.start();

  await_outbox();
  EXPECT_THAT(ada.texts("general"), ElementsAre("one", "two"));
  const Json left = ben.json({"outbox", "--clear"})["messages"];
  EXPECT_THAT(column(left, "text"), ElementsAre("lost words"));
  EXPECT_THAT(left[0].value("refusal", ""), HasSubstr("nowhere"));
  EXPECT_THAT(ben.json({"outbox"})["messages"], IsEmpty());
}

TEST_F(Delivery, KeepsUnsentMessagesWhenARevokedMachineJoinsAgain) {
  proxy.cut();
  ben.json({"send", "general", "unsent"});
  ada.call("nodes.revoke", {{"nodeId", node_status()["nodeId"]}});
  proxy.restore();
  ben.await_state("revoked");

  ben.join(hub.invite({"--member", "ben"}), "ben");

  ben.await_state("online");
  EXPECT_THAT(ben.json({"status"})["workspaces"], SizeIs(1));
  EXPECT_THAT(column(ben.json({"outbox"})["messages"], "text"), ElementsAre("unsent"));
}

TEST_F(Delivery, CompletesARunThatWasStreamingWhenTheHubWasKilled) {
  ben.add_agent("builder", "echo ran >> log; printf 'one '; " + gate("dead") +
                               "printf 'two '; echo > said; " + gate("back") + "printf three");
  const auto ask = ben.spawn({"ask", "builder", "count"});
  ask->await_output("one ");

  hub.kill();
  open_gate("dead");
  await_file("said");
  hub.start();
  open_gate("back");

  EXPECT_EQ(output_of(ask->wait()), "one two three");
  EXPECT_THAT(hub.sign_in("ben").texts("@builder"), ElementsAre("count", "one two three"));
  EXPECT_EQ(ben.work().read("log"), "ran\n");
}

TEST_F(Delivery, InterruptsTheRunOfAKilledNodeAndLeavesNoProcess) {
  ben.add_agent("builder",
                "echo ran >> log; [ -e pids ] && exit; printf half; "
                "setsid sh -c 'trap \"\" TERM HUP; echo $PPID $$ > pids; exec sleep 600' & wait");
  const std::string run = ada.ask("general", "@builder");
  const std::string next = ada.ask("general", "@builder next");
  const auto pids = split(await_file("pids"), " \n");
  await_text(run, "half");

  ben.kill();
  for (const auto& pid : pids) await_exit(std::stoi(pid));
  ben.start();

  EXPECT_EQ(outcome(run), "interrupted");
  EXPECT_EQ(ada.run(run)["text"], "half");
  EXPECT_EQ(outcome(next), "completed");
  EXPECT_EQ(ben.work().read("log"), "ran\nran\n");
}

TEST_F(Delivery, LosesAndRepeatsNothingWhenTheHubIsKilledDuringTraffic) {
  constexpr std::size_t kMessages = 30;
  ben.add_agent("builder", "cat >> log; echo >> log");
  Words asked;
  for (std::size_t i = 0; i < kMessages; ++i) asked.push_back("@builder " + std::to_string(i));
  auto sending = std::async(std::launch::async, [&] {
    for (const auto& text : asked) output_of(ben.spoke({"send", "general", text}));
  });

  for (const std::size_t count : {3, 12, 21}) {
    await("more have run", [&] { return lines_of(ben.work().read("log")).size() >= count; });
    hub.kill();
    hub.start();
  }

  sending.get();
  await_outbox();
  EXPECT_EQ(ada.texts("general"), asked);
  for (const Json& run : runs()) EXPECT_EQ(outcome(run["id"]), "completed");
  EXPECT_EQ(lines_of(ben.work().read("log")), asked);
}

TEST_F(Delivery, RunsNothingTwiceWhenTheNodeIsKilledDuringTraffic) {
  constexpr int kRuns = 30;
  ben.add_agent("builder", "echo $SPOKE_RUN_ID >> log; printf $SPOKE_RUN_ID");
  Words acknowledged;
  Words ids;
  for (int i = 0; i < kRuns; ++i) {
    ids.push_back(ada.ask("general", "@builder"));
    acknowledged.push_back(std::to_string(i));
    output_of(ben.spoke({"send", "@ada", acknowledged.back()}));
    if (i % 6 != 5) continue;
    ids.push_back(ada.ask("general", "@builder"));
    if (i % 12 == 5) await("it starts", [&] { return ada.run(ids.back())["status"] != "queued"; });
    ben.kill();
    ben.start();
  }

  await_outbox();
  EXPECT_EQ(ada.texts("@ben"), acknowledged);
  for (const auto& id : ids) ada.await_end(id);
  const Words ran = lines_of(ben.work().read("log"));
  const Words replies = ada.texts("general");
  for (const auto& id : ids) {
    const std::string end = outcome(id);
    const int once = end == "completed" ? 1 : 0;
    EXPECT_THAT(end, ::testing::AnyOf("completed", "interrupted"));
    EXPECT_THAT(std::ranges::count(ran, id), ::testing::AnyOf(once, 1));
    EXPECT_EQ(std::ranges::count(replies, id), once);
  }
}

TEST_F(Delivery, StopsWorkingForAMemberWhoIsRemoved) {
  ben.add_agent("builder", "echo $$ > pid; " + gate("never"));
  ben.json({"send", "general", "hello"});
  const std::string run = ada.ask("general", "@builder");
  const int pid = std::stoi(await_file("pid"));

  ada.call("members.remove", {{"member", "ben"}});

  ben.await_state("revoked");
  await_exit(pid);
  EXPECT_NE(outcome(run), "completed");
  EXPECT_THAT(ada.call("agents.list")["agents"], IsEmpty());
  ben.stop();
  ben.start();
  ben.await_state("revoked");
  const Finished refused = ben.spoke({"send", "general", "still here"});
  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("revoked"));
  EXPECT_THAT(ada.texts("general"), ElementsAre("hello", "@builder"));
}

TEST_F(Delivery, DoesNotBringBackAnAgentThatWasDeletedWhileItsNodeWasOff) {
  ben.add_agent("builder", kLogging);
  ada.await_end(ada.ask("general", "@builder"));
  ben.stop();
  ada.call("agents.delete", {{"agent", "builder"}});

  start_node();

  EXPECT_THAT(node_status()["agents"], IsEmpty());
  EXPECT_THAT(ada.call("agents.list")["agents"], IsEmpty());
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder", "done"));
}

TEST_F(Delivery, ServesSeveralWorkspacesAtOnceAndKeepsThemApart) {
  TestHub other;
  const Api cy = other.join("cy");
  ben.add_agent("builder", "printf first");
  ben.join(other.invite(), "benny");
  ben.await_state("online");
  ben.add_agent("builder", "printf second");

  EXPECT_EQ(cy.await_end(cy.ask("general", "@builder"))["text"], "second");
  other.stop();
  EXPECT_EQ(ada.await_end(ada.ask("general", "@builder"))["text"], "first");
  EXPECT_EQ(ben.json({"send", "general", "for the second"})["queued"], true);
  EXPECT_EQ(output_of(ben.spoke({"ask", "builder", "which?", "--workspace", "main"})), "first");
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder", "first"));

  EXPECT_EQ(ben.spoke({"leave", "main-2"}).code, 1);
  ben.json({"leave", "main-2", "--force"});
  EXPECT_EQ(output_of(ben.spoke({"ask", "builder", "and now?"})), "first");
}

using Leaving = TeamWithNode;

TEST_F(Leaving, SparesTheNodeWhileItHearsThatItsAgentsAreArchived) {
  for (const char* name : {"one", "two", "three", "four"}) ben.add_agent(name, "true");

  ben.json({"leave", "main"});

  const Json status = ben.json({"status"});
  EXPECT_EQ(status["running"], true);
  EXPECT_EQ(status["workspaces"].size(), 0U);
}

struct RateLimited : TeamWithNode {
  RateLimited() : TeamWithNode({"--rate-limit", "2", "--rate-burst", "1"}) {}
};

TEST_F(RateLimited, TheOwnersOtherCommandsGoThroughWhileTheOutboxDrains) {
  proxy.cut();
  for (int i = 0; i < 20; ++i) ben.json({"send", "general", std::to_string(i)});
  proxy.restore();
  await("it has begun", [&] { return ben.spoke({"call", "hub.status"}).code == 0; });

  for (const char* name : {"one", "two", "three"}) {
    EXPECT_EQ(ben.spoke({"channel", "create", name}).code, 0) << name;
  }

  const Json left = node_status()["queued"];
  ASSERT_GT(left, 0);
  await("it goes on", [&] { return node_status()["queued"] < left; });
}

TEST_F(RateLimited, AnAskPassesOtherConversationsInTheOutboxButNotItsOwn) {
  constexpr int kBacklog = 60;
  ben.add_agent("builder", kLogging);
  proxy.cut();
  for (int i = 0; i < kBacklog; ++i) ben.json({"send", "general", std::to_string(i)});
  ben.json({"send", "@Builder", "first"});
  proxy.restore();
  await("it has begun", [&] { return ben.spoke({"call", "hub.status"}).code == 0; });

  EXPECT_EQ(output_of(ben.spoke({"ask", "builder", "second"})), "done");

  EXPECT_EQ(ben.work().read("log"), "first\nsecond\n");
  EXPECT_GT(node_status()["queued"], 0);
}

// Its request waits in the outbox, behind messages to the same agent.
struct QueuedAsk : RateLimited {
  QueuedAsk() {
    ben.add_agent("builder", "true", {"--owner", "deny"});
    proxy.cut();
    for (int i = 0; i < 40; ++i) ben.json({"send", "@builder", std::to_string(i)});
    proxy.restore();
    await("it has begun", [&] { return ben.spoke({"call", "hub.status"}).code == 0; });
    ask = ben.spawn({"ask", "builder", "the question"});
    await("it is in the outbox", [&] { return is_queued(); });
    proxy.cut();
  }

  bool is_queued() const {
    return ben.spoke({"outbox"}).out.find("the question") != std::string::npos;
  }

  std::unique_ptr<Child> ask;
};

TEST_F(QueuedAsk, IsWithdrawnByCtrlC) {
  ask->signal(SIGINT);

  EXPECT_EQ(ask->wait().code, 1);
  await("it has left the outbox", [&] { return !is_queued(); });
}

TEST_F(QueuedAsk, OutlastsItsNode) {
  ben.kill();

  EXPECT_THAT(ask->wait().err, HasSubstr("spoke outbox"));
  ben.start();
  EXPECT_TRUE(is_queued());
}

}  // namespace
}  // namespace spoke::testing
