#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {
namespace {

// Each test has several slices' worth of something.
struct Cleanups : ::testing::Test, Team {
  Cleanups() : Team({"--rate-limit", "0"}) {}

  std::vector<Json> send_many(int count, const Json& params) const {
    WsClient client(ada);
    Words ids;
    while (std::ssize(ids) < count) ids.push_back(client.request("messages.send", params));
    std::vector<Json> results;
    for (const std::string& id : ids) results.push_back(must(client.reply(id)));
    return results;
  }

  std::size_t runs(const char* status) const {
    return listed(ada, "runs", "id", {{"status", status}}).size();
  }
  int count(const std::string& rows) const {
    return open_store(hub).get<int>("SELECT COUNT(*) FROM " + rows);
  }

  static constexpr int kRuns = 150;
  PlayedNode node{ben, "builder"};
};

TEST_F(Cleanups, HideAChannelAtOnceAndEraseItEvenAfterACrash) {
  ada.call("channels.create", {{"name", "big"}});
  const Json seq = ada.call("hub.status")["seq"];
  const Json keyed{{"channel", "big"}, {"text", "doomed"}, {"idempotencyKey", "k"}};
  send_many(1500, {{"channel", "big"}, {"text", "doomed @cy"}});
  const Json last = ada.call("messages.send", keyed)["message"];
  ada.call("messages.pin", {{"messageId", last["id"]}});

  ada.call("channels.delete", {{"channel", "big"}});

  EXPECT_THAT(listed(ada, "events", "event", {{"after", seq}}), ElementsAre("channel.deleted"));
  EXPECT_THAT(found(ada, "doomed"), IsEmpty());
  EXPECT_THAT(cy.call("inbox.list")["messages"], IsEmpty());
  EXPECT_THAT(ada.attempt("messages.get", {{"messageId", last["id"]}}), FailsWith(Errc::not_found));
  EXPECT_EQ(ada.call("messages.send", keyed)["message"]["text"], "");
  ada.call("channels.create", {{"name", "big"}});
  ada.send("big", "new");
  hub.kill();
  hub.start();

  await("its rows are gone", [&] { return count("channels WHERE deleted = 1") == 0; });
  EXPECT_EQ(count("messages"), 1);
  EXPECT_THAT(ada.texts("big"), ElementsAre("new"));
  EXPECT_EQ(ada.call("messages.send", keyed)["message"]["id"], last["id"]);
}

TEST_F(Cleanups, EndEveryRunOfAnAgentOrAMemberBeforeTheCallIsAnswered) {
  send_many(kRuns, {{"channel", "general"}, {"text", "@builder go"}});
  ben.call("agents.delete", {{"agent", "builder"}});
  EXPECT_EQ(runs("failed"), kRuns);

  node.add("other");
  send_many(kRuns, {{"channel", "general"}, {"text", "@other go"}});
  ada.call("members.update", {{"member", "cy"}, {"role", "admin"}});
  cy.call("members.remove", {{"member", "ada"}});
  EXPECT_EQ(listed(cy, "runs", "id", {{"status", "cancelled"}}).size(), kRuns);
}

TEST_F(Cleanups, LetNoRunStartThatTheyHaveYetToEnd) {
  const Json last =
      send_many(kRuns, {{"channel", "general"}, {"text", "@builder go"}}).back()["runs"][0]["id"];
  const Json frames{
      {{"type", "req"}, {"id", 1}, {"method", "agents.delete"}, {"params", {{"agent", "builder"}}}},
      {{"type", "req"},
       {"id", 2},
       {"method", "runs.claim"},
       {"params", {{"runId", last}, {"claim", "c"}}}}};
  node.send_text(dump_json(frames));
  EXPECT_THAT(node.reply(2), FailsWith(Errc::conflict));
}

TEST_F(Cleanups, AllowAndThenCancelEveryRunOfALongThread) {
  const Json thread = ada.send("general", "work")["message"]["threadId"];
  Json approval;
  for (const Json& sent :
       send_many(kRuns, {{"channel", "general"}, {"text", "@builder go"}, {"threadId", thread}})) {
    approval = node.call("approvals.request",
                         {{"runId", sent["runs"][0]["id"]}, {"key", "k"}})["approval"]["id"];
  }

  ben.call("approvals.resolve",
           {{"approvalId", approval}, {"decision", "allow"}, {"scope", "thread"}});
  EXPECT_EQ(runs("queued"), kRuns);

  EXPECT_EQ(ada.call("threads.cancel", {{"threadId", thread}})["runs"].size(), kRuns);
  EXPECT_EQ(runs("cancelled"), kRuns);
}

TEST_F(Cleanups, KeepALongAnswerOnceAndEraseAllOfIt) {
  const std::string run = ada.ask("general", "@builder go");
  node.claim(run);
  node.call("runs.report",
            PlayedNode::report(run, 0, Words(1000, "secret "), {{"status", "completed"}}));
  const Json answer = ada.call("messages.list", {{"channel", "general"}})["messages"].at(1);
  EXPECT_EQ(answer["text"].get<std::string>().size(), 7000U);
  EXPECT_EQ(ada.run(run)["text"], answer["text"]);
  EXPECT_EQ(ada.call("runs.events", {{"runId", run}})["events"].back()["payload"]["run"]["text"],
            answer["text"]);
  EXPECT_EQ(count("artifact_chunks") + count("events WHERE frame LIKE '%secret secret%'"), 0);

  ben.call("messages.delete", {{"messageId", answer["id"]}});

  EXPECT_THAT(dump_json(ada.call("runs.events", {{"runId", run}})), Not(HasSubstr("secret")));
  EXPECT_EQ(ada.run(run)["text"], "");
}

}  // namespace
}  // namespace spoke::testing
