#include "hub/store/absences.hpp"

#include "hub/admin/upgrade.hpp"
#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {
namespace {

using namespace std::chrono_literals;

struct Absences : ::testing::Test {
  void serve_for(Duration duration, hub::Uptime& uptime) {
    for (const TimePoint end = tx.now + duration; tx.now < end;) {
      tx.now += 1s;
      uptime.note(tx);
    }
  }

  TimePoint ago(Duration duration) { return hub::ServedTime(tx).ago(duration); }

  Scratch files;
  hub::Limits limits;
  std::unique_ptr<sql::Database> db = must(hub::open_database({files.path()}, limits));
  hub::Batch batch{*db, limits};
  hub::Tx tx{batch};
  const TimePoint start = tx.now;
};

TEST_F(Absences, AreLeftOutOfTheTimeServedWithTheTimeToComeBack) {
  hub::Uptime uptime(5s);
  serve_for(60s, uptime);
  for (int sleeps = 0; sleeps < 2; ++sleeps) {
    tx.now += 48h;
    serve_for(1s + 15s + 20s, uptime);
  }
  EXPECT_EQ(ago(10s), tx.now - 10s);
  EXPECT_EQ(ago(20s + 20s + 50s), start + 10s);
}

TEST_F(Absences, OfOneHubAreNoneWhileAnotherServes) {
  hub::Uptime one(500ms);
  hub::Uptime other(500ms);
  serve_for(10s, one);
  serve_for(60s, other);
  serve_for(10s, one);
  EXPECT_EQ(ago(80s), start);
}

TEST_F(Absences, AreStillCountedAfterTheClockHasJumpedAheadAndBack) {
  hub::Uptime uptime(5s);
  serve_for(60s, uptime);
  tx.now += 3h;
  serve_for(30s, uptime);
  tx.now -= 3h;
  serve_for(60s, uptime);
  EXPECT_EQ(ago(10s), tx.now - 10s);
  const TimePoint before = tx.now;
  tx.now += 1h;
  serve_for(1s + 15s + 20s, uptime);
  EXPECT_EQ(ago(20s + 10s), before - 10s);
}

TEST(AClockThatKeepsJumping, DoesNotPushALeaseEverFurtherAway) {
  Team team;
  team.ada.call("tasks.create", {{"title", "held"}, {"leaseSeconds", 600}});
  team.ben.call("tasks.claim");
  team.hub.stop();
  sql::Database db = open_store(team.hub);
  const hub::Limits limits;
  hub::Batch batch{db, limits};
  hub::Tx tx{batch};
  hub::Uptime uptime(500ms);
  uptime.note(tx);
  const auto left = [&] {
    return db.get<TimePoint>("SELECT lease_expires_at FROM tasks") - tx.now;
  };
  const Duration at_first = left();

  for (int jumps = 0; jumps < 20; ++jumps) {
    tx.now += jumps % 2 == 0 ? 3h : -3h;
    uptime.note(tx);
  }

  EXPECT_LE(left(), at_first + 15s);
}

// Moves every time in the store back, as if the stopped hub had been away for so long.
void age(const TestHub& hub, Duration by) {
  sql::Database db = open_store(hub);
  const char* const uptime =
      "hub_facts SET value = CAST(CAST(value AS BIGINT) - $1 AS TEXT) WHERE name = 'served_until'";
  for (const char* change :
       {uptime, "absences SET began = began - $1, ended = ended - $1",
        "nodes SET last_seen_at = last_seen_at - $1", "runs SET created_at = created_at - $1",
        "approvals SET expires_at = expires_at - $1", "artifacts SET expires_at = expires_at - $1",
        "tasks SET lease_expires_at = lease_expires_at - $1, ready_at = ready_at - $1",
        "events SET at = at - $1", "messages SET created_at = created_at - $1",
        "idempotency SET created_at = created_at - $1"}) {
    db.run(std::string("UPDATE ") + change, by.count());
  }
}

TEST(AHubWhoseClockIsSetBack, StillHandsOutTasksAndLetsLeasesLapse) {
  Team team;
  team.ada.call("tasks.create", {{"title", "held"}, {"leaseSeconds", 2}, {"maxAttempts", 2}});
  const Json held = team.ben.call("tasks.claim")["task"]["id"];
  const Json waiting = team.ada.call("tasks.create", {{"title", "waiting"}})["task"]["id"];
  team.hub.stop();
  age(team.hub, -3h);
  team.hub.start();

  std::set<Json> claimed;
  await("both are handed out", [&] {
    Json task = team.ben.call("tasks.claim")["task"];
    if (!task.is_null()) claimed.insert(task["id"]);
    return claimed == std::set{held, waiting};
  });
}

TEST(AHubThatWasAway, HoldsThatTimeAgainstNobody) {
  Team team;
  const Api& ada = team.ada;
  const Api& ben = team.ben;
  ben.call("agents.register", {{"name", "builder"}, {"provider", "command"}});
  const std::string started = ada.ask("general", "@builder one");
  ben.call("runs.claim", {{"runId", started}, {"claim", "c"}});
  const std::string waiting = ada.ask("general", "@builder two");
  const Json approval =
      ben.call("approvals.request", {{"runId", waiting}, {"key", "k"}})["approval"];
  const Json task = ada.call("tasks.create", {{"title", "work"}})["task"]["id"];
  const Json lease = ben.call("tasks.claim")["lease"];
  const Json file = ada.call("artifacts.upload", {{"name", "f"}, {"data", "eA=="}})["artifact"];
  const Json send{{"channel", "general"}, {"text", "once"}, {"idempotencyKey", "k"}};
  const Json sent = ada.call("messages.send", send);
  team.hub.stop();

  age(team.hub, std::chrono::days(40));
  team.hub.start();

  // A hub begins its sweeps before it says that it is ready.
  EXPECT_EQ(ada.call("messages.send", send)["message"]["id"], sent["message"]["id"]);

  ben.call("runs.report", PlayedNode::report(started, 0, {"done"}, {{"status", "completed"}}));
  EXPECT_EQ(ada.run(started)["status"], "completed");
  ben.call("approvals.resolve", {{"approvalId", approval["id"]}, {"decision", "allow"}});
  EXPECT_EQ(ada.run(waiting)["status"], "queued");
  ben.call("tasks.complete", {{"taskId", task}, {"lease", lease}});
  ada.call("artifacts.get", {{"artifactId", file["id"]}});
  EXPECT_THAT(whole_log(ada), HasSubstr("@builder one"));
}

}  // namespace
}  // namespace spoke::testing
