#include "node/runs/run_queue.hpp"

#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

using ::testing::ElementsAre;

Run run_in(const std::string& thread, Seq seq) {
  return {.seq = seq, .thread_id = {thread}};
}

struct RunQueueTest : ::testing::Test {
  // Starts what has room, as the runner does, and returns their numbers.
  std::vector<Seq> start(bool isolated) {
    std::vector<Seq> started;
    const auto room = [&](const Slot& slot) {
      ++looks;
      return has_room(slot, taken, 3);
    };
    while (const spoke::Run* const next = queue.next(room)) {
      started.push_back(next->seq);
      taken.push_back({next->thread_id, isolated});
      queue.erase(*next);
    }
    return started;
  }

  RunQueue queue;
  std::vector<Slot> taken;
  int looks = 0;
};

TEST_F(RunQueueTest, StartsTheOldestOfEachFreeThreadAndNoneThatWaits) {
  queue.put_ready(run_in("a", 3), true);
  queue.put_ready(run_in("a", 2), true);
  queue.put_ready(run_in("b", 4), true);
  queue.put_ready(run_in("c", 1), true);
  queue.put_waiting(run_in("c", 1));

  EXPECT_THAT(start(true), ElementsAre(2, 4));
  taken.clear();
  EXPECT_THAT(start(true), ElementsAre(3));
  EXPECT_EQ(queue.all().size(), 1U);
}

TEST_F(RunQueueTest, AFullLaneDoesNotHoldUpTheOther) {
  taken.push_back({{"x"}, false});
  queue.put_ready(run_in("a", 1), false);
  queue.put_ready(run_in("b", 2), true);

  EXPECT_THAT(start(true), ElementsAre(2));
}

TEST_F(RunQueueTest, LooksAtNoMoreRunsBehindALongerQueue) {
  const auto looks_behind = [&](Seq count) {
    queue = {};
    taken = {{{"busy"}, true}, {{"in place"}, false}};
    for (Seq seq = 0; seq < 3 * count; seq += 3) {
      queue.put_ready(run_in("busy", seq), true);
      queue.put_ready(run_in(std::to_string(seq), seq + 1), false);
      queue.put_waiting(run_in("unapproved", seq + 2));
    }
    queue.put_ready(run_in("free", 3 * count), true);
    looks = 0;
    EXPECT_THAT(start(true), ElementsAre(3 * count));
    return looks;
  };

  EXPECT_EQ(looks_behind(5000), looks_behind(1));
}

}  // namespace
}  // namespace spoke::node
