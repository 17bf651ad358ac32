#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

Json send(const std::string& text, const std::string& channel = "general") {
  return {{"method", "messages.send"},
          {"params", {{"channel", channel}, {"text", text}, {"idempotencyKey", text}}}};
}

Json request(const char* method, const Json& params) {
  return {{"method", method}, {"params", params}};
}

struct Batches : ::testing::Test, Team {
  // In one WebSocket message, after enough others that the writer is busy when they arrive.
  static std::vector<Result<Json>> together(const Api& who, std::vector<Json> requests) {
    constexpr std::size_t kBefore = 20;
    requests.insert(requests.begin(), kBefore, request("events.subscribe", Json::object()));
    for (std::size_t id = 0; id < requests.size(); ++id) {
      requests[id].update({{"type", "req"}, {"id", id}});
    }
    WsClient client(who);
    client.send_text(dump_json(requests));
    std::vector<Result<Json>> replies;
    for (std::size_t id = kBefore; id < requests.size(); ++id) replies.push_back(client.reply(id));
    return replies;
  }
};

TEST_F(Batches, StoreARepeatOnceAndRefuseAKeyThatIsReused) {
  Json other = send("a");
  other["params"]["text"] = "other";
  const auto replies = together(ben, {send("a"), send("b"), send("a"), other, send("c")});
  EXPECT_EQ(must(replies[2]), must(replies[0]));
  EXPECT_THAT(replies[3], FailsWith(Errc::conflict));
  EXPECT_EQ(must(replies[4])["message"]["seq"], must(replies[1])["message"]["seq"].get<int>() + 1);
  EXPECT_THAT(ada.texts("general"), ElementsAre("a", "b", "c"));
}

TEST_F(Batches, HoldAChangeFromTheNextRequestOn) {
  ada.call("channels.create", {{"name", "news"}});
  ada.call("members.update", {{"member", "ben"}, {"role", "admin"}});
  const auto replies = together(
      ben,
      {send("a", "news"), request("channels.update", {{"channel", "news"}, {"archived", true}}),
       send("b", "news"), send("c"),
       request("members.update", {{"member", "ben"}, {"role", "viewer"}}), send("d")});
  EXPECT_THAT(replies[2], FailsWith(Errc::conflict));
  EXPECT_THAT(replies[5], FailsWith(Errc::forbidden));
  EXPECT_THAT(ada.texts("news"), ElementsAre("a"));
  EXPECT_THAT(ada.texts("general"), ElementsAre("c"));
}

TEST_F(Batches, AnswerARepeatThatWouldNowBeRefusedAsTheFirstWas) {
  ada.call("channels.create", {{"name", "news"}});
  const Json first = must(together(ben, {send("a", "news")})[0]);
  ada.call("channels.update", {{"channel", "news"}, {"archived", true}});
  EXPECT_EQ(must(together(ben, {send("a", "news")})[0]), first);
}

TEST_F(Batches, StoreNothingOfARequestThatIsRefused) {
  const PlayedNode node(cy, "builder");
  const Json thread = ben.send("@ada", "private")["message"]["threadId"];
  const auto replies = together(
      ben,
      {send("a"),
       request("threads.send", {{"threadId", thread}, {"text", "undone"}, {"agent", "builder"}}),
       send("b")});
  EXPECT_THAT(replies[1], FailsWith(Errc::conflict));
  EXPECT_EQ(must(replies[2])["message"]["seq"], must(replies[0])["message"]["seq"].get<int>() + 1);
  EXPECT_THAT(whole_log(ben), Not(HasSubstr("undone")));
}

TEST_F(Batches, NeverLetASearchMissWhatIsNotIndexedYet) {
  const Json filler{{"channel", "general"}, {"text", std::string(256 * kKiB, '.')}};
  std::vector<Json> requests(12, request("messages.send", filler));
  requests.push_back(send("needle"));
  must(together(ben, requests).back());
  const Json result =
      ben.call("tools.invoke", {{"name", "search"}, {"args", {{"query", "needle"}}}});
  EXPECT_THAT(column(result["output"]["messages"], "text"), ElementsAre("needle"));
}

TEST_F(Batches, KeepAConnectionsWritesInOrderWhenOneTakesSeveralSteps) {
  PlayedNode node(ben, "builder");
  const std::string run = ada.ask("general", "@builder go");
  node.claim(run);
  const Json file = ben.call("artifacts.begin", {{"name", "f"}})["artifactId"];
  const auto replies = together(
      ben, {request("runs.report", PlayedNode::report(run, 0, Words(600, "a"))),
            request("runs.report", PlayedNode::report(run, 600, {"z"})),
            request("artifacts.append",
                    {{"artifactId", file}, {"offset", 0}, {"data", "eA=="}, {"last", true}}),
            request("messages.send",
                    {{"channel", "general"}, {"text", "see"}, {"artifactIds", {file}}})});
  EXPECT_EQ(must(replies[1])["status"], "running");
  EXPECT_EQ(ada.run(run)["text"], std::string(600, 'a') + "z");
  EXPECT_EQ(must(replies[3])["message"]["artifacts"].size(), 1U);
}

TEST_F(Batches, SurviveAnAskThatIsRepeatedUnderAKeyInItsArgs) {
  const PlayedNode node(cy, "builder");
  const Json args{{"agent", "builder"}, {"text", "go"}, {"idempotencyKey", "k"}};
  const Json ask = request("tools.invoke", {{"name", "ask"}, {"args", args}, {"timeoutMs", 0}});
  const auto replies = together(ben, {ask, send("a"), ask, send("b")});
  EXPECT_EQ(must(replies[2])["runId"], must(replies[0])["runId"]);
  EXPECT_THAT(ada.texts("general"), ElementsAre("a", "b"));
}

TEST_F(Batches, LeaveAMessageAsItWasPostedInTheLogAndUnderItsKey) {
  PlayedNode node(cy, "builder");
  WsClient reader(ada);
  reader.call("events.subscribe");
  const Json first = cy.send("general", "first")["message"];
  std::vector<Json> params;
  std::vector<Json> results;
  std::vector<Json> live;
  reader.next_event("message.created");
  const Json as{{"agentId", node.agent_id}};
  for (const char* text : {"leads \"later\"", "pinned\n", "untouched é"}) {
    params.push_back(send(text)["params"]);
    params.back()["threadId"] = first["threadId"];
    results.push_back(node.call("messages.send", params.back(), as));
    live.push_back(reader.next_event("message.created"));
  }
  cy.call("agents.update", {{"agent", "builder"}, {"name", "renamed"}});
  cy.call("messages.delete", {{"messageId", first["id"]}});
  cy.call("messages.pin", {{"messageId", results[1]["message"]["id"]}});
  cy.call("messages.react", {{"messageId", results[1]["message"]["id"]}, {"emoji", "yes"}});

  const Json replayed = ada.call("events.list", {{"after", first["seq"]}, {"limit", 3}})["events"];
  EXPECT_EQ(replayed, Json(live));
  for (std::size_t i = 0; i < params.size(); ++i) {
    EXPECT_EQ(node.call("messages.send", params[i], as), results[i]);
  }
}

}  // namespace
}  // namespace spoke::testing
