#include "shared/testing/triggers.hpp"
#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {
namespace {

using ::testing::SizeIs;
using namespace std::chrono_literals;

// Half a year away, so that it comes only when a test moves its time back.
std::string far_cron() {
  const int month = std::stoi(format_time(current_time()).substr(5, 2));
  return "30 8 1 " + std::to_string(((month + 5) % 12) + 1) + " *";
}

void make_due(const TestHub& hub, Duration ago = 0s) {
  open_store(hub).run("UPDATE triggers SET next_at = $1", current_time() - ago);
}

void await_fired(const Api& api) {
  await("it has a new time", [&] {
    return decode<TimePoint>(trigger_detail(api)["trigger"]["nextAt"]).value() > current_time();
  });
}

struct Schedules : ::testing::Test {
  Schedules() {
    ben.add_agent("builder", "cat");
    make_trigger(ada, {{"cron", far_cron()}, {"timezone", "Europe/Berlin"}});
  }

  void let_a_time_come() const {
    make_due(hub);
    await_fired(ada);
  }

  TestHub hub;
  Api ada = hub.join("ada", "admin");
  TestNode ben{hub, "ben"};
};

TEST_F(Schedules, ATimeThatPassedWhileTheHubWasDownRunsOnceLate) {
  hub.stop();
  make_due(hub, 1min);
  hub.start();

  await_fired(ada);

  ASSERT_THAT(all_runs(ada), SizeIs(1));
  EXPECT_EQ(ada.await_end(all_runs(ada)[0]["id"])["text"], "look");
}

TEST_F(Schedules, TenHoursOfDowntimeGiveOneRunAndOneNote) {
  ben.stop();
  hub.stop();
  open_store(hub).run("UPDATE triggers SET cron = '* * * * *'");
  make_due(hub, 10h);
  hub.start();

  await_fired(ada);

  EXPECT_THAT(all_runs(ada), SizeIs(1));
  EXPECT_THAT(ada.texts("general"),
              ElementsAre(::testing::ContainsRegex("Skipped 60[01] earlier")));
}

TEST_F(Schedules, DoNotPileUpBehindANodeThatIsOff) {
  ben.stop();
  for (int n = 0; n < 3; ++n) let_a_time_come();
  ASSERT_THAT(all_runs(ada), SizeIs(1));
  EXPECT_EQ(trigger_detail(ada)["trigger"]["skipped"], 2);

  ben.start();
  ada.await_end(all_runs(ada)[0]["id"]);
  let_a_time_come();

  EXPECT_THAT(ada.texts("general").at(2), HasSubstr("Skipped 2 earlier times"));
  EXPECT_EQ(trigger_detail(ada)["trigger"]["skipped"], 0);
}

TEST_F(Schedules, ATriggerThatKeepsFailingPausesAndTellsItsOwner) {
  ben.add_agent("fussy", "[ -e content ]");
  ada.call("triggers.update", {{"trigger", "ci"}, {"agent", "fussy"}});
  const auto fire = [&] {
    ada.await_end(ada.call("triggers.fire", {{"trigger", "ci"}})["run"]["id"]);
  };
  for (int n = 0; n < 4; ++n) fire();
  ben.work().write("content", "");
  fire();
  std::filesystem::remove(ben.work() / "content");
  for (int n = 0; n < 4; ++n) fire();
  EXPECT_EQ(trigger_detail(ada)["trigger"]["paused"], false);

  fire();

  const Json trigger = trigger_detail(ada)["trigger"];
  EXPECT_EQ(trigger["paused"], true);
  EXPECT_FALSE(trigger.contains("nextAt"));
  EXPECT_THAT(dump_json(ada.call("inbox.list")), HasSubstr("@ada your trigger ci has paused"));
  EXPECT_THAT(all_runs(ada), SizeIs(10));
  const Json resumed =
      ada.call("triggers.update", {{"trigger", "ci"}, {"paused", false}})["trigger"];
  EXPECT_TRUE(resumed.contains("nextAt"));
  EXPECT_FALSE(resumed.contains("problem"));
}

TEST_F(Schedules, ATriggerWhoseChannelIsGoneFailsAndSaysSoInGeneral) {
  ada.call("channels.create", {{"name", "builds"}});
  ada.call("triggers.update", {{"trigger", "ci"}, {"channel", "builds"}});
  ada.call("channels.delete", {{"channel", "builds"}});
  for (int n = 0; n < 4; ++n) let_a_time_come();

  make_due(hub);

  await("it pauses", [&] { return trigger_detail(ada)["trigger"]["paused"] == true; });
  EXPECT_EQ(trigger_detail(ada)["deliveries"][0]["note"], "its channel is deleted");
  EXPECT_THAT(ada.texts("general"), ElementsAre(HasSubstr("has paused")));
}

TEST(TriggersOnSeveralHubs, FireOnceAndTakeADeliveryOnce) {
  const TestDatabase database;
  const TestHub one({"--database", database.url()});
  const TestHub other({"--database", database.url()});
  const Api ada = one.join("ada", "admin");
  const TestNode ben(one, "ben");
  ben.add_agent("builder", "cat");
  const Json made = make_trigger(ada, {{"cron", far_cron()}, {"webhook", "github"}});
  ben.json({"agent", "allow", "builder", "ci", "read"});

  for (std::size_t times = 1; times <= 3; ++times) {
    make_due(one);
    await_fired(ada);
    for (const Json& run : all_runs(ada)) ada.await_end(run["id"]);
    EXPECT_THAT(all_runs(ada), SizeIs(times));
  }
  EXPECT_EQ(run_started_by(from_github(one, made, "1", "{}")),
            run_started_by(from_github(other, made, "1", "{}")));
  EXPECT_THAT(all_runs(ada), SizeIs(4));
}

}  // namespace
}  // namespace spoke::testing
