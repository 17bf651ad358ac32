#include "node/share/recovery.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace spoke::node {
namespace {

using namespace std::chrono_literals;
using Verdict = Health::Verdict;
using Pauses = std::vector<Duration>;

constexpr Instant kStart;
constexpr TunnelTimings kTimings;

Pauses pauses_until_it_gives_up(Restarts restarts, Trouble trouble) {
  Pauses pauses;
  Instant now = kStart;
  while (const auto pause = restarts.failed(trouble, now)) {
    pauses.push_back(*pause);
    now += *pause;
  }
  return pauses;
}

Restarts once_up() {
  Restarts restarts(kTimings, kStart);
  restarts.came_up(kStart);
  return restarts;
}

TEST(Health, WaitsForReadinessUntilTheDeadline) {
  Health health(kTimings, kStart);

  EXPECT_EQ(health.observe(false, kStart + kTimings.start_up - 1ms), Verdict::unchanged);
  EXPECT_EQ(health.observe(false, kStart + kTimings.start_up), Verdict::never_came_up);
}

TEST(Health, TimesEachBlipByItselfAndReportsAnOutageOnce) {
  Health health(kTimings, kStart);
  EXPECT_EQ(health.observe(true, kStart), Verdict::came_up);
  EXPECT_EQ(health.observe(false, kStart + 1h), Verdict::unchanged);
  EXPECT_EQ(health.observe(true, kStart + 1h + 1s), Verdict::unchanged);

  EXPECT_EQ(health.observe(false, kStart + 2h), Verdict::unchanged);
  EXPECT_EQ(health.observe(false, kStart + 2h + kTimings.outage - 1ms), Verdict::unchanged);
  EXPECT_EQ(health.observe(false, kStart + 2h + kTimings.outage), Verdict::went_down);
  EXPECT_EQ(health.observe(false, kStart + 3h), Verdict::unchanged);
  EXPECT_EQ(health.observe(true, kStart + 4h), Verdict::came_up);
}

TEST(Restarts, BackOffToALimitAndThenEnd) {
  EXPECT_EQ(pauses_until_it_gives_up(once_up(), Trouble::exited),
            (Pauses{2s, 4s, 8s, 16s, 32s, 64s, 128s, 256s, 300s}));
}

TEST(Restarts, AreFewBeforeTheFirstUrl) {
  EXPECT_EQ(pauses_until_it_gives_up({kTimings, kStart}, Trouble::service_error), (Pauses{2s, 4s}));
}

TEST(Restarts, AreMinutesApartWhenRateLimitedAndKeepToTheStartUpTime) {
  EXPECT_EQ(pauses_until_it_gives_up({kTimings, kStart}, Trouble::rate_limited), Pauses{});
  EXPECT_EQ(pauses_until_it_gives_up({{.start_up = 1h}, kStart}, Trouble::rate_limited),
            (Pauses{1min, 2min}));
  EXPECT_EQ(once_up().failed(Trouble::rate_limited, kStart), 1min);
}

TEST(Restarts, AreNotTriedForWhatCannotPass) {
  EXPECT_FALSE(once_up().failed(Trouble::unknown_flag, kStart));
  EXPECT_FALSE(Restarts(kTimings, kStart).failed(Trouble::token_refused, kStart));
  EXPECT_TRUE(once_up().failed(Trouble::token_refused, kStart));
}

TEST(Restarts, StartAfreshOnlyAfterAStableSpell) {
  Restarts restarts = once_up();
  EXPECT_EQ(restarts.failed(Trouble::exited, kStart), 2s);
  restarts.came_up(kStart + 1h);
  EXPECT_EQ(restarts.failed(Trouble::exited, kStart + 1h + kTimings.stable - 1ms), 4s);
  restarts.came_up(kStart + 2h);
  EXPECT_EQ(restarts.failed(Trouble::exited, kStart + 2h + kTimings.stable), 2s);
}

}  // namespace
}  // namespace spoke::node
