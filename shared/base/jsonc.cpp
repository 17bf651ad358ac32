#include "shared/base/jsonc.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace spoke {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::size_t kNone = std::string_view::npos;

// The library's own words would quote the text there, which may be a key.
Error with_line(Error error, std::string_view plain) {
  try {
    std::ignore = Json::parse(plain);
  } catch (const Json::parse_error& cause) {
    const auto line = std::ranges::count(plain.substr(0, cause.byte - 1), '\n') + 1;
    error.message = fmt::format("it is malformed JSON at line {}", line);
  } catch (const Json::out_of_range&) {
    error.message = "it has a number that is too large";
  }
  return error;
}

}  // namespace

std::size_t past_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

std::size_t past_comment(std::string_view text, std::size_t at) {
  const std::string_view start = text.substr(at, 2);
  if (start == "//") return std::min(text.find_first_of("\r\n", at), text.size());
  const std::size_t end = start == "/*" ? text.find("*/", at + 2) : kNone;
  return end == kNone ? at : end + 2;
}

std::string as_plain_json(std::string_view text) {
  std::string plain(text);
  const auto blank = [&](std::size_t from, std::size_t to) {
    for (; from < to; ++from) plain[from] = plain[from] == '\n' ? '\n' : ' ';
  };
  const std::size_t start = utf8::starts_with_bom(text.begin(), text.end()) ? sizeof utf8::bom : 0;
  blank(0, start);
  std::size_t comma = kNone;
  char previous = '[';
  for (std::size_t at = start; at < text.size();) {
    const char c = text[at];
    if (const std::size_t end = past_comment(text, at); end != at) {
      blank(at, end);
      at = end;
      continue;
    }
    if (kSpace.find(c) == kNone) {
      if ((c == '}' || c == ']') && comma != kNone) plain[comma] = ' ';
      comma = c == ',' && previous != '{' && previous != '[' ? at : kNone;
      previous = c;
    }
    at = c == '"' ? past_string(text, at) : at + 1;
  }
  return plain;
}

Result<Json> read_jsonc(std::string_view text) {
  // The parser takes a NUL for the end of the text.
  if (text.find('\0') != kNone) return fail(Errc::invalid_request, "it is not UTF-8 text");
  const std::string plain = as_plain_json(text);
  auto root = parse_json(plain);
  if (!root) return fail(with_line(root.error(), plain));
  if (!root->is_object()) return fail(Errc::invalid_request, "it does not hold a JSON object");
  return root;
}

}  // namespace spoke
