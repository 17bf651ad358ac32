#include "hub/methods/table.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

struct Transport : ::testing::Test, Team {
  Result<Json> post(const std::string& body, const std::string& method = "messages.send") const {
    const auto response = must(net::fetch({.url = hub.url() + "/api/" + method,
                                           .headers = {{"authorization", "Bearer " + ada.token}},
                                           .body = body,
                                           .timeout = kPatience}));
    auto result = http_result(response.status, response.body);
    if (!result) {
      EXPECT_EQ(response.status, http_status(result.error().code));
    }
    return result;
  }

  std::string cookie_for_ben(const net::Headers& headers = {}) const {
    const Json params{{"invite", ben.call("invites.create", {{"self", true}})["url"]},
                      {"node", nullptr}};
    return must(net::fetch({.url = hub.url() + "/api/invites.accept",
                            .headers = headers,
                            .body = dump_json(params),
                            .timeout = kPatience}))
        .headers["set-cookie"];
  }
};

std::string frame(const std::string& params) {
  return R"({"type":"req","id":1,"method":"messages.send","params":)" + params + "}";
}

// The params are the first level.
std::string nested(std::size_t depth) {
  return R"({"channel":"general","text":"deep","x":)" + std::string(depth - 1, '[') +
         std::string(depth - 1, ']') + "}";
}

std::string padded(std::string json, std::int64_t size) {
  json.resize(static_cast<std::size_t>(size), ' ');
  return json;
}

TEST_F(Transport, GrantsNothingToAnAddress) {
  Words calls{"/api/no.such", "/tools/invoke", "/api/artifacts", "/agent/threads/new/messages"};
  Words open;
  for (const hub::Method& method : hub::all_methods()) {
    if (method.rules.open) open.emplace_back(method.name);
    if (!method.rules.open) calls.push_back("/api/" + std::string(method.name));
  }
  EXPECT_THAT(open, ElementsAre("hub.identify", "invites.accept", "invites.preview"));
  const Words pages{"/ws",
                    "/metrics",
                    "/nowhere",
                    "/api/runs/x/events",
                    "/api/artifacts/x/content",
                    "/api/channels/general/messages/sessions",
                    "/ws?token=" + ada.token};
  const net::Headers forwarded{{"x-forwarded-for", "127.0.0.1"},
                               {"x-forwarded-proto", "https"},
                               {"cf-connecting-ip", "127.0.0.1"},
                               {"forwarded", "for=127.0.0.1"}};
  const net::Pins pins{must(parse_invite(hub.invite())).fingerprint};
  for (const std::string& base : {hub.url(), hub.tls_url()}) {
    for (const net::Headers& headers : {net::Headers(), forwarded}) {
      const auto status = [&](const std::string& path, std::optional<std::string> body = {}) {
        return must(net::fetch({base + path, headers, std::move(body), pins, kPatience})).status;
      };
      for (const auto& path : calls) EXPECT_EQ(status(path, "{}"), 401) << base << path;
      for (const auto& path : pages) EXPECT_EQ(status(path), 401) << base << path;
      for (const char* path : {"/", "/join", "/healthz", "/readyz"}) EXPECT_EQ(status(path), 200);
    }
  }
  EXPECT_EQ(must(net::fetch({hub.url() + "/ws"})).headers["www-authenticate"],
            R"(Bearer realm="spoke")");
  EXPECT_THAT(WsClient::connect(hub.url() + "/ws", forwarded), FailsWith(Errc::unauthorized));
}

TEST_F(Transport, TakesACookieOnlyFromTheHubsOwnPage) {
  EXPECT_THAT(cookie_for_ben(), Not(HasSubstr("Secure")));
  const std::string set = cookie_for_ben({{"x-forwarded-proto", "https"}});
  EXPECT_THAT(set, HasSubstr("HttpOnly; SameSite=Strict; Secure"));
  const auto upgrade = [&](const std::string& origin) {
    return WsClient::connect(hub.url() + "/ws", {{"cookie", set.substr(0, set.find(';'))},
                                                 {"host", "ours.trycloudflare.com"},
                                                 {"origin", origin}});
  };
  EXPECT_EQ(must(upgrade("https://ours.trycloudflare.com"))->call("hub.status")["caller"]["name"],
            "ben");
  for (const char* origin :
       {"https://theirs.trycloudflare.com", "null", "https://ours.trycloudflare.com:8443"}) {
    EXPECT_THAT(upgrade(origin), FailsWith(Errc::forbidden)) << origin;
    EXPECT_EQ(cookie_for_ben({{"origin", origin}}), "") << origin;
  }
  ada.call("members.remove", {{"member", "ben"}});
  EXPECT_THAT(upgrade("https://ours.trycloudflare.com"), FailsWith(Errc::unauthorized));
}

TEST_F(Transport, LocksNobodyOutForAVisitorsBadTokens) {
  for (int i = 0; i < 200; ++i) {
    const Api visitor{hub.url(), "spk_" + std::to_string(i)};
    ASSERT_THAT(visitor.attempt("messages.send"), FailsWith(Errc::unauthorized));
  }
  admit("dee").send("general", "joined");
  EXPECT_THAT(ada.texts("general"), ElementsAre("joined"));
}

