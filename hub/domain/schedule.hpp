#pragma once

#include <cctz/time_zone.h>

#include <bitset>
#include <string>
#include <vector>

#include "shared/base/error.hpp"
#include "shared/base/time.hpp"

namespace spoke::hub {

// A five-field cron expression in a time zone.
//
// A time that daylight saving skips comes when the clocks change, and one that it repeats comes the
// first time. A schedule for every hour goes by the time that really passes, so it has no gap.
class Schedule {
 public:
  static Result<Schedule> parse(const std::string& cron, const std::string& timezone);

  // The first `most` that are later than `after`, and no later than `until`.
  std::vector<TimePoint> times(TimePoint after, std::size_t most,
                               TimePoint until = TimePoint::max()) const;

 private:
  using Values = std::bitset<60>;

  bool includes(cctz::civil_day day) const;
  std::vector<TimePoint> times_on(cctz::civil_day day) const;

  Values minutes_;
  Values hours_;
  Values days_;
  Values months_;
  Values weekdays_;          // From 0 for Sunday.
  bool either_day_ = false;  // Both day fields are given, so a day needs to match only one.
  cctz::time_zone zone_;
};

Result<cctz::time_zone> find_time_zone(const std::string& name);

}  // namespace spoke::hub
