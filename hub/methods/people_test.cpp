#include "shared/api/frames.hpp"
#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

struct People : ::testing::Test, Team {
  Result<Json> accept(const Json& link, const Json& name, const Json& key = nullptr) const {
    return Api{hub.url()}.attempt("invites.accept",
                                  {{"invite", link}, {"name", name}, {"idempotencyKey", key}});
  }
};

TEST_F(People, MayDoWhatTheirRoleAllows) {
  const Api viewer = admit("vi", "viewer");
  const Json message = ben.send("general", "hello")["message"];
  EXPECT_THAT(viewer.texts("general"), ElementsAre("hello"));
  const Json params{
      {"channel", "general"}, {"text", "x"},     {"name", "x"},   {"provider", "x"},
      {"member", "cy"},       {"role", "admin"}, {"holder", "x"}, {"messageId", message["id"]}};
  for (const char* method :
       {"messages.send", "messages.delete", "channels.create", "agents.register"}) {
    EXPECT_THAT(viewer.attempt(method, params), FailsSaying(Errc::forbidden, "role")) << method;
  }
  for (const char* method : {"invites.create", "members.remove", "members.update", "hub.share",
                             "channels.delete", "instructions.set", "messages.delete"}) {
    EXPECT_THAT(cy.attempt(method, params), FailsSaying(Errc::forbidden, "admin")) << method;
  }
}

TEST_F(People, LoseARoleAtOnceWithTheInvitesThatItMade) {
  ada.call("members.update", {{"member", "@BEN"}, {"role", "admin"}});
  WsClient open(ben);
  const Json link = open.call("invites.create", {{"role", "admin"}})["url"];
  ada.call("members.update", {{"member", "ben"}, {"role", "member"}});
  EXPECT_THAT(open.attempt("invites.create"), FailsWith(Errc::forbidden));
  EXPECT_THAT(accept(link, "dee"), FailsWith(Errc::unauthorized));
}

TEST_F(People, AlwaysIncludeAnAdmin) {
  EXPECT_THAT(ada.attempt("members.remove", {{"member", "ada"}}), FailsWith(Errc::conflict));
  EXPECT_THAT(ada.attempt("members.update", {{"member", "ada"}, {"role", "member"}}),
              FailsWith(Errc::conflict));
}

TEST_F(People, SpendAnInviteOnlyByJoining) {
  const Json link = ada.call("invites.create", {{"uses", 2}, {"role", "viewer"}})["url"];
  EXPECT_THAT(accept(link, "BEN"), FailsSaying(Errc::conflict, "ben-2"));
  EXPECT_THAT(accept(link, std::string(33, 'd')), FailsSaying(Errc::invalid_request, "`name`"));
  EXPECT_THAT(accept(link, nullptr), FailsSaying(Errc::invalid_request, "`name`"));
  EXPECT_EQ(must(accept(link, std::string(32, 'd')))["member"]["role"], "viewer");
  EXPECT_TRUE(accept(link, "eve"));
  EXPECT_THAT(accept(link, "fay"), FailsSaying(Errc::unauthorized, "already been used"));
}

TEST_F(People, CannotJoinByAnInviteThatHasExpired) {
  const Json link = ada.call("invites.create", {{"expiresInSeconds", 1}})["url"];
  await("the invite expires", [&] { return accept(link, "ben").error().code != Errc::conflict; });
  EXPECT_THAT(accept(link, "dee"), FailsSaying(Errc::unauthorized, "expired"));
}

TEST_F(People, SignInAgainAsThemselves) {
  const Json link = ben.call("invites.create", {{"self", true}})["url"];
  const Json member = must(accept(link, "ada"))["member"];
  EXPECT_EQ(member["name"], "ben");
  EXPECT_EQ(member["role"], "member");
  EXPECT_THAT(ben.attempt("invites.create", {{"self", true}, {"role", "admin"}}),
              FailsWith(Errc::invalid_request));
}

