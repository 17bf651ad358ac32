#include "shared/base/time.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <iomanip>
#include <sstream>

namespace spoke {
namespace {

using namespace std::chrono_literals;

struct Unit {
  std::string_view suffix;
  Duration size;
};
constexpr std::array<Unit, 5> kUnits{{{"d", 24h}, {"h", 1h}, {"m", 1min}, {"s", 1s}, {"ms", 1ms}}};

// Small enough that a clock in nanoseconds can add it.
constexpr Duration kLongest = std::chrono::years(100);

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

}  // namespace

TimePoint current_time() {
  return std::chrono::floor<Duration>(std::chrono::system_clock::now());
}

std::string format_time(TimePoint time) {
  const auto day = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(time - day);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
}

std::optional<TimePoint> parse_time(const std::string& text) {
  constexpr std::size_t kWholeSeconds = std::string_view("2030-01-31T12:00:00").size();
  std::tm parts{};
  std::istringstream in(text);
  if (text.size() <= kWholeSeconds || !(in >> std::get_time(&parts, "%Y-%m-%dT%H:%M:%S"))) {
    return std::nullopt;
  }
  const std::chrono::sys_days day =
      std::chrono::year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
  TimePoint time = day + parts.tm_hour * 1h + parts.tm_min * 1min + parts.tm_sec * 1s;
  // The 30th of February would come back as a day in March.
  if (!format_time(time).starts_with(text.substr(0, kWholeSeconds))) return std::nullopt;

  std::size_t at = kWholeSeconds;
  if (text[at] == '.' && is_digit(text[at + 1])) {
    for (Duration place = 100ms; is_digit(text[++at]); place /= 10)
      time += (text[at] - '0') * place;
  }
  return text.substr(at) == "Z" ? std::optional(time) : std::nullopt;
}

std::string format_duration(Duration duration) {
  for (const auto& unit : kUnits) {
    if (duration >= unit.size && duration % unit.size == 0ms) {
      return fmt::format("{}{}", duration / unit.size, unit.suffix);
    }
  }
  return "0s";
}

std::optional<Duration> parse_duration(std::string_view text) {
  std::int64_t count = 0;
  const char* const last = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), last, count);
  if (error != std::errc{} || count < 0) return std::nullopt;
  const std::string_view suffix(rest, last);
  if (count == 0 && suffix.empty()) return Duration(0);
  for (const auto& unit : kUnits) {
    if (unit.suffix == suffix && count <= kLongest / unit.size) return count * unit.size;
  }
  return std::nullopt;
}

}  // namespace spoke
