#include "shared/os/log.hpp"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <array>

#include "shared/protocol/text.hpp"

namespace spoke::log {

void write(Severity severity, std::string_view line) {
  static const auto kLogger = [] {
    auto logger = spdlog::stderr_color_mt("spoke");
    logger->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
    return logger;
  }();
  constexpr std::array kLevels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  kLogger->log(kLevels.at(static_cast<std::size_t>(severity)), printable_line(line));
}

}  // namespace spoke::log
