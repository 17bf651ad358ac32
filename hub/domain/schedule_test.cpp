#include "hub/domain/schedule.hpp"

#include <gmock/gmock.h>

namespace spoke::hub {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// In UTC, to the minute.
std::vector<std::string> next_times(const std::string& cron, const std::string& zone,
                                    const std::string& after, std::size_t count) {
  std::vector<std::string> times;
  for (const TimePoint time :
       Schedule::parse(cron, zone).value().times(parse_time(after + ":00.000Z").value(), count)) {
    times.push_back(format_time(time).substr(0, 16));
  }
  return times;
}

TEST(Schedule, ATimeThatIsSkippedComesWhenTheClocksChange) {
  EXPECT_THAT(next_times("30 2 * * *", "Europe/Berlin", "2027-03-27T00:00", 3),
              ElementsAre("2027-03-27T01:30", "2027-03-28T01:00", "2027-03-29T00:30"));
  EXPECT_THAT(next_times("0,30 2,3 * * *", "Europe/Berlin", "2027-03-28T00:00", 3),
              ElementsAre("2027-03-28T01:00", "2027-03-28T01:30", "2027-03-29T00:00"));
}

TEST(Schedule, ATimeThatIsRepeatedComesOnce) {
  EXPECT_THAT(next_times("30 2 * * *", "Europe/Berlin", "2027-10-30T12:00", 2),
              ElementsAre("2027-10-31T00:30", "2027-11-01T01:30"));
  EXPECT_THAT(next_times("30 2 * * *", "Europe/Berlin", "2027-10-31T01:10", 1),
              ElementsAre("2027-11-01T01:30"));
}

TEST(Schedule, OneForEveryHourHasNoGapAndNoDouble) {
  const auto schedule = Schedule::parse("*/15 * * * *", "Europe/Berlin").value();
  for (const char* start : {"2027-03-27T00:00:00.000Z", "2027-10-30T00:00:00.000Z"}) {
    TimePoint expected = parse_time(start).value();
    const auto times = schedule.times(expected, 300);

    ASSERT_EQ(times.size(), 300);
    for (const TimePoint time : times) ASSERT_EQ(time, expected += std::chrono::minutes(15));
  }
}

TEST(Schedule, TakesNamesStepsAndEitherDayField) {
  EXPECT_THAT(next_times(" 0 9\t* * Fri-SUN\r\n", "UTC", "2027-01-01T09:00", 3),
              ElementsAre("2027-01-02T09:00", "2027-01-03T09:00", "2027-01-08T09:00"));
  EXPECT_THAT(next_times("5/30 0 13 jan 7", "UTC", "2027-01-10T00:10", 2),
              ElementsAre("2027-01-10T00:35", "2027-01-13T00:05"));
  EXPECT_THAT(next_times("0 0 29 2 *", "UTC", "2096-03-01T00:00", 1),
              ElementsAre("2104-02-29T00:00"));
  EXPECT_THAT(next_times("0 12 * * *", "America/New_York", "2050-07-01T00:00", 1),
              ElementsAre("2050-07-01T16:00"));
}

TEST(Schedule, ABadExpressionIsRefusedWithItsCause) {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"* * * *", "has 4"},
      {"0 * * * * *", "has 6"},
      {"@daily", "has 1"},
      {"60 * * * *", "minute"},
      {"* 24 * * *", "hour"},
      {"* * 0 * *", "day of the month"},
      {"* * * 13 *", "the month"},
      {"* * * * monday", "day of the week"},
      {"*/0 * * * *", "step"},
      {"*/90 * * * *", "step"},
      {"5-1 * * * *", "backwards"},
      {"1,,2 * * * *", "comma"},
      {"-1 * * * *", "minute"},
      {"0 0 31 2 *", "never"},
      {std::string(300, '1'), "longer"}};
  for (const auto& [cron, cause] : causes) {
    const auto parsed = Schedule::parse(cron, "UTC");

    ASSERT_FALSE(parsed) << cron;
    EXPECT_THAT(parsed.error().message, HasSubstr(cause)) << cron;
  }
}

TEST(Schedule, AZoneIsANameAndNeverAPath) {
  for (const char* zone : {"Mars/Olympus", "", "localtime", "/usr/share/zoneinfo/UTC",
                           "Europe/../Europe/Berlin", "Europe"}) {
    const auto parsed = Schedule::parse("* * * * *", zone);

    ASSERT_FALSE(parsed) << zone;
    EXPECT_THAT(parsed.error().message, HasSubstr("time zone"));
  }
}

}  // namespace
}  // namespace spoke::hub
