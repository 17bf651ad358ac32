#include <csignal>

#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

struct Log : ::testing::Test, Team {
  Log() : Team({"--rate-limit", "0"}) {}

  Json now() const { return ada.call("hub.status")["seq"]; }
};

std::string next_text(WsClient& reader) {
  return reader.next_event("message.created")["payload"]["message"]["text"];
}

TEST_F(Log, HoldsOneConnectionsWritesInTheOrderSent) {
  WsClient client(ada);
  send_numbers(client, 0, 600);
  client.send_text(R"([{"type":"req","id":"bad","method":"messages.send"}, 7])");
  send_numbers(client, 600, 610);
  for (int i = 0; i < 610; ++i) must(client.reply(i));
  EXPECT_THAT(client.reply("bad"), FailsWith(Errc::invalid_request));
  EXPECT_EQ(ben.texts("general"), numbers(610));
}

TEST_F(Log, IsFollowedFromBeforeAWriteThatIsSentAfterTheSubscription) {
  WsClient client(ada);
  for (int i = 0; i < 20; ++i) {
    client.send_text(R"([{"type":"req","id":1,"method":"events.subscribe"},
      {"type":"req","id":2,"method":"messages.send","params":{"channel":"general","text":"x"}}])");
    EXPECT_LT(must(client.reply(1))["seq"], must(client.reply(2))["message"]["seq"]);
  }
}

TEST_F(Log, JoinsReplayToLiveWithNoGapOrRepeat) {
  WsClient writer(ada);
  std::deque<WsClient> readers;
  for (int i = 0; i < 4; ++i) readers.emplace_back(ben);
  int sent = 0;
  for (WsClient& reader : readers) {
    send_numbers(writer, sent, sent + 50);
    must(writer.reply(sent));
    reader.request("events.subscribe", {{"after", 0}});
    send_numbers(writer, sent + 50, sent + 100);
    sent += 100;
  }
  must(writer.reply(sent - 1));
  ada.send("general", "last");
  const int last = now();
  for (WsClient& reader : readers) {
    for (int seq = 1; seq <= last; ++seq) ASSERT_EQ(reader.next_event()["seq"], seq);
  }
}

TEST_F(Log, LetsAStalledReaderDelayNobodyAndCatchUpWhole) {
  WsClient stalled(ben);
  WsClient keen(cy);
  stalled.call("events.subscribe");
  keen.call("events.subscribe");
  // More than the kernel's buffers and the hub's queue hold together.
  constexpr int kMessages = 32;
  const std::string padding(250 * kKiB, '.');
  for (int i = 0; i < kMessages; ++i) {
    ada.send("general", std::to_string(i) + padding);
    ASSERT_EQ(std::stoi(next_text(keen)), i);
  }
  ada.send("general", "live");
  for (int i = 0; i < kMessages; ++i)
    ASSERT_TRUE(next_text(stalled) == std::to_string(i) + padding);
  EXPECT_EQ(next_text(stalled), "live");
}

TEST_F(Log, KeepsEveryAcknowledgedMessageThroughAKill) {
  int acknowledged = 0;
  for (int round = 0; round < 3; ++round) {
    WsClient writer(ada);
    for (int i = 0; i < 20; ++i) {
      send_numbers(writer, acknowledged + i * 10, acknowledged + i * 10 + 10);
    }
    for (int i = 0; i < 30; ++i) must(writer.reply(acknowledged++));
    hub.kill();
    hub.start();
    const Words stored = ben.texts("general");
    EXPECT_GE(std::ssize(stored), acknowledged);
    EXPECT_EQ(stored, numbers(static_cast<int>(stored.size())));
  }
}

TEST_F(Log, RefusesACursorThatIsNotOfItself) {
  const Json epoch = ada.call("hub.status")["epoch"];
  hub.stop();
  hub.start();
  WsClient client(ada);
  for (const char* method : {"events.list", "events.subscribe"}) {
    EXPECT_THAT(client.attempt(method, {{"after", 0}, {"epoch", "another"}}),
                FailsWith(Errc::cursor_expired));
    EXPECT_THAT(client.attempt(method, {{"after", now().get<int>() + 1}}),
                FailsWith(Errc::cursor_expired));
    EXPECT_TRUE(client.attempt(method, {{"after", now()}, {"epoch", epoch}}));
  }
}

