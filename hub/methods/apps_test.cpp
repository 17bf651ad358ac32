#include "shared/net/fetch.hpp"
#include "shared/testing/test_hub.hpp"
#include "shared/testing/ws_client.hpp"

// What app authors use: API keys, the audit list, Spoke's own tools and the reference.
namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr int kRevoked = 4001;

class Apps : public ::testing::Test {
 public:
  Apps() { ben.call("agents.register", {{"name", "builder"}, {"provider", "command"}}); }

  Api key(const std::string& name, const std::string& role) const {
    return {hub.url(), ada.call("keys.create", {{"name", name}, {"role", role}})["token"]};
  }

  static Json use(const Api& api, const std::string& name, const Json& args) {
    return api.call("tools.invoke", {{"name", name}, {"args", args}});
  }

  TestHub hub{{"--heartbeat", "1h"}};
  Api ada = hub.join("ada", "admin");
  Api ben = hub.join_as_node("ben");
};

TEST_F(Apps, AKeyHasARoleAndANameButIsNoPerson) {
  const Api bot = key("bot", "admin");
  const Json sent = bot.send("general", "@all hello");
  EXPECT_EQ(sent["message"]["author"]["name"], "bot");
  EXPECT_EQ(sent["message"]["author"]["kind"], "key");
  EXPECT_THAT(sent["runs"], IsEmpty());
  EXPECT_THAT(column(ada.call("members.list")["members"], "name"), ElementsAre("ada", "ben"));
  for (const char* method : {"invites.create", "approvals.resolve", "keys.create"}) {
    EXPECT_THAT(bot.attempt(method), FailsSaying(Errc::forbidden, "API key"));
  }
  EXPECT_THAT(key("reader", "viewer").attempt("messages.send"), FailsWith(Errc::forbidden));
  EXPECT_THAT(ben.attempt("keys.create", {{"name", "x"}}), FailsWith(Errc::forbidden));
  EXPECT_THAT(ada.attempt("keys.create", {{"name", "Ben"}}), FailsWith(Errc::conflict));
  EXPECT_THAT(ada.attempt("keys.revoke", {{"key", "ben"}}), FailsWith(Errc::not_found));
  EXPECT_THAT(ada.attempt("members.remove", {{"member", "ada"}}), FailsWith(Errc::conflict));
  EXPECT_THAT(dump_json(ada.call("events.list", {{"after", 0}})), Not(HasSubstr(bot.token)));
}

TEST_F(Apps, RevokingAKeyClosesItsSocketsAndCancelsItsRuns) {
  const Api bot = key("bot", "member");
  WsClient socket(bot);
  socket.call("events.subscribe");
  const std::string run = bot.ask("general", "@builder go");

  ada.call("keys.revoke", {{"key", "bot"}});

  EXPECT_EQ(socket.await_close().code, kRevoked);
  EXPECT_THAT(bot.attempt("hub.status"), FailsWith(Errc::unauthorized));
  EXPECT_EQ(ada.run(run)["status"], "cancelled");
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder go"));
}

TEST_F(Apps, NobodyKeepsALostRoleThroughAKey) {
  key("high", "admin");
  key("low", "member");
  const Api cy = hub.join("cy", "admin");
  cy.call("members.update", {{"member", "ada"}, {"role", "member"}});
  EXPECT_THAT(column(cy.call("keys.list")["keys"], "name"), ElementsAre("low"));
  cy.call("members.remove", {{"member", "ada"}});
  EXPECT_THAT(cy.call("keys.list")["keys"], IsEmpty());
}

