#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace spoke {

using Duration = std::chrono::milliseconds;
using TimePoint = std::chrono::sys_time<Duration>;

TimePoint current_time();

// RFC 3339 in UTC, with milliseconds.
std::string format_time(TimePoint time);
std::optional<TimePoint> parse_time(const std::string& text);

// A whole number and one of ms, s, m, h, d. Only 0 needs no unit: 30 could mean days.
std::string format_duration(Duration duration);
std::optional<Duration> parse_duration(std::string_view text);

}  // namespace spoke
