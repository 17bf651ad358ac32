#pragma once

#include <optional>

#include "node/share/trouble.hpp"
#include "shared/base/time.hpp"

// When a tunnel counts as down, and whether and when to start another. No I/O and no clock.
namespace spoke::node {

using Instant = std::chrono::steady_clock::time_point;

struct TunnelTimings {
  // For each launch to become ready. It also bounds all the retries before the first success.
  Duration start_up = std::chrono::seconds(60);
  Duration poll = std::chrono::milliseconds(500);
  // How long to let cloudflared reconnect by itself, which keeps the URL that a restart would lose.
  Duration outage = std::chrono::seconds(45);
  Duration first_pause = std::chrono::seconds(2);
  Duration rate_limit_pause = std::chrono::minutes(1);
  Duration longest_pause = std::chrono::minutes(5);
  Duration stable = std::chrono::minutes(5);      // This long up, and past failures are forgotten.
  Duration kill_after = std::chrono::seconds(4);  // Longer than cloudflared's own grace period.
};

// Failures in a row that end the attempt.
inline constexpr int kMaxFailuresAtFirst = 3;
inline constexpr int kMaxFailures = 10;

// Judges one cloudflared by its answers to /ready.
class Health {
 public:
  enum class Verdict { unchanged, came_up, never_came_up, went_down };

  Health(const TunnelTimings& timings, Instant started) : timings_(timings), started_(started) {}
  Verdict observe(bool ready, Instant now);

 private:
  enum class State { starting, up, down };

  TunnelTimings timings_;
  Instant started_;
  State state_ = State::starting;
  std::optional<Instant> unready_since_;
};

class Restarts {
 public:
  Restarts(const TunnelTimings& timings, Instant started) : timings_(timings), started_(started) {}
  void came_up(Instant now);

  // The pause before the next launch, or nothing to give up.
  std::optional<Duration> failed(Trouble trouble, Instant now);

 private:
  TunnelTimings timings_;
  Instant started_;
  std::optional<Instant> up_since_;
  bool was_ever_up_ = false;
  int failures_ = 0;
};

}  // namespace spoke::node