TEST_F(Apps, TheAuditShowsWhoAskedAndApprovedButNoTextOfOthersDms) {
  const Api cy = hub.join("cy");
  cy.ask("general", "@builder in the open");
  const std::string run = cy.ask("@builder", "secret plan");
  const Json asked = ben.call("approvals.request", {{"runId", run}, {"key", "start"}});
  ben.call("approvals.resolve", {{"approvalId", asked["approval"]["id"]}, {"decision", "allow"}});
  ben.call("runs.claim", {{"runId", run}, {"claim", "c"}});
  ben.call("approvals.request",
           {{"runId", run}, {"key", "2"}, {"tool", "secret tool"}, {"detail", "cat secret"}});
  ben.call(
      "runs.report",
      {{"runId", run},
       {"offset", 0},
       {"outcome", {{"status", "failed"}, {"error", {{"code", "x"}, {"message", "secret"}}}}}});

  const Json entries = ada.call("audit.list")["entries"];
  EXPECT_THAT(column(entries, "request"), ElementsAre("@builder in the open", nullptr));
  EXPECT_THAT(column(entries, "requester"), ElementsAre("cy", "cy"));
  EXPECT_THAT(column(entries[1]["approvals"], "decidedBy"),
              ::testing::UnorderedElementsAre("ben", nullptr));
  EXPECT_THAT(dump_json(entries), Not(HasSubstr("secret")));
  EXPECT_EQ(ben.call("audit.list")["entries"][1]["request"], "secret plan");
  EXPECT_EQ(hub.join("dee").call("audit.list")["entries"].size(), 1);
}

TEST_F(Apps, AskingAsAToolBothersTheOwnerOnlyWithConfirm) {
  for (const bool confirm : {false, true}) {
    const Json asked = ada.call("tools.invoke", {{"name", "ask"},
                                                 {"args", {{"agent", "builder"}, {"text", "hi"}}},
                                                 {"confirm", confirm},
                                                 {"timeoutMs", 0}});
    ben.call("approvals.request", {{"runId", asked["runId"]}, {"key", "start"}});
    EXPECT_EQ(
        ada.call("tools.wait", {{"runId", asked["runId"]}, {"timeoutMs", 0}})["error"]["code"],
        "requires_approval");
    EXPECT_EQ(ben.call("approvals.list")["approvals"].size(), confirm ? 1 : 0);
  }
}

TEST_F(Apps, ARepeatedReadDoesNotBringBackADeletedMessage) {
  const Json message = ada.send("general", "regret")["message"];
  const Json read{{"name", "read"}, {"args", {{"channel", "general"}}}, {"idempotencyKey", "k"}};
  EXPECT_THAT(dump_json(ada.call("tools.invoke", read)), HasSubstr("regret"));
  ada.call("messages.delete", {{"messageId", message["id"]}});
  EXPECT_THAT(dump_json(ada.call("tools.invoke", read)), Not(HasSubstr("regret")));
}

TEST_F(Apps, ARunHasNeitherTheKeysNorTheLeasesOfItsAgentsOtherRuns) {
  WsClient node(ben);
  const auto start_run = [&] {
    const std::string id = ada.ask("@builder", "go");
    node.call("runs.claim", {{"runId", id}, {"claim", "c"}});
    return Json{{"runId", id}};
  };
  const Json first = start_run();
  const Json second = start_run();
  const Json send{{"channel", "general"}, {"text", "hi"}, {"idempotencyKey", "k"}};
  node.call("messages.send", send, first);
  EXPECT_THAT(node.attempt("messages.send", send, second), FailsWith(Errc::conflict));

  const Json task = ada.call("tasks.create", {{"title", "work"}})["task"]["id"];
  const Json held{{"taskId", task},
                  {"lease", node.call("tasks.claim", Json::object(), first)["lease"]}};
  EXPECT_THAT(node.attempt("tasks.complete", held, second), FailsWith(Errc::conflict));
  EXPECT_EQ(node.call("tasks.complete", held, first)["task"]["status"], "completed");
}

