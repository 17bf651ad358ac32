#include "shared/api/records.hpp"
#include "shared/testing/lending_team.hpp"

namespace spoke::testing {
namespace {

const Json kFiles{"src/odd name\n%20.txt", ".husky/pre-commit"};

Json change_by(const Api& uploader) {
  const Json upload =
      uploader.call("artifacts.upload", {{"name", "c.patch"}, {"data", "ZGlmZg=="}});
  return {{"artifactId", upload["artifact"]["id"]},
          {"base", "abc123"},
          {"files", kFiles},
          {"fileCount", 2},
          {"added", 3},
          {"removed", 1},
          {"autorun", {".husky/pre-commit"}}};
}

Json artifact_of(const Json& change) {
  return {{"artifactId", change["artifactId"]}};
}

std::vector<Json> announcements(const Api& api) {
  const Json log = api.call("events.list", {{"after", 0}});
  std::vector<Json> events;
  for (const Json& event : log["events"]) {
    if (event["event"] == "change.reported") events.push_back(event);
  }
  return events;
}

struct Changes : ::testing::Test, Lending {
  Json started(const std::string& channel = "general") {
    return claim_isolated(ada.ask(channel, "@builder go"));
  }

  Json report(const Json& run) {
    Json change = change_by(ben);
    builder.call("runs.reportChange", {{"runId", run["id"]}, {"change", change}});
    return change;
  }

