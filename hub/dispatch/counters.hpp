#pragma once

#include <array>
#include <map>
#include "hub/store/tx.hpp"
#include "shared/base/error.hpp"

namespace spoke::hub {

// What this process has counted since it started. Only the loop's thread uses it.
struct Counters {
  using Seconds = std::chrono::duration<double>;
  static constexpr std::array kBuckets{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
                                       0.25,  0.5,    1.0,   2.5,  5.0,   10.0};

  void count_commit(Seconds latency);
  void count_refusal(Errc reason) { ++refusals[reason]; }
  void count_event(const LoggedEvent& event);

  std::array<std::int64_t, kBuckets.size()> commits_within{};
  std::int64_t commits = 0;
  Seconds commit_time{};
  std::int64_t events = 0;
  std::map<RunStatus, std::int64_t> runs;
  std::map<Errc, std::int64_t> refusals;
};

}  // namespace spoke::hub