TEST(Pruning, ExpiresCursorsButSparesMessagesAndUnfinishedRuns) {
  const Team team({"--event-retention", "1ms"});
  const Api& ada = team.ada;
  PlayedNode node(team.ben, "builder");
  const Json queued = ada.send("general", "@builder go")["runs"][0];
  const std::string run = queued["id"];
  node.claim(run);
  node.call("runs.report", PlayedNode::report(run, 0, {"early "}));
  const auto is_pruned = [&](int after) { return !ada.attempt("events.list", {{"after", after}}); };
  await("the request is pruned", [&] { return is_pruned(queued["seq"].get<int>() - 2); });
  EXPECT_THAT(ada.attempt("events.list", {{"after", 0}}), FailsWith(Errc::cursor_expired));

  node.call("runs.report", PlayedNode::report(run, 1, {"late"}, {{"status", "completed"}}));
  const int last = ada.call("hub.status")["seq"];
  await("the run is pruned", [&] { return is_pruned(last - 1); });
  EXPECT_THAT(ada.attempt("runs.events", {{"runId", run}, {"after", last}, {"snapshots", true}}),
              FailsWith(Errc::cursor_expired));
  EXPECT_EQ(ada.run(run)["text"], "early late");
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder go", "early late"));
}

TEST_F(Log, AnswersALongPollWithTheFirstEventThatItMaySee) {
  WsClient client(ada);
  const Json start = now();
  EXPECT_EQ(client.call("events.list", {{"after", start}, {"waitMs", 1}})["events"].size(), 0U);
  const auto poll = client.request("events.list", {{"after", start}, {"waitMs", 60'000}});
  ben.send("@cy", "private");
  const Json message = ben.send("general", "public")["message"];
  EXPECT_THAT(column(must(client.reply(poll))["events"], "seq"), ElementsAre(message["seq"]));
}

TEST_F(Log, AnswersAWaitThatRunsOutWithTheRunAsItIs) {
  const PlayedNode node(ben, "builder");
  const std::string run = ada.ask("general", "@builder go");
  EXPECT_EQ(ada.call("runs.wait", {{"runId", run}, {"timeoutMs", 1}})["run"], ada.run(run));
}

TEST_F(Log, AnswersItsWaitersAndSaysGoodbyeWhenTheHubIsStopped) {
  WsClient client(ada);
  const auto poll = client.request("events.list", {{"after", now()}, {"waitMs", 60'000}});
  client.call("hub.status");
  hub.process().signal(SIGTERM);
  EXPECT_EQ(must(client.reply(poll))["events"].size(), 0U);
  EXPECT_EQ(client.await_close().code, 1001);
  EXPECT_EQ(hub.process().wait().code, 0);
}

TEST_F(Log, LetsOneCredentialLeaveOnlySoManyCallsWaiting) {
  const Json params{{"after", now()}, {"waitMs", 60'000}};
  const Json polls(256,
                   {{"type", "req"}, {"id", 0}, {"method", "events.list"}, {"params", params}});
  for (int i = 0; i < 8; ++i) {
    WsClient leaving(ada);
    leaving.send_text(dump_json(polls));
  }
  EXPECT_THAT(ada.attempt("events.list", params), FailsSaying(Errc::rate_limited, "2048"));
  EXPECT_TRUE(ben.attempt("events.list", {{"after", 0}}));
}

TEST(Presence, EndsWhenANodeMissesItsHeartbeats) {
  const TestHub hub({"--heartbeat", "200ms"});
  const Api ada = hub.join_as_node("ada");
  WsClient silent(ada);
  silent.request("nodes.attach");
  await("it is offline", [&] { return whole_log(ada).find("node.offline") != std::string::npos; });
  EXPECT_THAT(listed(ada, "nodes", "online"), ElementsAre(false));
}

}  // namespace
}  // namespace spoke::testing
