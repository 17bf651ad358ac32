#pragma once

#include <functional>

#include "node/terminal/alarm.hpp"

namespace spoke::node {

// Steps some bridges, and returns the pause before the next step. If `is_due`, the node has to hear
// their state even if that has not changed.
using StepBridges = std::function<Duration(TimePoint now, bool is_due)>;

// Until it is stopped. A report is due at first, every `heartbeat`, and when the alarm rings.
inline void keep_stepping(const std::stop_token& stop, Alarm& alarm, Duration heartbeat,
                          const StepBridges& step) {
  TimePoint last_due;
  for (bool has_rung = true; !stop.stop_requested();) {
    const TimePoint now = current_time();
    const bool is_due = has_rung || std::chrono::abs(now - last_due) >= heartbeat;
    if (is_due) last_due = now;
    has_rung = alarm.wait(stop, step(now, is_due));
  }
}

}  // namespace spoke::node
