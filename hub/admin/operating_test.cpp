#include <csignal>

#include "shared/api/invite_link.hpp"
#include "shared/net/fetch.hpp"
#include "shared/sql/database.hpp"
#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

net::Fetched get(const Api& api, const std::string& path) {
  return must(net::fetch({.url = api.url + path,
                          .headers = {{"authorization", "Bearer " + api.token}},
                          .timeout = kPatience}));
}

using Samples = std::map<std::string, double>;

Samples scrape(const Api& api) {
  Samples samples;
  for (const std::string& line : split(get(api, "/metrics").body, "\n")) {
    if (line.starts_with('#')) continue;
    EXPECT_THAT(line, ::testing::MatchesRegex(R"(spoke_[a-z_]+(\{[a-z]+="[^"]+"\})? [0-9.e-]+)"));
    samples[line.substr(0, line.find(' '))] = std::stod(line.substr(line.find(' ')));
  }
  return samples;
}

TEST(Metrics, AreOnlyForTheAdminsOfMain) {
  const Team team;
  const Json key = team.ada.call("keys.create", {{"name", "scraper"}, {"role", "admin"}});
  EXPECT_EQ(get({team.hub.url()}, "/metrics").status, 401);
  EXPECT_EQ(get(team.ben, "/metrics").status, 403);
  EXPECT_EQ(get(team.hub.join("di", "admin", "side"), "/metrics").status, 403);
  EXPECT_EQ(get(team.ada, "/metrics").status, 200);
  EXPECT_EQ(get({team.hub.url(), key["token"]}, "/metrics").status, 200);
}

TEST(Metrics, CountWhatHappensInAFixedSetOfSeries) {
  const Team team;
  const Samples before = scrape(team.ada);
  PlayedNode node(team.ben, "builder");
  WsClient client(team.cy);
  node.answer(team.ada.ask("general", "@builder go"), "done");
  team.ada.call("runs.cancel", {{"runId", team.ada.ask("general", "@builder again")}});
  EXPECT_FALSE(client.attempt("no.such\"method"));
  EXPECT_FALSE(team.cy.attempt("messages.list", {{"channel", "nowhere"}}));
  EXPECT_FALSE(Api{team.hub.url()}.attempt("hub.status"));

  const Samples after = scrape(team.ada);
  EXPECT_EQ(after.size(), before.size());
  for (const auto& [series, rise] : Samples{{R"(spoke_connections{kind="node"})", 1},
                                            {R"(spoke_connections{kind="client"})", 1},
                                            {R"(spoke_runs_total{outcome="completed"})", 1},
                                            {R"(spoke_runs_total{outcome="cancelled"})", 1},
                                            {R"(spoke_runs_total{outcome="failed"})", 0},
                                            {R"(spoke_refusals_total{reason="not_found"})", 2},
                                            {R"(spoke_refusals_total{reason="unauthorized"})", 1},
                                            {R"(spoke_commit_seconds_bucket{le="+Inf"})", 7},
                                            {"spoke_commit_seconds_count", 7}}) {
    EXPECT_EQ(after.at(series) - before.at(series), rise) << series;
  }
  EXPECT_GT(after.at("spoke_commit_seconds_sum"), before.at("spoke_commit_seconds_sum"));
}

