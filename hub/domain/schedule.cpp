#include "hub/domain/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

// The 29th of February can be eight years away.
constexpr int kMostDaysAhead = 8 * 366;
constexpr std::size_t kHoursInDay = 24;
constexpr std::size_t kLongestCron = 256;
constexpr std::size_t kLongestZone = 64;

struct CronField {
  const char* name;
  std::size_t least;
  std::size_t most;
  const char* words;  // For `least` and the values after it.
};

constexpr CronField kMinute{"minute", 0, 59, ""};
constexpr CronField kHour{"hour", 0, 23, ""};
constexpr CronField kDay{"day of the month", 1, 31, ""};
constexpr CronField kMonth{"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"};
constexpr CronField kWeekday{"day of the week", 0, 7, "sun mon tue wed thu fri sat"};

Failure bad_cron(const std::string& cause) {
  return fail(Errc::invalid_request, "`cron` " + printable_line(cause),
              "write minute, hour, day, month and day of the week, as in `30 8 * * mon-fri`");
}

std::optional<std::size_t> whole_number(const std::string& text) {
  std::size_t number = 0;
  const char* const end = text.data() + text.size();
  const auto read = std::from_chars(text.data(), end, number);
  return read.ec == std::errc{} && read.ptr == end ? std::optional(number) : std::nullopt;
}

Result<std::size_t> parse_value(const CronField& field, const std::string& text) {
  const auto words = split(field.words, " ");
  if (const auto word = std::ranges::find(words, text); word != words.end()) {
    return field.least + static_cast<std::size_t>(word - words.begin());
  }
  const auto number = whole_number(text);
  if (number && *number >= field.least && *number <= field.most) return *number;
  return bad_cron(fmt::format("has `{}` for the {}, which must be from {} to {}{}", text,
                              field.name, field.least, field.most,
                              words.empty() ? "" : ", or a name such as " + words[1]));
}

// One of `*`, `A` and `A-B`, each of which may have `/STEP` after it.
Result<std::bitset<60>> parse_range(const CronField& field, const std::string& text) {
  const auto slash = text.find('/');
  const bool has_step = slash != std::string::npos;
  const std::size_t step = has_step ? whole_number(text.substr(slash + 1)).value_or(0) : 1;
  if (step == 0 || step > field.most) {
    return bad_cron(fmt::format("has `{}` for the {}, whose step must be from 1 to {}", text,
                                field.name, field.most));
  }
  std::size_t first = field.least;
  std::size_t last = field.most;
  if (const std::string range = text.substr(0, slash); range != "*") {
    const auto dash = range.find('-');
    SPOKE_TRY(from, parse_value(field, range.substr(0, dash)));
    SPOKE_TRY(to, dash == std::string::npos ? from : parse_value(field, range.substr(dash + 1)));
    first = from;
    const bool is_open = (dash == std::string::npos && has_step) || range.ends_with("-sun");
    if (!is_open) last = to;
  }
  if (first > last) {
    return bad_cron(fmt::format("has `{}` for the {}, which goes backwards", text, field.name));
  }
  std::bitset<60> values;
  for (std::size_t value = first; value <= last; value += step) values.set(value);
  return values;
}

Result<std::bitset<60>> parse_field(const CronField& field, const std::string& text) {
  const auto ranges = split(text, ",");
  if (std::ssize(ranges) != std::ranges::count(text, ',') + 1) {
    return bad_cron(fmt::format("has a stray comma in the {}", field.name));
  }
  std::bitset<60> values;
  for (const std::string& range : ranges) {
    SPOKE_TRY(more, parse_range(field, range));
    values |= more;
  }
  return values;
}

}  // namespace

