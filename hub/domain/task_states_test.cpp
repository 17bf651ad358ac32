#include "hub/domain/task_states.hpp"

#include <random>

#include "shared/testing/expect.hpp"

namespace spoke::hub {
namespace {

using namespace std::chrono_literals;
using testing::FailsWith;

const TimePoint kNoon = TimePoint(Duration(12h));
const Lease kAdas{{"ada"}, "1"};

LedgerTask new_task(std::int64_t max_attempts) {
  return {{.max_attempts = max_attempts, .lease_seconds = 10, .ready_at = kNoon}};
}

TEST(TaskStates, ALeaseEndsAtItsMomentUnlessProgressRenewsIt) {
  LedgerTask task = claimed(new_task(3), kAdas, kNoon);
  EXPECT_FALSE(lapsed(task, kNoon + 10s - 1ms));
  EXPECT_THAT(completed(task, kAdas, kNoon + 10s), FailsWith(Errc::conflict));

  TimePoint now = kNoon;
  for (int beat = 0; beat < 100; ++beat) {
    now += 9s;
    ASSERT_FALSE(lapsed(task, now));
    task = renewed(task, kAdas, now).value();
  }
  EXPECT_EQ(lapsed(task, now + 10s).value().ready_at, now + 11s);
}

TEST(TaskStates, BackoffDoublesUpToFiveMinutes) {
  EXPECT_EQ(task_backoff(1), 1s);
  EXPECT_EQ(task_backoff(4), 8s);
  EXPECT_EQ(task_backoff(1000), 5min);
}

TEST(TaskStates, ARunIsRepeatedOnlyIfItStartedAndTheTaskAskedForThat) {
  const auto after = [](std::int64_t max_attempts, bool started, const char* code) {
    spoke::Run run{.id = {"run"}};
    LedgerTask task = new_task(max_attempts);
    task.agent = "builder";
    task = dispatched(task, run);
    if (started) run.started_at = kNoon;
    task = following(task, run, kNoon).value_or(task);
    run.status = RunStatus::failed;
    run.error = {code, ""};
    return following(task, run, kNoon).value().status;
  };
  EXPECT_EQ(after(1, true, "interrupted"), TaskStatus::failed);
  EXPECT_EQ(after(2, true, "interrupted"), TaskStatus::queued);
  EXPECT_EQ(after(2, true, "denied"), TaskStatus::failed);
  EXPECT_EQ(after(2, false, "agent_gone"), TaskStatus::failed);
}

// Workers who act on every lease that they were ever given, in any order and at any time.
// NOLINTNEXTLINE(readability-function-cognitive-complexity): one flat line for each kind of step
TEST(TaskStates, HoldUnderAnyOrderOfEvents) {
  enum class Step { claim, renew, complete, give_back, give_up, lapse, cancel, retry };
  int poisoned = 0;
  int completions = 0;
  for (unsigned seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    LedgerTask task = new_task(1 + (seed % 3));
    TimePoint now = kNoon;
    TimePoint expiry;
    std::vector<Lease> leases{{{"ada"}, "never given"}};
    for (int turn = 0; turn < 100; ++turn) {
      now += Duration(random() % 4000);
      const auto step = static_cast<Step>(random() % 8);
      const Lease lease = random() % 2 == 1 ? leases.back() : leases[random() % leases.size()];
      const LedgerTask before = task;
      const bool holds = before.status == TaskStatus::running &&
                         lease.token == leases.back().token && now < expiry;
      const auto by_lease = [&](const Result<LedgerTask>& next) {
        EXPECT_EQ(next.has_value(), holds);
        task = next.value_or(task);
      };
      const PrincipalId worker{random() % 2 == 1 ? "ada" : "ben"};
      if (step == Step::claim && is_ready_for(task, worker, now).value_or(false)) {
        ASSERT_EQ(task.status, TaskStatus::queued);
        task = claimed(task, leases.emplace_back(Lease{worker, std::to_string(turn)}), now);
        expiry = now + 10s;
      }
      if (step == Step::renew) by_lease(renewed(task, lease, now));
      if (step == Step::renew && holds) expiry = now + 10s;
      if (step == Step::complete) by_lease(completed(task, lease, now));
      if (step == Step::give_back) by_lease(given_up(task, lease, now, "", true));
      if (step == Step::give_up) by_lease(given_up(task, lease, now, "", false));
      if (step == Step::cancel) task = cancelled(task);
      if (step == Step::retry) task = retried(task, now).value_or(task);
      if (step == Step::lapse) {
        const auto next = lapsed(task, now);
        ASSERT_EQ(next.has_value(), task.status == TaskStatus::running && now >= expiry);
        task = next.value_or(task);
      }

      ASSERT_LE(task.attempts, task.max_attempts);
      ASSERT_EQ(task.lease.has_value(), task.status == TaskStatus::running);
      ASSERT_EQ(task.ready_at.has_value(), task.status == TaskStatus::queued);
      if (task.status == before.status) continue;
      ASSERT_NE(before.status, TaskStatus::completed);
      ASSERT_EQ(is_final(before.status), step == Step::retry);
      if (before.status == TaskStatus::running && task.ready_at) {
        ASSERT_GT(*task.ready_at, now);
      }
      if (task.error && task.error->code == "poisoned") {
        ASSERT_EQ(task.attempts, task.max_attempts);
        ++poisoned;
      }
      if (task.status == TaskStatus::completed) ++completions;
    }
  }
  EXPECT_GT(poisoned, 50);
  EXPECT_GT(completions, 50);
}

}  // namespace
}  // namespace spoke::hub
