#include "shared/base/time.hpp"

#include "shared/base/id.hpp"
#include "shared/testing/expect.hpp"

namespace spoke {
namespace {

using namespace std::chrono_literals;

constexpr TimePoint kNoon = std::chrono::sys_days(2028y / 2 / 29) + 12h;

TEST(Time, IsWrittenInUtcWithMilliseconds) {
  EXPECT_EQ(format_time(kNoon + 5ms), "2028-02-29T12:00:00.005Z");
  EXPECT_EQ(parse_time("2028-02-29T12:00:00.005Z"), kNoon + 5ms);
}

TEST(Time, IsReadWithAFractionOfAnyLength) {
  EXPECT_EQ(parse_time("2028-02-29T12:00:00Z"), kNoon);
  EXPECT_EQ(parse_time("2028-02-29T12:00:00.5Z"), kNoon + 500ms);
  EXPECT_EQ(parse_time("2028-02-29T12:00:00.123456789Z"), kNoon + 123ms);
}

TEST(Time, IsRefusedRatherThanMisread) {
  for (const char* text :
       {"", "2028-02-29", "2028-02-29T12:00:00.000+02:00", "2028-02-29T12:00:00.000",
        "2027-02-29T12:00:00.000Z", "2028-02-29T24:00:00.000Z", "2028-02-29T12:00:00.-50Z",
        "2028-02-29T12:00:00.Z", "2028-02-29T12:00:00.000Z and more"}) {
    EXPECT_FALSE(parse_time(text)) << text;
  }
}

TEST(Duration, IsWrittenInItsLargestWholeUnitAndReadBack) {
  for (const char* text : {"0s", "1500ms", "90s", "10m", "36h", "7d"}) {
    EXPECT_EQ(format_duration(parse_duration(text).value()), text);
  }
  EXPECT_EQ(parse_duration("0"), 0s);
}

TEST(Duration, IsRefusedWhenMalformedOrTooLongForAClock) {
  for (const char* text : {"", "30", "s", "-1s", "1.5s", "1 s", "1w", "9223372036854775807d"}) {
    EXPECT_FALSE(parse_duration(text)) << text;
  }
}

TEST(NewId, SortsByTimeAndDiffersWithinOneMillisecond) {
  EXPECT_THAT(new_id("msg", kNoon), ::testing::MatchesRegex("msg_[0-9a-z]{26}"));
  EXPECT_NE(new_id("msg", kNoon), new_id("msg", kNoon));
  for (auto time = kNoon; time < kNoon + 100ms; time += 1ms) {
    EXPECT_LT(new_id("msg", time), new_id("msg", time + 1ms));
  }
}

}  // namespace
}  // namespace spoke