TEST_F(People, RetryAJoinWithTheirOwnKey) {
  const Json link = ada.call("invites.create")["url"];
  const Json lost = must(accept(link, "dee", "0123456789abcdef"));
  const Json again = must(accept(link, "dee", "0123456789abcdef"));
  EXPECT_EQ(again["member"], lost["member"]);
  EXPECT_TRUE((Api{hub.url(), again["token"]}.attempt("hub.status")));
  EXPECT_THAT((Api{hub.url(), lost["token"]}.attempt("hub.status")), FailsWith(Errc::unauthorized));
  EXPECT_THAT(accept(link, "dee", "fedcba9876543210"), FailsWith(Errc::unauthorized));
  EXPECT_THAT(accept(link, "dee", "short"), FailsWith(Errc::invalid_request));
}

TEST_F(People, WhoAreRemovedLoseEverythingButTheirHistory) {
  PlayedNode node(ben, "builder");
  PlayedNode other(cy, "reviewer");
  const Api browser = hub.sign_in("ben");
  WsClient tab(browser);
  const Json spare = ben.call("invites.create", {{"self", true}})["url"];
  const std::string asked_of_him = ada.ask("general", "@builder one");
  const std::string asked_by_him = ben.ask("general", "@reviewer two");

  ada.call("members.remove", {{"member", "ben"}});

  EXPECT_EQ(node.await_close().code, kCloseRevoked);
  EXPECT_EQ(tab.await_close().code, kCloseRevoked);
  EXPECT_THAT(ben.attempt("hub.status"), FailsWith(Errc::unauthorized));
  EXPECT_THAT(browser.attempt("hub.status"), FailsWith(Errc::unauthorized));
  EXPECT_THAT(accept(spare, nullptr), FailsWith(Errc::unauthorized));
  EXPECT_THAT(listed(ada, "agents", "status", {{"includeArchived", true}}),
              ::testing::UnorderedElementsAre("archived", "ready"));
  EXPECT_THAT(listed(ada, "agents", "name"), ElementsAre("reviewer"));
  EXPECT_EQ(ada.run(asked_of_him)["error"]["code"], "agent_gone");
  EXPECT_EQ(ada.run(asked_by_him)["status"], "cancelled");
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder one", "@reviewer two"));
}

TEST_F(People, WhoTakeAFreedHandleGetNoneOfItsMail) {
  ada.send("@ben", "private");
  ada.call("members.remove", {{"member", "ben"}});
  const Api newcomer = admit("ben");
  EXPECT_THAT(newcomer.texts("@ada"), IsEmpty());
  EXPECT_THAT(whole_log(newcomer), Not(HasSubstr("private")));
}

TEST_F(People, RevokeOneMachineAndKeepTheRest) {
  PlayedNode node(ben, "builder");
  const Api browser = hub.sign_in("ben");
  const Json params{{"nodeId", listed(ada, "agents", "nodeId").at(0)}};
  EXPECT_THAT(cy.attempt("nodes.revoke", params), FailsWith(Errc::forbidden));
  browser.call("nodes.revoke", params);
  EXPECT_EQ(node.await_close().code, kCloseRevoked);
  EXPECT_THAT(ben.attempt("hub.status"), FailsWith(Errc::unauthorized));
  EXPECT_THAT(listed(browser, "agents", "name"), IsEmpty());
}