  void expect_gone(const Json& run, const Json& change) {
    EXPECT_THAT(dump_json(ada.run(run["id"])), Not(HasSubstr("husky")));
    EXPECT_EQ(ada.run(run["id"])["changePending"], false);
    EXPECT_THAT(whole_log(ada), Not(HasSubstr("husky")));
    EXPECT_THAT(ben.attempt("artifacts.get", artifact_of(change)), FailsWith(Errc::not_found));
  }
};

TEST_F(Changes, ComeWithTheRunAndItsFinalEvent) {
  const Json run = started();
  EXPECT_EQ(run["changePending"], true);
  const Json change = report(run);
  end(run["id"]);

  EXPECT_EQ(ada.run(run["id"])["change"], change);
  EXPECT_EQ(ada.run(run["id"])["changePending"], false);
  const Json last = ada.call("runs.events", {{"runId", run["id"]}})["events"].back();
  EXPECT_EQ(last["event"], "run.completed");
  EXPECT_EQ(last["payload"]["run"]["change"], change);
  for (const Json& place : {Json{{"runId", run["id"]}}, Json{{"threadId", run["threadId"]}}}) {
    EXPECT_THAT(listed(cy, "artifacts", "id", place), ElementsAre(change["artifactId"]));
  }
  EXPECT_EQ(cy.call("artifacts.download", artifact_of(change))["data"], "ZGlmZg==");
  EXPECT_THAT(ben.attempt("artifacts.discard", artifact_of(change)), FailsWith(Errc::conflict));
}

TEST_F(Changes, AreTakenAfterACancelWithoutAnEventOfTheRun) {
  const Json run = started();
  EXPECT_EQ(ada.call("runs.cancel", {{"runId", run["id"]}})["run"]["changePending"], true);
  const Json change = report(run);

  const Json event = announcements(ada).at(0);
  EXPECT_EQ(event["payload"]["run"]["change"], change);
  EXPECT_EQ(event["threadId"], run["threadId"]);
  EXPECT_FALSE(event.contains("runId"));
  EXPECT_EQ(ada.call("runs.events", {{"runId", run["id"]}})["events"].back()["event"],
            "run.cancelled");
}

TEST_F(Changes, KeepTheFirstReportAndDropALaterUpload) {
  const Json run = started();
  const Json first = report(run);
  builder.call("runs.reportChange", {{"runId", run["id"]}, {"change", first}});
  const Json second = report(run);

  EXPECT_EQ(ada.run(run["id"])["change"], first);
  EXPECT_EQ(ada.call("artifacts.get", artifact_of(first))["artifact"]["runId"], run["id"]);
  EXPECT_THAT(ben.attempt("artifacts.get", artifact_of(second)), FailsWith(Errc::not_found));
  EXPECT_EQ(announcements(ada).size(), 1U);
}

TEST_F(Changes, MayBeNothingOrAProblem) {
  const Json idle = started();
  builder.call("runs.reportChange", {{"runId", idle["id"]}});
  EXPECT_FALSE(ada.run(idle["id"]).contains("change"));
  EXPECT_EQ(ada.run(idle["id"])["changePending"], false);

  const Json run = started();
  builder.call("runs.reportChange", {{"runId", run["id"]}, {"problem", std::string(5000, 'x')}});
  EXPECT_EQ(ada.run(run["id"])["changeProblem"], std::string(4096, 'x'));
}

TEST_F(Changes, AreAsPrivateAsTheirThread) {
  const Json change = report(started("@builder"));
  EXPECT_EQ(ada.call("artifacts.download", artifact_of(change))["data"], "ZGlmZg==");
  EXPECT_THAT(cy.attempt("artifacts.get", artifact_of(change)), FailsWith(Errc::not_found));
  EXPECT_THAT(announcements(cy), IsEmpty());
}

TEST_F(Changes, OfAToolAreSeenWithItsRun) {
  builder.call("agents.register", {{"name", "fmt"}, {"provider", "tool"}});
  const Json used = ada.call("tools.invoke", {{"name", "fmt"}, {"timeoutMs", 0}});
  const Json change = report(claim_isolated(used["runId"]));
  EXPECT_EQ(ada.call("artifacts.download", artifact_of(change))["data"], "ZGlmZg==");
  EXPECT_THAT(cy.attempt("artifacts.get", artifact_of(change)), FailsWith(Errc::not_found));
}

TEST_F(Changes, AreRefusedFromOthersForRunsInPlaceAndPastTheirLimits) {
  const Json run = started();
  const auto attempt = [&](const Json& fields) {
    Json change = change_by(ben);
    change.update(fields);
    return builder.attempt("runs.reportChange", {{"runId", run["id"]}, {"change", change}});
  };
  EXPECT_THAT(attempt(artifact_of(change_by(cy))), FailsWith(Errc::not_found));
  EXPECT_THAT(attempt(artifact_of(ben.call("artifacts.begin", {{"name", "half"}}))),
              FailsWith(Errc::conflict));
  EXPECT_THAT(attempt(artifact_of(report(started()))), FailsWith(Errc::conflict));
  for (const char* list : {"files", "autorun"}) {
    EXPECT_THAT(attempt({{list, Words(kMostListedFiles + 1, "f")}}), FailsWith(Errc::too_large));
    EXPECT_THAT(attempt({{list, Words{std::string(kLongestListedFile + 1, 'f')}}}),
                FailsWith(Errc::too_large));
  }
  EXPECT_THAT(attempt({{"base", std::string(129, 'a')}}), FailsWith(Errc::too_large));
  EXPECT_THAT(attempt({{"added", -1}}), FailsWith(Errc::invalid_request));
  EXPECT_THAT(reviewer.attempt("runs.reportChange", {{"runId", run["id"]}}),
              FailsWith(Errc::not_found));
  EXPECT_EQ(ada.run(run["id"])["changePending"], true);

  const Json in_place = builder.claim(ask(ben)["id"])["run"];
  EXPECT_THAT(builder.attempt("runs.reportChange", {{"runId", in_place["id"]}}),
              FailsWith(Errc::conflict));
}

TEST_F(Changes, GoWithTheirRequestTheirAnswerOrTheirChannel) {
  ada.call("channels.create", {{"name", "work"}});
  for (const std::string what : {"request", "answer", "channel"}) {
    SCOPED_TRACE(what);
    const Json run = started("work");
    const Json change = report(run);
    end(run["id"]);
    const Json answer = listed(ada, "messages", "id", {{"channel", "work"}}).back();
    if (what == "channel") {
      ada.call("channels.delete", {{"channel", "work"}});
    } else {
      ada.call("messages.delete", {{"messageId", what == "answer" ? answer : run["messageId"]}});
    }
    expect_gone(run, change);
  }
}

TEST_F(Changes, AreNotStoredForADeletedRequest) {
  const Json run = started();
  ada.call("messages.delete", {{"messageId", run["messageId"]}});
  expect_gone(run, report(run));
}

TEST_F(Changes, AreNoLongerExpectedOfAnAgentThatIsGoneButStillTaken) {
  const Json running = started();
  const Json stopped = started();
  ada.call("runs.cancel", {{"runId", stopped["id"]}});
  ben.call("agents.delete", {{"agent", "builder"}});

  EXPECT_EQ(ada.run(running["id"])["changePending"], false);
  EXPECT_TRUE(ada.run(running["id"]).contains("changeProblem"));
  await("the hub gives up", [&] { return ada.run(stopped["id"])["changePending"] == false; });
  const Json change = report(stopped);
  EXPECT_EQ(ada.run(stopped["id"])["change"], change);
  EXPECT_FALSE(ada.run(stopped["id"]).contains("changeProblem"));
  EXPECT_EQ(announcements(ada).size(), 1U);
}

TEST(ChangesOfALostNode, AreNoLongerExpected) {
  const Team team({"--node-lost-timeout", "1ms"});
  Words runs;
  {
    PlayedNode leaving(team.ben, "leaver");
    for (int i = 0; i < 2; ++i) {
      runs.push_back(team.ada.ask("general", "@leaver go"));
      leaving.call("runs.claim", {{"runId", runs.back()}, {"claim", "c"}, {"isolated", true}});
    }
    team.ada.call("runs.cancel", {{"runId", runs[1]}});
  }
  EXPECT_EQ(team.ada.await_end(runs[0])["changePending"], false);
  await("the hub gives up", [&] { return team.ada.run(runs[1])["changePending"] == false; });
}

}  // namespace
}  // namespace spoke::testing