TEST_F(Transport, NamesWhatIsWrongWithBadInputAndStoresNothing) {
  const Json before = ada.call("hub.status")["seq"];
  WsClient client(ada);
  const std::map<std::string, std::string> bad_params{
      {"[]", "JSON object"},
      {R"({"channel":"general"})", "`text` is required"},
      {R"({"channel":7,"text":"x"})", "`channel` must be a string"},
      {R"({"channel":"general","text":["x"]})", "`text` must be a string"},
      {R"({"channel":"general","text":"a\u0000b"})", "`text`"},
      {R"({"channel":"general","text":"x","thread_id":"t"})", "`threadId`"},
      {R"({"channel":"general","text":"x","idempotencyKey":1})", "`idempotencyKey`"}};
  for (const auto& [params, words] : bad_params) {
    EXPECT_THAT(post(params), FailsSaying(Errc::invalid_request, words));
    client.send_text(frame(params));
    EXPECT_THAT(client.reply(1), FailsSaying(Errc::invalid_request, words));
  }
  const std::map<std::string, std::string> bad_json{
      {R"({"channel":"general","text":)", "malformed JSON"},
      {R"({"channel":"general","text":"\ud800"})", "malformed JSON"},
      {R"({"channel":"general","text":"x","n":1e999})", "out of range"},
      {nested(65), "limit of 64"},
      {nested(100'000), "limit of 64"}};
  for (const auto& [params, words] : bad_json) {
    EXPECT_THAT(post(params), FailsSaying(Errc::invalid_request, words));
    client.send_text(frame(params));
    EXPECT_THAT(client.reply(nullptr), FailsSaying(Errc::invalid_request, words));
  }
  const std::string not_utf8 = "{\"channel\":\"general\",\"text\":\"\xFF\"}";
  EXPECT_THAT(post(not_utf8), FailsSaying(Errc::invalid_request, "UTF-8"));
  client.send_text(frame(not_utf8));
  EXPECT_EQ(client.await_close().code, 1007);
  EXPECT_EQ(ada.call("hub.status")["seq"], before);
}

TEST_F(Transport, AnswersAFrameThatIsNoRequestAndGoesOn) {
  WsClient client(ada);
  for (const char* text : {"", "7", "[[]]", "{}", R"({"type":"req","id":{}})"}) {
    client.send_text(text);
    EXPECT_THAT(client.reply(nullptr), FailsWith(Errc::invalid_request)) << text;
  }
  client.send_text(R"([{"type":"res","id":"a"},{"type":"req","id":"b","method":7}])");
  EXPECT_THAT(client.reply("a"), FailsSaying(Errc::invalid_request, "`type`"));
  EXPECT_THAT(client.reply("b"), FailsSaying(Errc::invalid_request, "`method`"));
  EXPECT_THAT(client.attempt("no.such"), FailsSaying(Errc::not_found, "no.such"));
  EXPECT_THAT(ada.attempt("events.subscribe"), FailsSaying(Errc::invalid_request, "WebSocket"));
}

TEST_F(Transport, HasNoMethodThatOddParamsBreak) {
  WsClient client(ada);
  for (const Json& value : {Json(""), Json("@"), Json("+"), Json(-1), Json(Json::array())}) {
    Json params;
    for (const char* name : {"agent", "approvalId", "channel", "invite", "member", "messageId",
                             "name", "nodeId", "query", "runId", "text", "threadId", "after"}) {
      params[name] = value;
    }
    for (const hub::Method& method : hub::all_methods()) {
      EXPECT_THAT(client.attempt(std::string(method.name), params),
                  Not(FailsWith(Errc::unavailable)))
          << method.name;
    }
  }
}

TEST_F(Transport, TakesTheDeepestFrameInAnArrayAndClosesAfterOneThatIsTooLarge) {
  WsClient client(ada);
  client.send_text("[" + frame(nested(64)) + "]");
  EXPECT_TRUE(client.reply(1));

  client.send_text(padded(frame(nested(2)), 4 * kMiB + 1));
  EXPECT_EQ(client.await_close().code, net::kCloseTooLarge);
  EXPECT_THAT(ada.texts("general"), ElementsAre("deep"));
}

TEST_F(Transport, TakesOnlyASmallBodyWithoutACredential) {
  EXPECT_TRUE(post(padded(R"({"nonce":"n"})", 16 * kKiB), "hub.identify"));
  EXPECT_THAT(post(padded("{}", 16 * kKiB + 1), "invites.accept"),
              FailsSaying(Errc::too_large, "16 KiB"));
}

TEST(RateLimit, RefusesOneCredentialsWritesAndNothingElse) {
  const Team team({"--rate-limit", "1", "--rate-burst", "3"});
  WsClient client(team.ben);
  send_numbers(client, 0, 100);
  Words accepted;
  for (int i = 0; i < 100; ++i) {
    const auto reply = client.reply(i);
    if (reply) accepted.push_back(std::to_string(i));
    if (reply) continue;
    EXPECT_GE(i, 3);
    EXPECT_THAT(reply, FailsSaying(Errc::rate_limited, "1 writes a second"));
    EXPECT_GT(reply.error().retry_after_ms, 0);
  }
  EXPECT_LT(accepted.size(), 100U);
  EXPECT_EQ(team.ben.texts("general"), accepted);
  EXPECT_TRUE(client.attempt("nodes.attach"));
  team.cy.send("general", "another");
  await("it may write again", [&] {
    return client.attempt("messages.send", {{"channel", "general"}, {"text", "x"}}).has_value();
  });
}

}  // namespace
}  // namespace spoke::testing