// cctz would also take the path of any file, and `localtime`, which differs from hub to hub.
Result<cctz::time_zone> find_time_zone(const std::string& name) {
  constexpr std::string_view kInName =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+-/";
  const bool is_name = !name.empty() && name.size() <= kLongestZone && name.front() >= 'A' &&
                       name.front() <= 'Z' && name.find_first_not_of(kInName) == std::string::npos;
  if (cctz::time_zone zone; is_name && cctz::load_time_zone(name, &zone)) return zone;
  return fail(
      Errc::invalid_request,
      fmt::format("the hub knows no time zone `{}`", printable_line(cut_text(name, kLongestZone))),
      "give a name such as Europe/Berlin or UTC; the hub's machine needs tzdata");
}

Result<Schedule> Schedule::parse(const std::string& cron, const std::string& timezone) {
  if (cron.size() > kLongestCron) return bad_cron("is longer than " + format_bytes(kLongestCron));
  const auto fields = split(lower_ascii(cron), " \t\r\n");
  if (fields.size() != 5) return bad_cron(fmt::format("needs 5 fields, and has {}", fields.size()));
  SPOKE_TRY(minutes, parse_field(kMinute, fields[0]));
  SPOKE_TRY(hours, parse_field(kHour, fields[1]));
  SPOKE_TRY(days, parse_field(kDay, fields[2]));
  SPOKE_TRY(months, parse_field(kMonth, fields[3]));
  SPOKE_TRY(weekdays, parse_field(kWeekday, fields[4]));
  SPOKE_TRY(zone, find_time_zone(timezone));
  if (weekdays[7]) weekdays.set(0);
  Schedule schedule;
  schedule.minutes_ = minutes;
  schedule.hours_ = hours;
  schedule.days_ = days;
  schedule.months_ = months;
  schedule.weekdays_ = weekdays;
  schedule.either_day_ = fields[2] != "*" && fields[4] != "*";
  schedule.zone_ = zone;
  if (schedule.times({}, 1).empty()) return bad_cron("names a day that never comes");
  return schedule;
}

bool Schedule::includes(cctz::civil_day day) const {
  const auto weekday = (static_cast<std::size_t>(cctz::get_weekday(day)) + 1) % 7;  // From Monday.
  const bool in_month = days_[static_cast<std::size_t>(day.day())];
  const bool in_week = weekdays_[weekday];
  return months_[static_cast<std::size_t>(day.month())] &&
         (either_day_ ? in_month || in_week : in_month && in_week);
}

std::vector<TimePoint> Schedule::times_on(cctz::civil_day day) const {
  using Lookup = cctz::time_zone::civil_lookup;
  const bool every_hour = hours_.count() == kHoursInDay;
  std::vector<TimePoint> times;
  for (cctz::civil_minute at = day; at < day + 1; ++at) {
    if (!hours_[static_cast<std::size_t>(at.hour())]) continue;
    if (!minutes_[static_cast<std::size_t>(at.minute())]) continue;
    const Lookup found = zone_.lookup(at);
    if (found.kind != Lookup::SKIPPED) times.emplace_back(found.pre);
    if (found.kind == Lookup::SKIPPED && !every_hour) times.emplace_back(found.trans);
    if (found.kind == Lookup::REPEATED && every_hour) times.emplace_back(found.post);
  }
  return times;
}

std::vector<TimePoint> Schedule::times(TimePoint after, std::size_t most, TimePoint until) const {
  const auto day_of = [this](TimePoint time) {
    return cctz::civil_day(cctz::convert(time, zone_));
  };
  std::set<TimePoint> found;
  const cctz::civil_day last = day_of(until);
  // A day's last times can fall in the next, when the clocks change at midnight.
  cctz::civil_day day = day_of(after) - 1;
  for (int idle = 0; idle <= kMostDaysAhead && day <= last && found.size() < most; ++day, ++idle) {
    if (!includes(day)) continue;
    idle = 0;
    for (const TimePoint time : times_on(day)) {
      if (time > after && time <= until) found.insert(time);
    }
  }
  std::vector<TimePoint> times(found.begin(), found.end());
  times.resize(std::min(times.size(), most));
  return times;
}

}  // namespace spoke::hub
