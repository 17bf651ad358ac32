#include "node/share/recovery.hpp"

#include <algorithm>

namespace spoke::node {
namespace {

bool is_transient(Trouble trouble, bool was_ever_up) {
  switch (trouble) {
    case Trouble::bad_certificates:
    case Trouble::bad_config:
    case Trouble::unknown_flag:
    case Trouble::token_malformed:
      return false;
    case Trouble::token_refused:
      return was_ever_up;
    default:
      return true;
  }
}

}  // namespace

Health::Verdict Health::observe(bool ready, Instant now) {
  if (ready) {
    unready_since_.reset();
    if (state_ == State::up) return Verdict::unchanged;
    state_ = State::up;
    return Verdict::came_up;
  }
  if (!unready_since_) unready_since_ = now;
  if (state_ == State::starting && now - started_ >= timings_.start_up) {
    state_ = State::down;
    return Verdict::never_came_up;
  }
  if (state_ == State::up && now - *unready_since_ >= timings_.outage) {
    state_ = State::down;
    return Verdict::went_down;
  }
  return Verdict::unchanged;
}

void Restarts::came_up(Instant now) {
  was_ever_up_ = true;
  up_since_ = now;
}

std::optional<Duration> Restarts::failed(Trouble trouble, Instant now) {
  if (up_since_ && now - *up_since_ >= timings_.stable) failures_ = 0;
  up_since_.reset();
  ++failures_;
  if (!is_transient(trouble, was_ever_up_)) return std::nullopt;
  if (failures_ >= (was_ever_up_ ? kMaxFailures : kMaxFailuresAtFirst)) return std::nullopt;

  const Duration first =
      trouble == Trouble::rate_limited ? timings_.rate_limit_pause : timings_.first_pause;
  const Duration pause = std::min(first * (1 << (failures_ - 1)), timings_.longest_pause);
  // Before the first URL, the user's --timeout bounds the retries.
  if (!was_ever_up_ && now + pause - started_ >= timings_.start_up) return std::nullopt;
  return pause;
}

}  // namespace spoke::node
