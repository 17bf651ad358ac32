#include "hub/domain/schedule.hpp"

#include <algorithm>

#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

// Three lines: a cron expression, a time zone and a time.
namespace spoke::hub {
namespace {

using testing::require;

void check(std::string_view input) {
  const auto lines = split(input, "\n");
  if (lines.size() < 3) return;
  const auto schedule = Schedule::parse(lines[0], lines[1]);
  if (!schedule) {
    return require(printable_line(schedule.error().message) == schedule.error().message,
                   "a refusal can be shown");
  }
  const auto after = parse_time(lines[2]);
  if (!after) return;
  const auto times = schedule->times(*after, 3);
  require(times.empty() || times.front() > *after, "each time is still to come");
  require(std::ranges::adjacent_find(times, std::greater_equal()) == times.end(), "times rise");
  if (times.size() < 2) return;
  require(schedule->times(times[0], 1) == std::vector{times[1]}, "firing skips no later time");
}

}  // namespace
}  // namespace spoke::hub

SPOKE_FUZZ(spoke::hub::check)
