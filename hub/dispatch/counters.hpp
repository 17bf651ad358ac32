#pragma once

#include <array>
#include <chrono>
#include <map>
#include <string>

#include "hub/store/tx.hpp"
#include "shared/base/error.hpp"

namespace spoke::hub {

// What is open at the moment of a scrape.
struct Census {
  void add_reader(Seq lag);

  std::int64_t nodes = 0;
  std::int64_t clients = 0;
  std::int64_t gateways = 0;
  std::int64_t streams = 0;
  std::int64_t readers_behind = 0;
  Seq greatest_lag = 0;
};

// What this process has counted since it started. Every label's value is an enumerator, so no
// request can add a series or put its own text in one. Only the loop's thread uses it.
class Metrics {
 public:
  using Seconds = std::chrono::duration<double>;

  void count_commit(Seconds latency);
  void count_refusal(Errc reason) { ++refusals_[reason]; }
  void count_event(const LoggedEvent& event);

  // In Prometheus's text format.
  std::string render(const Census& census) const;

 private:
  static constexpr std::array kBuckets{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
                                       0.25,  0.5,    1.0,   2.5,  5.0,   10.0};

  std::array<std::int64_t, kBuckets.size()> commits_within_{};
  std::int64_t commits_ = 0;
  Seconds commit_time_{};
  std::int64_t events_ = 0;
  std::map<RunStatus, std::int64_t> runs_;
  std::map<Errc, std::int64_t> refusals_;
};

}  // namespace spoke::hub
