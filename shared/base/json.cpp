#include "shared/base/json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "shared/base/text.hpp"

namespace spoke {

namespace {

// Where the string that opens at `start` closes, or else the text ends.
std::size_t closing_quote(std::string_view text, std::size_t start) {
  for (std::size_t at = start; (at = text.find('"', at + 1)) != std::string_view::npos;) {
    const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
    if (backslashes % 2 == 0) return at;
  }
  return text.size();
}

// Each value but the outermost follows a comma or is the first in its brackets.
std::int64_t count_values(std::string_view text) {
  std::int64_t count = 1;
  bool just_opened = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c <= ' ') continue;
    if (c == ',' || (just_opened && c != ']' && c != '}')) ++count;
    just_opened = c == '[' || c == '{';
    if (c == '"') i = closing_quote(text, i);
  }
  return count;
}

}  // namespace

Result<> check_json_values(std::string_view text, std::int64_t most) {
  if (std::ssize(text) / 2 < most || count_values(text) <= most) return {};
  return fail(Errc::too_large, fmt::format("the JSON is over the limit of {} values", most),
              "send less at a time");
}

Result<> check_json_depth(std::string_view text, std::int64_t max_depth, std::int64_t wrapping) {
  std::int64_t depth = -wrapping;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      i = closing_quote(text, i);
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > max_depth) {
      return fail(Errc::invalid_request,
                  fmt::format("the JSON is nested past the depth limit of {}", max_depth));
    }
  }
  return {};
}

Result<Json> parse_json(std::string_view text, std::int64_t max_depth, std::int64_t wrapping) {
  SPOKE_CHECK(check_json_depth(text, max_depth, wrapping));
  // The library's own message quotes the input, which may hold a secret.
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const auto* const problem = is_utf8(text) ? "malformed JSON" : "invalid UTF-8 in the JSON";
    return fail(Errc::invalid_request, fmt::format("{} at byte {}", problem, error.byte));
  } catch (const Json::out_of_range&) {
    return fail(Errc::invalid_request, "a number in the JSON is out of range");
  }
}

Json parse_own_json(std::string_view text) {
  return Json::parse(text);
}

std::string dump_json(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace spoke
