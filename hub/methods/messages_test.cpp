#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {
namespace {

struct Messages : ::testing::Test, Team {
  static Json reply(const Api& who, const Json& to, const std::string& text) {
    return who.call("messages.send",
                    {{"channel", to["channelId"]}, {"threadId", to["threadId"]}, {"text", text}});
  }
};

Json keyed(const std::string& text, const std::string& key) {
  return {{"channel", "general"}, {"text", text}, {"idempotencyKey", key}};
}

TEST_F(Messages, WakeAnAgentOnlyByARealMention) {
  const PlayedNode node(ben, "builder");
  for (const char* text : {"ops@builder.example", "https://example.test/@builder", "@builder/pkg",
                           "\\@builder", "@builder-two", "`@builder`", "```\n@builder\n```"}) {
    const Json sent = ada.send("general", text);
    EXPECT_EQ(sent["runs"].size() + sent["message"]["mentions"].size(), 0U) << text;
  }
  for (const char* text :
       {"@builder,", "(@builder)", "@Builder.", "ありがとう@builder", "@builder @builder"}) {
    const Json sent = ada.send("general", text);
    EXPECT_THAT(column(sent["runs"], "agent"), ElementsAre("builder")) << text;
    EXPECT_EQ(sent["message"]["mentions"], Json::array({"builder"})) << text;
  }
  EXPECT_EQ(ada.send("general", "@all")["runs"].size(), 1U);
  EXPECT_EQ(ada.send("@cy", "@builder")["runs"].size(), 0U);
}

TEST_F(Messages, AreFoundByWhateverWasTyped) {
  const Words texts{"set my_var now", "my var is 100 short", "100% sure",  "say \"when\"",
                    "明日東京へ行く", "Über Café",           "ship it 🚀", "ฉันรักภาษาไทยมาก"};
  for (const auto& text : texts) ada.send("general", text);
  const std::map<std::string, std::size_t> queries{
      {"my_var", 0}, {"short var", 1}, {"\"var is\"", 1}, {"100%", 2}, {"\"", 3},
      {"東京", 4},   {"über caf", 5},  {"🚀", 6},         {"ภาษา", 7}};
  for (const bool indexed : {false, true}) {
    if (indexed) await_index(hub);
    for (const auto& [query, index] : queries) {
      EXPECT_THAT(found(ben, query), ElementsAre(texts[index])) << query;
    }
    for (const char* query :
         {"NEAR(a b)", "a OR", "words:x", "*", "^", "'", "\"\"", "\" \"x", "،"}) {
      EXPECT_THAT(found(ben, query), IsEmpty()) << query;
    }
  }
}

TEST_F(Messages, AreFoundStraightAfterMoreThanOnePassOfIndexing) {
  WsClient client(ada);
  const Json params{{"channel", "general"}, {"text", std::string(256 * kKiB, '.')}};
  Json frames(12, {{"type", "req"}, {"id", 0}, {"method", "messages.send"}, {"params", params}});
  frames.push_back(frames[0]);
  frames.back()["params"]["text"] = "needle";
  frames.back()["id"] = 1;
  client.send_text(dump_json(frames));
  must(client.reply(1));
  EXPECT_THAT(found(ada, "needle"), ElementsAre("needle"));
}

TEST_F(Messages, ShareOneDmHoweverItIsNamed) {
  const Json first = ada.send("@Ben", "one")["message"];
  ben.send("@ada", "two");
  ben.send("ada+ben", "three");
  EXPECT_THAT(ada.texts(first["channelId"]), ElementsAre("one", "two", "three"));
  EXPECT_THAT(ada.attempt("messages.list", {{"channel", "#ben"}}), FailsWith(Errc::not_found));
  EXPECT_THAT(ada.attempt("messages.send",
                          {{"channel", "general"}, {"threadId", first["threadId"]}, {"text", "x"}}),
              FailsWith(Errc::not_found));
}

TEST_F(Messages, GoToNoDmWithoutItsAtSign) {
  EXPECT_THAT(ada.attempt("messages.send", {{"channel", "ben"}, {"text", "private"}}),
              FailsSaying(Errc::not_found, "write @ben"));
}

TEST_F(Messages, OfADmAreFoundByItsNameAfterAPartyHasLeft) {
  cy.send("@ben", "goodbye");
  ada.call("members.remove", {{"member", "cy"}});
  EXPECT_THAT(ben.texts("ben+cy"), ElementsAre("goodbye"));
  EXPECT_THAT(ada.attempt("messages.list", {{"channel", "ben+cy"}}), FailsWith(Errc::not_found));
}

TEST_F(Messages, KeepTheirThreadUntilTheLastIsDeleted) {
  const Json first = ada.send("general", "question")["message"];
  const Json second = reply(ben, first, "answer")["message"];
  const Json general{{"channel", "#General"}};
  const Json thread{{"threadId", first["threadId"]}};
  EXPECT_THAT(listed(cy, "threads", "messageCount", general), ElementsAre(2));
  EXPECT_THAT(column(cy.call("threads.get", thread)["messages"], "text"),
              ElementsAre("question", "answer"));

  ada.call("messages.delete", {{"messageId", first["id"]}});
  EXPECT_THAT(listed(cy, "threads", "preview", general), ElementsAre("answer"));
  ben.call("messages.delete", {{"messageId", second["id"]}});
  EXPECT_THAT(listed(cy, "threads", "id", general), IsEmpty());
  EXPECT_THAT(cy.attempt("threads.get", thread), FailsWith(Errc::not_found));
}

TEST_F(Messages, PageLikeEveryOtherList) {
  PlayedNode node(ben, "builder");
  for (const char* name : {"one", "two", "three", "four"}) {
    node.add(name);
    ada.call("channels.create", {{"name", name}});
    const std::string run = ada.ask("general", "@builder word");
    node.call("approvals.request", {{"runId", run}, {"key", "k"}});
  }
  for (const std::string method :
       {"messages.list", "messages.search", "threads.list", "runs.list", "approvals.list",
        "agents.list", "channels.list", "members.list", "nodes.list", "events.list"}) {
    for (const char* order : {"asc", "desc"}) {
      const std::string noun = method.substr(0, method.find('.'));
      Json params{{"channel", "general"}, {"query", "word"}, {"after", 0}, {"order", order}};
      const Json whole = ada.call(method, params)[noun];
      Json paged = Json::array();
      params["limit"] = 2;
      do {
        const Json page = ada.call(method, params);
        ASSERT_THAT(page[noun].size(), ::testing::AnyOf(1U, 2U)) << method;
        paged.insert(paged.end(), page[noun].begin(), page[noun].end());
        params["cursor"] = page["nextCursor"];
      } while (!params["cursor"].is_null());
      EXPECT_GT(whole.size(), 2U) << method;
      EXPECT_EQ(paged, whole) << method;
    }
  }
  const auto runs = listed(ada, "runs", "seq");
  Json waiting{{"status", "waiting"}, {"cursor", dump_json(runs[2])}};
  EXPECT_THAT(listed(ada, "runs", "seq", waiting), ElementsAre(runs[3]));
  waiting["order"] = "desc";
  EXPECT_THAT(listed(ada, "runs", "seq", waiting), ElementsAre(runs[1], runs[0]));
  const auto rising = listed(ada, "messages", "seq", {{"channel", "general"}});
  EXPECT_THAT(listed(ada, "messages", "seq", {{"channel", "general"}, {"order", "desc"}}),
              ::testing::ElementsAreArray(rising.rbegin(), rising.rend()));
}

TEST_F(Messages, LeaveNoTextBehindWhenDeleted) {
  PlayedNode node(ben, "builder");
  const Json request = keyed("@builder hunter2", "k");
  const Json sent = ada.call("messages.send", request);
  const std::string run = sent["runs"][0]["id"];
  const Json approval = node.call("approvals.request", {{"runId", run}, {"key", "k"}})["approval"];
  ben.call("approvals.resolve", {{"approvalId", approval["id"]}, {"decision", "allow"}});
  node.answer(run, "you said hunter2");
  EXPECT_EQ(found(cy, "hunter2").size(), 2U);

  for (const Json& id : listed(ada, "messages", "id", {{"channel", "general"}})) {
    ada.call("messages.delete", {{"messageId", id}});
  }

  const Json repeated = ada.call("messages.send", request);
  EXPECT_EQ(repeated["message"]["id"], sent["message"]["id"]);
  const Json everything{repeated,
                        whole_log(ben),
                        ben.run(run),
                        ben.call("runs.list"),
                        ben.call("runs.events", {{"runId", run}, {"snapshots", true}}),
                        ben.call("approvals.list", {{"status", "allowed"}})};
  EXPECT_THAT(dump_json(everything), Not(HasSubstr("hunter2")));
  EXPECT_THAT(found(cy, "hunter2"), IsEmpty());
  EXPECT_THAT(ada.texts("general"), IsEmpty());
}

TEST_F(Messages, TakeAnUnfinishedRunWithThemWhenDeleted) {
  PlayedNode node(ben, "builder");
  for (const bool started : {false, true}) {
    const Json sent = ada.send("general", "@builder oops");
    if (started) node.claim(sent["runs"][0]["id"]);
    ada.call("messages.delete", {{"messageId", sent["message"]["id"]}});
    EXPECT_EQ(ada.run(sent["runs"][0]["id"])["status"], "cancelled") << started;
  }
}

TEST_F(Messages, GoWithTheirChannelAndSoDoItsRuns) {
  PlayedNode node(ben, "builder");
  ada.call("channels.create", {{"name", "work"}});
  ada.ask("work", "@builder hunter2");
  const Json orphan = ada.send("work", "@builder two")["runs"][0];
  node.claim(orphan["id"]);
  node.call("runs.report", PlayedNode::report(orphan["id"], 0, {"hunter2"}));
  node.call("agents.register", {{"name", "lint"}, {"provider", "tool"}});
  ada.call("tools.invoke", {{"name", "lint"}, {"threadId", orphan["threadId"]}, {"timeoutMs", 0}});
  ada.call("messages.delete", {{"messageId", orphan["messageId"]}});

  ada.call("channels.delete", {{"channel", "work"}});

  EXPECT_THAT(listed(ada, "runs", "status"), ElementsAre("cancelled", "cancelled", "cancelled"));
  EXPECT_THAT(whole_log(ada), Not(HasSubstr("hunter2")));
  EXPECT_THAT(ada.attempt("channels.delete", {{"channel", "general"}}), FailsWith(Errc::forbidden));
}

TEST_F(Messages, WithAKeyAreStoredOnceForEachSenderAcrossRestarts) {
  const Json first = ada.call("messages.send", keyed("once", "k"));
  hub.kill();
  hub.start();
  EXPECT_EQ(hub.sign_in("ada").call("messages.send", keyed("once", "k")), first);
  EXPECT_THAT(ada.attempt("messages.send", keyed("other", "k")), FailsWith(Errc::conflict));
  EXPECT_THAT(ben.attempt("messages.send", keyed(" ", "k")), FailsWith(Errc::invalid_request));
  ben.call("messages.send", keyed("his own", "k"));
  EXPECT_THAT(ada.texts("general"), ElementsAre("once", "his own"));
}

TEST(IdempotencyKey, CanBeUsedAgainOnceItHasExpired) {
  const Team team({"--key-retention", "1ms"});
  team.ada.call("messages.send", keyed("old", "k"));
  await("it expires",
        [&] { return team.ada.attempt("messages.send", keyed("new", "k")).has_value(); });
  EXPECT_THAT(team.ada.texts("general"), ElementsAre("old", "new"));
}

TEST_F(Messages, ReachAnInboxDirectOnesFirstUntilAcknowledged) {
  const auto unread = [&] { return column(ben.call("inbox.list")["messages"], "text"); };
  ada.send("general", "talk");
  ada.send("general", "for @ben");
  ada.send("@ben", "dm");
  ada.send("@cy", "about @ben");
  ben.send("general", "own, @ben");
  EXPECT_THAT(unread(), ElementsAre("for @ben", "dm"));
  ben.call("channels.join", {{"channel", "general"}});
  EXPECT_THAT(unread(), ElementsAre("for @ben", "dm", "talk"));

  const Json page = ben.call("inbox.list", {{"limit", 2}});
  EXPECT_EQ(page["nextCursor"], page["cursor"]);
  ben.call("inbox.ack", {{"cursor", page["cursor"]}});
  EXPECT_THAT(unread(), ElementsAre("talk"));
}

TEST_F(Messages, StayInTheInboxOfTheAgentThatTheyMentionedWhateverItsName) {
  PlayedNode node(ben, "builder");
  const std::string other = node.add("other");
  const auto inbox_of = [&](const std::string& agent) {
    return column(node.call("inbox.list", Json::object(), {{"agentId", agent}})["messages"],
                  "text");
  };
  ada.send("general", "@builder look");

  ben.call("agents.update", {{"agent", "builder"}, {"name", "maker"}});
  ben.call("agents.update", {{"agent", "other"}, {"name", "builder"}});

  EXPECT_THAT(inbox_of(node.agent_id), ElementsAre("@builder look"));
  EXPECT_THAT(inbox_of(other), IsEmpty());
}

TEST_F(Messages, AreFoundWhileIndexingFails) {
  ada.send("general", "Äpfel, indexed");
  await_index(hub);
  ASSERT_THAT(found(ada, "apfel"), ElementsAre("Äpfel, indexed"));
  sql::Database db = open_store(hub);
  db.run(db.dialect() == sql::Dialect::sqlite
             ? "CREATE TRIGGER broken BEFORE UPDATE OF indexed_seq ON workspaces "
               "BEGIN SELECT RAISE(ABORT, 'broken'); END"
             : "ALTER TABLE message_words ADD CHECK (rowid < 0) NOT VALID");

  ada.send("general", "pears");
  ada.send("general", "more ÄPFEL");

  await("indexing has failed",
        [&] { return hub.process().err().find("error store") != std::string::npos; });
  EXPECT_THAT(found(ada, "apf"), ElementsAre("more ÄPFEL", "Äpfel, indexed"));
  const Json page = ada.call("messages.search", {{"query", "apf"}, {"limit", 1}});
  EXPECT_THAT(column(ada.call("messages.search",
                              {{"query", "apf"}, {"cursor", page["nextCursor"]}})["messages"],
                     "text"),
              ElementsAre("Äpfel, indexed"));
  hub.kill();
}

TEST(IdempotencyKey, OfAnOutboxOutlastsTheOthers) {
  const Team team({"--key-retention", "1ms"});
  const Json queued = keyed("queued", new_id("send"));
  const Json first = team.ada.call("messages.send", queued);
  team.ada.call("messages.send", keyed("old", "k"));
  await("a later key expires",
        [&] { return team.ada.attempt("messages.send", keyed("new", "k")).has_value(); });

  EXPECT_EQ(team.ada.call("messages.send", queued), first);
  EXPECT_THAT(team.ada.texts("general"), ElementsAre("queued", "old", "new"));
}

}  // namespace
}  // namespace spoke::testing
