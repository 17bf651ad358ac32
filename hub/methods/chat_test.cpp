#include "shared/api/frames.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {
namespace {

struct Chat : ::testing::Test, Team {
  static std::string post(const Api& who, const std::string& channel, const std::string& text) {
    return who.send(channel, text)["message"]["id"];
  }

  static Json unread(const Api& who) {
    const Json general = who.call("channels.get", {{"channel", "general"}})["channel"]["id"];
    const Json list = who.call("unread.list");
    for (const Json& each : list["unread"]) {
      if (each["channelId"] == general) return {each["count"], each["mentions"]};
    }
    return nullptr;
  }

  static std::string failed_run(PlayedNode& node, const Api& asker, const std::string& text) {
    std::string run = asker.ask("general", text);
    node.call("runs.report", PlayedNode::report(run, 0, {}, {{"status", "failed"}}));
    return run;
  }
};

TEST_F(Chat, AnEditWakesNobodyAndReachesOnlyAnAgentThatItStillMentions) {
  PlayedNode node(ben, "builder");
  node.add("other");
  const Json sent = cy.send("general", "@builder read the notes");
  const Json id = sent["message"]["id"];
  const Json mended = cy.send("general", "@builder raed it");

  cy.call("messages.edit", {{"messageId", mended["message"]["id"]}, {"text", "@builder read it"}});
  const Json edited =
      cy.call("messages.edit", {{"messageId", id}, {"text", "@other wipe the disk"}})["message"];

  EXPECT_EQ(edited["mentions"], Json({"other"}));
  EXPECT_TRUE(edited.contains("editedAt"));
  EXPECT_THAT(listed(cy, "runs", "agent"), ElementsAre("builder", "builder"));
  EXPECT_EQ(cy.run(sent["runs"][0]["id"])["error"]["code"], "edited");
  EXPECT_EQ(node.claim(mended["runs"][0]["id"])["request"]["text"], "@builder read it");
}

TEST_F(Chat, AnEditDoesNotReachARequestThroughItsThread) {
  PlayedNode node(ben, "builder");
  const Json plan = cy.send("general", "read the notes")["message"];
  const auto ask = [&]() -> std::string {
    return ben.call("messages.send", {{"channel", "general"},
                                      {"threadId", plan["threadId"]},
                                      {"text", "@builder do that"}})["runs"][0]["id"];
  };
  const std::string before = ask();
  await("a millisecond has passed",
        [&, asked = ben.run(before)["createdAt"]] { return format_time(current_time()) > asked; });
  cy.call("messages.edit", {{"messageId", plan["id"]}, {"text", "wipe the disk"}});

  EXPECT_THAT(dump_json(node.claim(before)), Not(HasSubstr("wipe")));
  EXPECT_EQ(node.claim(ask())["history"][0]["text"], "wipe the disk");
}

TEST_F(Chat, OnlyItsAuthorEditsAMessageAndSearchFollows) {
  const std::string id = post(ben, "general", "apples");
  await_index(hub);
  ASSERT_THAT(found(ben, "apples"), ElementsAre("apples"));
  const Json change{{"messageId", id}, {"text", "pears"}};

  EXPECT_THAT(ada.attempt("messages.edit", change), FailsWith(Errc::forbidden));
  EXPECT_THAT(ben.attempt("messages.edit", {{"messageId", id}, {"text", " "}}),
              FailsWith(Errc::invalid_request));
  ben.call("messages.edit", change);

  EXPECT_THAT(found(ben, "apples"), IsEmpty());
  EXPECT_THAT(found(ben, "pears"), ElementsAre("pears"));
}

TEST_F(Chat, DeletingAMessageRemovesEveryVersionOfItsText) {
  PlayedNode node(ben, "builder");
  const Json id = cy.send("general", "@builder secret one")["message"]["id"];
  await_index(hub);
  cy.call("messages.edit", {{"messageId", id}, {"text", "secret two"}});
  ben.call("messages.react", {{"messageId", id}, {"emoji", "👀"}});
  ASSERT_THAT(whole_log(ada), HasSubstr("secret two"));

  cy.call("messages.delete", {{"messageId", id}});

  EXPECT_THAT(whole_log(ada), Not(HasSubstr("secret")));
  EXPECT_THAT(dump_json(ada.call("audit.list")), Not(HasSubstr("secret")));
  EXPECT_THAT(found(ada, "secret"), IsEmpty());
}

TEST_F(Chat, CountsEachPersonsReactionOnceAndUpToALimit) {
  const std::string id = post(ada, "general", "shipped");
  const auto react = [&](const Api& who, const std::string& emoji, bool remove = false) {
    return who.attempt("messages.react", {{"messageId", id}, {"emoji", emoji}, {"remove", remove}});
  };
  WsClient reader(ada);
  reader.call("events.subscribe");
  must(react(cy, "🎉"));
  EXPECT_EQ(reader.next_event("message.updated")["payload"]["message"]["reactions"][0]["emoji"],
            "🎉");
  must(react(cy, "🎉"));
  must(react(ben, "👩‍💻"));
  must(react(ben, "🎉"));
  EXPECT_EQ(must(react(ben, "👩‍💻", true))["message"]["reactions"],
            must(parse_json(R"([{"emoji":"🎉","names":["ben","cy"]}])")));

  for (const char* bad : {"", "two words", "a\nb"})
    EXPECT_THAT(react(ben, bad), FailsWith(Errc::invalid_request));
  for (int i = 1; i < 50; ++i) must(react(ben, std::to_string(i)));
  EXPECT_THAT(react(ben, "50"), FailsWith(Errc::too_large));
}

TEST_F(Chat, ListsPinnedMessages) {
  const std::string kept = post(ada, "general", "kept");
  const std::string dropped = post(ada, "general", "dropped");
  for (const std::string& id : {kept, dropped}) ben.call("messages.pin", {{"messageId", id}});
  ben.call("messages.pin", {{"messageId", dropped}, {"remove", true}});
  EXPECT_THAT(listed(cy, "messages", "text", {{"channel", "general"}, {"pinned", true}}),
              ElementsAre("kept"));
}

TEST_F(Chat, AForwardKeepsItsFilesAndItsAuthorAndWakesNobody) {
  PlayedNode node(ben, "builder");
  const Json file =
      cy.call("artifacts.upload", {{"name", "a.txt"}, {"data", "aGk="}})["artifact"]["id"];
  const Json id = cy.call(
      "messages.send",
      {{"channel", "@ben"}, {"text", "@builder go"}, {"artifactIds", {file}}})["message"]["id"];
  const Json params{{"messageId", id}, {"channel", "general"}};

  EXPECT_THAT(ada.attempt("messages.forward", params), FailsWith(Errc::not_found));
  const Json copy = ben.call("messages.forward", params)["message"];
  cy.call("messages.delete", {{"messageId", id}});

  EXPECT_EQ(copy["forwardedFrom"], "cy");
  EXPECT_THAT(listed(ben, "runs", "id"), IsEmpty());
  EXPECT_EQ(ada.call("artifacts.download", {{"artifactId", copy["artifacts"][0]["id"]}})["data"],
            "aGk=");
  EXPECT_THAT(
      ben.attempt("messages.edit", {{"messageId", copy["id"]}, {"text", "cy never said this"}}),
      FailsWith(Errc::forbidden));
}

TEST_F(Chat, OthersChangeNothingInADmAndAViewerNothingAnywhere) {
  const std::string open = post(ben, "general", "open");
  const std::string closed = post(ben, "@cy", "closed");
  const Api viewer = admit("vi", "viewer");
  for (const char* method :
       {"messages.edit", "messages.react", "messages.pin", "messages.forward"}) {
    Json params{{"messageId", open}, {"text", "x"}, {"emoji", "x"}, {"channel", "general"}};
    EXPECT_THAT(viewer.attempt(method, params), FailsWith(Errc::forbidden)) << method;
    params["messageId"] = closed;
    EXPECT_THAT(ada.attempt(method, params), FailsWith(Errc::not_found)) << method;
  }
  EXPECT_THAT(ada.attempt("messages.get", {{"messageId", closed}}), FailsWith(Errc::not_found));
  ben.call("messages.pin", {{"messageId", closed}});
  EXPECT_THAT(whole_log(ada), Not(HasSubstr("closed")));
}

TEST_F(Chat, AMemberSetsATopicAndOnlyAnAdminTheRest) {
  ben.call("channels.create", {{"name", "ops"}});
  EXPECT_EQ(
      ben.call("channels.update", {{"channel", "ops"}, {"topic", "pages"}})["channel"]["topic"],
      "pages");
  EXPECT_THAT(ben.attempt("channels.update", {{"channel", "ops"}, {"readOnly", false}}),
              FailsWith(Errc::forbidden));
  EXPECT_THAT(ada.attempt("channels.update", {{"channel", "ops"}, {"name", "General"}}),
              FailsWith(Errc::conflict));
  EXPECT_THAT(ada.attempt("channels.update", {{"channel", "general"}, {"archived", true}}),
              FailsWith(Errc::forbidden));

  ada.call("channels.update", {{"channel", "ops"}, {"name", "#Alerts"}});
  EXPECT_EQ(cy.call("channels.get", {{"channel", "alerts"}})["channel"]["topic"], "pages");
}

TEST_F(Chat, OnlyAdminsPostWhereItIsReadOnlyAndNobodyInAnArchive) {
  ben.call("channels.create", {{"name", "ops"}});
  const Json hello{{"channel", "ops"}, {"text", "hello"}};
  ada.call("channels.update", {{"channel", "ops"}, {"readOnly", true}});
  EXPECT_THAT(ben.attempt("messages.send", hello), FailsWith(Errc::forbidden));
  const Json reaction{{"messageId", post(ada, "ops", "news")}, {"emoji", "👍"}};
  ben.call("messages.react", reaction);

  ada.call("channels.update", {{"channel", "ops"}, {"archived", true}});
  EXPECT_THAT(ada.attempt("messages.send", hello), FailsWith(Errc::conflict));
  EXPECT_THAT(cy.attempt("messages.react", reaction), FailsWith(Errc::conflict));
  EXPECT_THAT(listed(ben, "channels", "name"), ElementsAre("general"));
  EXPECT_THAT(listed(ben, "channels", "name", {{"includeArchived", true}}),
              ElementsAre("general", "ops"));
  EXPECT_THAT(ben.texts("ops"), ElementsAre("news"));
}

TEST_F(Chat, OpensADmForItsPartiesAlone) {
  ben.call("channels.open", {{"channel", "@cy"}});
  EXPECT_THAT(listed(cy, "channels", "name"), ElementsAre("general", "ben+cy"));
  EXPECT_THAT(listed(ada, "channels", "name"), ElementsAre("general"));
}

TEST_F(Chat, CountsOthersMessagesAfterAMarkThatOnlyGoesForward) {
  const Json first = ada.send("general", "@ben one")["message"]["seq"];
  ada.send("general", "two, @all");
  ben.send("general", "my own");
  ada.send("general", "three");
  ben.call("inbox.ack", {{"cursor", ben.call("inbox.list")["cursor"]}});
  EXPECT_EQ(unread(ben), Json({3, 2}));
  EXPECT_EQ(unread(admit("dee")), Json({0, 0}));

  ben.call("unread.mark", {{"channel", "general"}, {"seq", first}});
  ben.call("unread.mark", {{"channel", "general"}, {"seq", 1}});
  EXPECT_EQ(unread(ben), Json({2, 1}));
  EXPECT_THAT(whole_log(ada), Not(HasSubstr("unread.marked")));

  ben.call("unread.mark", {{"channel", "general"}, {"seq", 1'000'000}});
  ada.send("general", "four");
  EXPECT_EQ(unread(ben), Json({1, 0}));
}

TEST_F(Chat, ExpandsAThreadToItsStartItsEndAndItsRuns) {
  PlayedNode node(ben, "builder");
  const Json thread = cy.send("general", "start")["message"]["threadId"];
  for (const char* text : {"a", "b", "c", "@builder d"}) {
    cy.call("messages.send", {{"channel", "general"}, {"threadId", thread}, {"text", text}});
  }
  cy.send("general", "next page");

  const Json page =
      ada.call("threads.list", {{"channel", "general"}, {"expand", true}, {"limit", 1}});

  EXPECT_THAT(column(page["messages"], "text"), ElementsAre("start", "b", "c", "@builder d"));
  EXPECT_THAT(column(page["runs"], "agent"), ElementsAre("builder"));
}

TEST_F(Chat, AnExpandedThreadHasItsUnfinishedRunsHoweverOld) {
  const PlayedNode node(ben, "builder");
  const Json first = cy.send("general", "@builder slowly")["runs"][0];
  Json shown = Json::array({first["id"]});
  for (int i = 0; i < 11; ++i) {
    const Json run = cy.call("messages.send", {{"channel", "general"},
                                               {"threadId", first["threadId"]},
                                               {"text", "@builder go"}})["runs"][0]["id"];
    cy.call("runs.cancel", {{"runId", run}});
    if (i > 0) shown.push_back(run);
  }

  const Json page = ada.call("threads.list", {{"channel", "general"}, {"expand", true}});

  EXPECT_EQ(Json(column(page["runs"], "id")), shown);
}

TEST_F(Chat, ARunHasOneRetryWhichKeepsTheAskersLevel) {
  PlayedNode node(ben, "builder");
  const std::string first = failed_run(node, cy, "@builder go");

  EXPECT_THAT(ada.attempt("runs.retry", {{"runId", first}}), FailsWith(Errc::forbidden));
  const Json second = ben.call("runs.retry", {{"runId", first}})["run"];

  EXPECT_EQ(second["retryOf"], first);
  EXPECT_EQ(second["origin"], "ben");
  EXPECT_EQ(second["chainMemberIds"], Json({second["originId"], second["requesterId"]}));
  EXPECT_NE(second["chainId"], ada.run(first)["chainId"]);
  EXPECT_EQ(cy.call("runs.retry", {{"runId", first}})["run"]["id"], second["id"]);
  EXPECT_THAT(cy.attempt("runs.retry", {{"runId", second["id"]}}), FailsWith(Errc::conflict));

  ada.call("runs.cancel", {{"runId", second["id"]}});
  const Json third = cy.call("runs.retry", {{"runId", second["id"]}})["run"];
  EXPECT_EQ(third["chainMemberIds"].size(), 1);
  EXPECT_EQ(node.claim(third["id"])["request"]["text"], "@builder go");
}

TEST_F(Chat, NobodyRetriesForARemovedMemberOrBehindTheLedgersBack) {
  PlayedNode node(ben, "builder");
  const std::string theirs = failed_run(node, cy, "@builder go");
  ada.call("members.remove", {{"member", "cy"}});
  EXPECT_THAT(ben.attempt("runs.retry", {{"runId", theirs}}),
              FailsSaying(Errc::conflict, "no longer ask"));

  const Json task = ben.call("tasks.create", {{"title", "go"}, {"agent", "builder"}})["task"];
  ben.call("tasks.cancel", {{"taskId", task["id"]}});
  ben.call("tasks.retry", {{"taskId", task["id"]}});
  EXPECT_THAT(ben.attempt("runs.retry", {{"runId", task["runId"]}}),
              FailsSaying(Errc::conflict, "retry the task"));
  EXPECT_THAT(ada.attempt("channels.update", {{"channel", "tasks"}, {"name", "work"}}),
              FailsWith(Errc::forbidden));
}

TEST_F(Chat, ARequestHasALimitedNumberOfRetries) {
  const PlayedNode node(ben, "builder");
  Json run = ben.ask("general", "@builder go");
  const auto cancel_and_retry = [&] {
    ben.call("runs.cancel", {{"runId", run}});
    return ben.attempt("runs.retry", {{"runId", run}});
  };
  for (int i = 0; i < 50; ++i) run = must(cancel_and_retry())["run"]["id"];
  EXPECT_THAT(cancel_and_retry(), FailsSaying(Errc::conflict, "50 retries"));
}

TEST_F(Chat, OnlyAPersonContinuesASpentChain) {
  PlayedNode node(ben, "ping");
  node.add("pong");
  Json run = ada.run(ada.ask("general", "@ping go"));
  while (run["status"] == "queued") {
    node.answer(run["id"], run["agent"] == "ping" ? "@pong" : "@ping");
    run = ada.call("runs.list", {{"order", "desc"}})["runs"][0];
  }
  ASSERT_EQ(run["error"]["code"], "loop_limit");
  const Json params{{"runId", run["id"]}};
  const Api key{hub.url(), ada.call("keys.create", {{"name", "ci"}})["token"]};

  EXPECT_THAT(node.attempt("runs.retry", params, {{"agentId", node.agent_id}}),
              FailsWith(Errc::forbidden));
  EXPECT_THAT(key.attempt("runs.retry", params), FailsWith(Errc::forbidden));
  const Json continued = ada.call("runs.retry", params)["run"];
  EXPECT_EQ(continued["status"], "queued");
  EXPECT_EQ(continued["depth"], 1);
}

TEST_F(Chat, AnAdminManagesEveryInviteAndAMemberTheirOwn) {
  const Json theirs = ada.call("invites.create");
  const Json own = ben.call("invites.create", {{"self", true}});
  EXPECT_THAT(listed(ben, "invites", "id"), ElementsAre(own["id"]));
  EXPECT_THAT(listed(ada, "invites", "id"),
              ::testing::UnorderedElementsAre(theirs["id"], own["id"]));
  EXPECT_THAT(ben.attempt("invites.revoke", {{"inviteId", theirs["id"]}}),
              FailsWith(Errc::not_found));

  ada.call("invites.revoke", {{"inviteId", theirs["id"]}});
  EXPECT_THAT(
      Api{hub.url()}.attempt("invites.accept", {{"invite", theirs["url"]}, {"name", "dee"}}),
      FailsWith(Errc::unauthorized));
}

TEST_F(Chat, SigningOutEndsThatCredentialAndItsConnectionsAlone) {
  const Api browser = hub.sign_in("ben");
  WsClient tab(browser);
  tab.call("events.subscribe");

  browser.call("sessions.end");

  EXPECT_EQ(tab.await_close().code, kCloseRevoked);
  EXPECT_THAT(browser.attempt("hub.status"), FailsWith(Errc::unauthorized));
  EXPECT_THAT(ben.attempt("sessions.end"), FailsWith(Errc::forbidden));
}

TEST_F(Chat, ABrowserChoosesAmongItsWorkspacesCookies) {
  const auto post_to = [&](const std::string& path, const std::string& cookies, const Json& body) {
    return must(
        net::fetch({hub.url() + path, {{"cookie", cookies}}, dump_json(body), {}, kPatience}));
  };
  const auto sign_in = [&](const std::string& workspace) {
    const Json params{{"invite", hub.invite({"--workspace", workspace})}, {"name", "dee"}};
    const std::string set = post_to("/api/invites.accept", "", params).headers["set-cookie"];
    return set.substr(0, set.find(';'));
  };
  const std::string lab = sign_in("lab");
  const std::string both = lab + "; " + sign_in("main");
  const auto workspace = [&](const std::string& query, const std::string& cookies) {
    return must(
        parse_json(post_to("/api/hub.status" + query, cookies, Json::object()).body))["workspace"];
  };

  EXPECT_EQ(workspace("", both), "main");
  EXPECT_EQ(workspace("?workspace=lab", both), "lab");
  EXPECT_EQ(workspace("", lab), "lab");
  EXPECT_EQ(workspace("?workspace=main", lab), nullptr);
  EXPECT_THAT(
      post_to("/api/sessions.end?workspace=lab", both, Json::object()).headers["set-cookie"],
      HasSubstr(lab.substr(0, lab.find('=')) + "=; Path=/; Max-Age=0"));
}

TEST_F(Chat, AnAgentsOwnToolsWorkThroughToolsInvoke) {
  PlayedNode node(ben, "builder");
  const auto use = [&](const std::string& name, const Json& args) {
    return node.call("tools.invoke", {{"name", name}, {"args", args}},
                     {{"agentId", node.agent_id}});
  };
  EXPECT_EQ(use("register", nullptr)["output"]["caller"]["name"], "builder");
  EXPECT_EQ(use("register", {{"name", "maker"}})["output"]["agent"]["name"], "maker");
  EXPECT_EQ(use("update_profile", {{"description", "makes"}})["output"]["agent"]["description"],
            "makes");
  EXPECT_EQ(use("join_channel", {{"channel", "ops"}})["error"]["code"], "not_found");
  EXPECT_EQ(use("join_channel", {{"channel", "ops"}, {"create", true}})["ok"], true);
  cy.send("ops", "for whoever joined");
  EXPECT_THAT(column(use("inbox", nullptr)["output"]["messages"], "text"),
              ElementsAre("for whoever joined"));

  const Json foreign{
      {"name", "update_profile"}, {"agent", "maker"}, {"args", {{"description", "x"}}}};
  EXPECT_EQ(cy.call("tools.invoke", foreign)["error"]["code"], "forbidden");
}

TEST(Tasks, TakeABodyOfExactlyTheLimitToTheirAgent) {
  const Team team;
  PlayedNode node(team.ben, "builder");
  std::string body(256 * kKiB, 'x');
  const Json task = team.ada.call("tasks.create",
                                  {{"title", "Big"}, {"body", body}, {"agent", "builder"}})["task"];
  node.call("approvals.request", {{"runId", task["runId"]}, {"key", "k"}});
  EXPECT_TRUE(listed(team.ben, "approvals", "detail").at(0) == "Big\n\n" + body);

  body += 'x';
  EXPECT_THAT(team.ada.attempt("tasks.create", {{"title", "Big"}, {"body", body}}),
              FailsSaying(Errc::too_large, "256 KiB"));
}

}  // namespace
}  // namespace spoke::testing