TEST(Metrics, ShowAStalledReaderUntilItCatchesUp) {
  const Team team;
  WsClient reader(team.cy);
  reader.call("events.subscribe");
  int sent = 0;
  await("the reader is behind", [&] {
    team.ben.send("general", std::string(250'000, 'x'));
    ++sent;
    return scrape(team.ada).at("spoke_reader_lag_events") > 0;
  });
  EXPECT_EQ(scrape(team.ada).at("spoke_readers_behind"), 1);

  for (; sent > 0; --sent) reader.next_event("message.created");
  EXPECT_EQ(scrape(team.ada).at("spoke_reader_lag_events"), 0);
}

TEST(JsonLog, IsOneObjectALineWithNoSecretOrText) {
  Team team({"--log-format", "json"});
  const std::string invite = team.hub.invite();
  {
    PlayedNode node(team.ben, "builder");
    node.answer(team.ada.ask("general", "@builder classified request"), "classified answer");
    node.send_text("{classified");
    EXPECT_FALSE(node.attempt("classified"));
    EXPECT_FALSE((Api{team.hub.url(), "spt_classified"}.attempt("hub.status")));
    EXPECT_FALSE(Api{team.hub.url()}.attempt("invites.accept", {{"invite", invite}}));
  }
  sql::Database(Path(team.hub.data()) / "hub.db")
      .run(R"(CREATE TRIGGER broken BEFORE INSERT ON messages
              BEGIN SELECT RAISE(ABORT, 'a "quoted" cause'); END)");
  EXPECT_THAT(team.ada.attempt("messages.send", {{"channel", "general"}, {"text", "classified"}}),
              FailsWith(Errc::unavailable));
  team.hub.process().signal(SIGTERM);
  const std::string log = team.hub.process().wait().err;

  Words lines;
  for (const std::string& line : split(log, "\n")) {
    const Json entry = must(parse_json(line));
    EXPECT_TRUE(parse_time(entry.at("time"))) << line;
    lines.push_back(entry.at("level").get<std::string>() + " " +
                    entry.at("message").get<std::string>());
  }
  EXPECT_THAT(lines, ::testing::Contains(::testing::MatchesRegex("info node_.* connected")));
  EXPECT_THAT(lines, ::testing::Contains(::testing::ContainsRegex("^error .*a \"quoted\" cause")));
  for (const std::string& secret : {std::string("classified"), team.ada.token, team.ben.token,
                                    must(parse_invite(invite)).secret}) {
    EXPECT_THAT(log, Not(HasSubstr(secret)));
  }
}

TEST(JsonLog, IsRefusedIfMisspelt) {
  const Scratch files;
  const Finished finished =
      run({built("spoke-hub"), "serve", "--data", files / "data", "--listen", "127.0.0.1:0",
           "--http-listen", "127.0.0.1:0", "--log-format", "jsn"});
  EXPECT_EQ(finished.code, 2);
  EXPECT_THAT(finished.err, HasSubstr("text or json"));
}

TEST(Draining, FailsReadinessAndSendsNodesAwayWhileCallsAreStillServed) {
  Team team({"--drain-period", "1h"});
  PlayedNode node(team.ben, "builder");
  EXPECT_EQ(get(team.ada, "/readyz").status, 200);

  team.hub.process().signal(SIGTERM);

  EXPECT_EQ(node.await_close().code, 1001);
  EXPECT_EQ(get(team.ada, "/readyz").status, 503);
  EXPECT_EQ(get(team.ada, "/healthz").status, 200);
  EXPECT_THAT(
      WsClient::connect(team.hub.url() + "/ws", {{"authorization", "Bearer " + team.ben.token}}),
      FailsSaying(Errc::unavailable, "stopping"));
  team.ada.send("general", "still served");
  team.hub.kill();
}

// The long drain keeps the hub's deadline for stopping out of it, however slow the store is.
TEST(Draining, AnswersEveryWriteThatItStores) {
  Team team({"--rate-limit", "0", "--drain-period", "1h"});
  WsClient writer(team.ben);
  send_numbers(writer, 0, 3000);
  must(writer.reply(0));

  team.hub.process().signal(SIGTERM);
  EXPECT_EQ(writer.await_close().code, 1001);

  const int stored = static_cast<int>(team.ben.texts("general").size());
  for (int i = 1; i < stored; ++i) must(writer.reply(i));
  team.hub.kill();
}

// The hub says "100 Continue" once it has taken the request, whose body then waits at a gate.
TEST(Draining, WaitsForARequestThatIsStillArriving) {
  Team team;
  const Scratch files;
  const std::string script = R"sh(
    { printf '{"channel":"general",'; until [ -e "$GATE" ]; do sleep 0.05; done;
      printf '"text":"late"}'; } |
    curl -sv -X POST -T - -H "Authorization: Bearer $TOKEN" -H 'Expect: 100-continue' "$URL")sh";
  Child client({"sh", "-c", script}, {{"GATE", files / "gate"},
                                      {"TOKEN", team.ben.token},
                                      {"URL", team.hub.url() + "/api/messages.send"}});
  client.await_output("100 Continue");

  team.hub.process().signal(SIGTERM);
  await("it has stopped listening",
        [&] { return !net::fetch({.url = team.hub.url() + "/healthz"}); });
  files.write("gate", "");

  EXPECT_THAT(client.wait().out, HasSubstr(R"("text":"late")"));
  EXPECT_EQ(team.hub.process().wait().code, 0);
}

}  // namespace
}  // namespace spoke::testing
