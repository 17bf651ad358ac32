#include "shared/testing/lending_team.hpp"

namespace spoke::testing {
namespace {

// `builder` takes two isolated runs at once.
struct SideBySide : ::testing::Test, Lending {
  SideBySide() { report_terms(Json::object()); }

  bool is_behind(const Json& run) const {
    return ada.run(run["id"]).value("reason", "") == "agent_busy";
  }

  static void wait_for(PlayedNode& node, const Json& waiter, const Json& run) {
    node.call("runs.await", {{"runId", run["id"]}}, {{"runId", waiter["id"]}});
  }

  // The waiter asks `reviewer`, which starts.
  Json review_for(const Json& waiter) {
    Json review = ask_as(builder, waiter, "@reviewer help");
    reviewer.claim(review["id"]);
    return review;
  }

  Json status_of(const Json& run) const {
    const Json now = ada.run(run["id"]);
    return now.contains("error") ? now["error"]["code"] : now["status"];
  }
};

TEST_F(SideBySide, ARunIsBehindOnlyThoseThatTakeItsRoom) {
  const Json first = claim_isolated(ask(ada)["id"]);
  const Json same_thread = ask_in(ada, first);
  const Json second = ask(cy);
  const Json third = ask(ada);
  const Json in_place = ask(ben);
  const Json next_in_place = ask(ben);

  EXPECT_TRUE(is_behind(same_thread));
  EXPECT_FALSE(is_behind(second));
  EXPECT_TRUE(is_behind(third));
  EXPECT_FALSE(is_behind(in_place));
  EXPECT_TRUE(is_behind(next_in_place));
  report_terms({{"parallel", 3}});
  EXPECT_FALSE(is_behind(third));
}

TEST_F(SideBySide, AnAgentIsGivenAsManyTasksAsItHasRoomFor) {
  for (const Api* creator : {&ada, &ada, &ada, &ben, &ben}) {
    creator->call("tasks.create", {{"title", "t"}, {"agent", "builder"}});
  }
  EXPECT_THAT(listed(ada, "runs", "requester"), ElementsAre("ada", "ada", "ben"));
  end(claim_isolated(listed(ada, "runs", "id").at(0))["id"]);
  EXPECT_THAT(listed(ada, "runs", "requester"), ElementsAre("ada", "ada", "ben", "ada"));
}

TEST_F(SideBySide, AskingBackIsNoDeadlockWhileThereIsOrWillBeRoom) {
  const Json first = claim_isolated(ask(ada)["id"]);
  claim_isolated(ask(ada)["id"]);
  const Json review = review_for(first);
  wait_for(builder, first, review);
  const Json back = ask_as(reviewer, review, "@builder what about this?");
  wait_for(reviewer, review, back);
  EXPECT_EQ(status_of(back), "queued");
}

TEST_F(SideBySide, AskingBackIsADeadlockWhenEverySlotWaits) {
  const Json first = claim_isolated(ask(ada)["id"]);
  const Json second = claim_isolated(ask(ada)["id"]);
  const Json review = review_for(first);
  const Json next_review = ask_as(builder, second, "@reviewer me too");
  wait_for(builder, first, review);
  wait_for(builder, second, next_review);
  const Json back = ask_as(reviewer, review, "@builder what about this?");
  wait_for(reviewer, review, back);
  EXPECT_EQ(status_of(back), "deadlock");
  EXPECT_EQ(status_of(next_review), "queued");
}

TEST_F(SideBySide, AskingBackInTheSameThreadIsADeadlockWhicheverWaitsLast) {
  const Json first = claim_isolated(ask(ada)["id"]);
  const Json review = review_for(first);
  const Json back = reviewer
                        .call("messages.send", reply_params(first, "@builder and this?"),
                              {{"runId", review["id"]}})["runs"]
                        .at(0);
  wait_for(reviewer, review, back);
  EXPECT_EQ(status_of(back), "queued");
  wait_for(builder, first, review);
  EXPECT_EQ(status_of(back), "deadlock");
  EXPECT_EQ(status_of(review), "running");
}

}  // namespace
}  // namespace spoke::testing