TEST_F(People, SeeNothingOfOthersDmsOrOtherWorkspaces) {
  PlayedNode node(ben, "builder");
  const Json sent = cy.send("@builder", "secret question");
  const Json& message = sent["message"];
  const std::string run = sent["runs"][0]["id"];
  const Json approval = node.call("approvals.request", {{"runId", run}, {"key", "k"}})["approval"];
  const Api stranger = hub.join("ben", "admin", "other");
  stranger.send("general", "secret of another workspace");
  EXPECT_THAT(ben.texts(message["channelId"]), ElementsAre("secret question"));

  const Json params{{"channel", message["channelId"]},
                    {"threadId", message["threadId"]},
                    {"messageId", message["id"]},
                    {"runId", run},
                    {"approvalId", approval["id"]},
                    {"decision", "allow"},
                    {"text", "x"}};
  for (const Api& outsider : {ada, stranger}) {
    for (const char* method :
         {"channels.get", "channels.delete", "messages.list", "messages.send", "messages.delete",
          "threads.list", "threads.get", "threads.cancel", "runs.get", "runs.wait", "runs.events",
          "runs.cancel", "approvals.resolve"}) {
      EXPECT_THAT(outsider.attempt(method, params), FailsWith(Errc::not_found)) << method;
    }
    EXPECT_THAT(listed(outsider, "channels", "name"), ElementsAre("general"));
    EXPECT_THAT(listed(outsider, "runs", "id"), IsEmpty());
    EXPECT_THAT(listed(outsider, "runs", "id", {{"threadId", message["threadId"]}}), IsEmpty());
    EXPECT_THAT(listed(outsider, "approvals", "id"), IsEmpty());
    EXPECT_THAT(found(outsider, "question"), IsEmpty());
    EXPECT_THAT(whole_log(outsider), Not(HasSubstr(message["channelId"].get<std::string>())));
  }
  EXPECT_THAT(found(ada, "secret"), IsEmpty());
  EXPECT_THAT(ada.attempt("messages.list", {{"channel", "builder+cy"}}),
              FailsWith(Errc::not_found));
  EXPECT_THAT(stranger.attempt("hub.share", {{"holder", "h"}}), FailsWith(Errc::forbidden));

  WsClient reader(ada);
  reader.call("events.subscribe", {{"after", 0}});
  cy.send("general", "first public");
  EXPECT_EQ(reader.next_event("message.created")["payload"]["message"]["text"], "first public");
  cy.send("@ben", "secret, live");
  stranger.send("general", "secret, live");
  cy.send("general", "second public");
  EXPECT_EQ(reader.next_event()["payload"]["message"]["text"], "second public");
}

TEST_F(People, CannotDivertADmByNamingAChannelAfterIt) {
  const Json dm = ada.send("@ben", "one")["message"]["channelId"];
  EXPECT_THAT(cy.attempt("channels.create", {{"name", dm}}), FailsWith(Errc::invalid_request));
  EXPECT_EQ(ben.send(dm, "two")["message"]["channelId"], dm);
}

TEST_F(People, CannotRegisterOrSpeakAsAnothersAgent) {
  PlayedNode first(ben, "reviewer");
  PlayedNode second(ada, "builder");
  EXPECT_THAT(second.attempt("agents.register", {{"name", "Reviewer"}, {"provider", "command"}}),
              FailsSaying(Errc::conflict, "reviewer-2"));
  const std::string run = cy.ask("general", "@Reviewer look");
  EXPECT_EQ(first.next_event("run.queued")["runId"], run);
  EXPECT_THAT(second.attempt("runs.claim", {{"runId", run}, {"claim", "c"}}),
              FailsWith(Errc::not_found));
  first.claim(run);
  for (const Json& as : {Json{{"runId", run}}, Json{{"agentId", first.agent_id}}}) {
    EXPECT_THAT(second.attempt("hub.status", Json::object(), as), FailsWith(Errc::forbidden));
    EXPECT_EQ(first.call("hub.status", Json::object(), as)["caller"]["name"], "reviewer");
  }
  const std::string own = cy.ask("general", "@builder look");
  EXPECT_EQ(second.next_event("run.queued")["runId"], own);
}

TEST_F(People, HaveOneConnectionForEachNode) {
  PlayedNode older(ben, "builder");
  {
    const PlayedNode newer(ben, "builder");
    EXPECT_EQ(newer.agent_id, older.agent_id);
    EXPECT_EQ(older.await_close().code, kCloseReplaced);
    EXPECT_THAT(listed(ada, "agents", "status"), ElementsAre("ready"));
  }
  await("it is offline", [&] { return listed(ada, "agents", "status").at(0) == "offline"; });
}

}  // namespace
}  // namespace spoke::testing