TEST_F(Apps, SpokesOwnToolsWorkAlikeOnEveryTransportUnderTheCallersRole) {
  const Json send{{"tool", "send"},
                  {"args", {{"channel", "general"}, {"text", "a needle"}}},
                  {"idempotencyKey", "k"}};
  const Json first = ben.call("tools.invoke", send);
  EXPECT_EQ(first["ok"], true);
  EXPECT_EQ(WsClient(ben).call("tools.invoke", send), first);
  net::Fetch request{.url = hub.url() + "/tools/invoke", .body = dump_json(send)};
  EXPECT_EQ(must(net::fetch(request)).status, 401);
  request.headers["authorization"] = "Bearer " + ben.token;
  EXPECT_EQ(must(parse_json(must(net::fetch(request)).body)), first);

  const Api reader = key("reader", "viewer");
  EXPECT_THAT(column(use(reader, "search", {{"query", "needle"}})["output"]["messages"], "text"),
              ElementsAre("a needle"));
  EXPECT_EQ(use(reader, "send", send["args"])["error"]["code"], "forbidden");
  EXPECT_EQ(use(reader, "nothing", nullptr)["error"]["code"], "not_found");
  EXPECT_EQ(use(reader, "builder", nullptr)["error"]["code"], "not_found");
  EXPECT_EQ(use(reader, "read", 5)["error"]["code"], "failed");
  EXPECT_EQ(use(reader, "list", nullptr)["output"]["agents"][0]["name"], "builder");
  EXPECT_EQ(use(ben, "task", {{"action", "create"}, {"title", "t"}})["ok"], true);

  EXPECT_THAT(ben.attempt("tools.deny", {{"name", "search"}}), FailsWith(Errc::forbidden));
  ada.call("tools.deny", {{"name", "search"}});
  EXPECT_EQ(use(ada, "Search", {{"query", "needle"}})["error"]["code"], "forbidden");
  ada.call("tools.allow", {{"name", "search"}});
  EXPECT_EQ(use(ada, "search", {{"query", "needle"}})["ok"], true);
}

TEST_F(Apps, AToolThatFailsLeavesNothingBehind) {
  const Json builder = ben.call("agents.get", {{"agent", "builder"}})["agent"]["id"];
  const Json before = ben.call("hub.status")["seq"];
  const Json result = WsClient(ben).call(
      "tools.invoke", {{"name", "ask"}, {"agent", "builder"}, {"args", {{"text", "hello me"}}}},
      {{"agentId", builder}});
  EXPECT_THAT(result["error"]["message"].get<std::string>(), HasSubstr("itself"));
  EXPECT_EQ(ben.call("hub.status")["seq"], before);
}

TEST_F(Apps, TheOpenApiDocumentDescribesWhatTheHubDoes) {
  net::Fetch request{.url = hub.url() + "/api/openapi.json"};
  EXPECT_EQ(must(net::fetch(request)).status, 401);
  request.headers["authorization"] = "Bearer " + ada.token;
  const Json document = must(parse_json(must(net::fetch(request)).body));

  const Json flat = document.flatten();
  for (const auto& [path, value] : flat.get_ref<const Json::object_t&>()) {
    if (!path.ends_with("/$ref")) continue;
    EXPECT_TRUE(document.contains(Json::json_pointer(value.get<std::string>().substr(1)))) << value;
  }
  const Json params = document.at(Json::json_pointer(
      "/paths/~1api~1messages.send/post/requestBody/content/application~1json/schema"));
  EXPECT_THAT(params["required"], ElementsAre("channel", "text"));
  EXPECT_EQ(params["properties"]["threadId"]["type"], "string");

  const Json run = ada.run(ada.ask("general", "@builder go"));
  const Json& schema = document["components"]["schemas"]["Run"];
  for (const Json& field : schema["required"]) EXPECT_TRUE(run.contains(field)) << field;
  for (const auto& [field, value] : run.get_ref<const Json::object_t&>()) {
    EXPECT_TRUE(schema["properties"].contains(field)) << field;
  }
}

}  // namespace
}  // namespace spoke::testing
