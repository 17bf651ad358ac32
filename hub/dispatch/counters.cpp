#include "hub/dispatch/counters.hpp"

#include "hub/dispatch/log_cursor.hpp"
#include "hub/dispatch/log_tail.hpp"

namespace spoke::hub {

void Counters::count_commit(Seconds latency) {
  ++commits;
  commit_time += latency;
  for (std::size_t i = 0; i < kBuckets.size(); ++i) {
    if (latency.count() <= kBuckets.at(i)) ++commits_within.at(i);
  }
}

void Counters::count_event(const LoggedEvent& event) {
  if (event.seq == kNewEpochSeq) return;
  ++events;
  if (const auto outcome = outcome_in(event)) ++runs[*outcome];
}

}  // namespace spoke::hub
