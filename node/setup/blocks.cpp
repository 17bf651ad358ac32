#include "node/setup/blocks.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <optional>
#include <vector>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::string_view kBegin = "<!-- spoke:begin (written by `spoke setup`) -->";
constexpr std::string_view kEnd = "<!-- spoke:end -->";

struct Block {
  std::size_t begin = 0;
  std::size_t end = 0;
};

std::vector<std::size_t> lines_holding(std::string_view text, std::string_view mark) {
  std::vector<std::size_t> lines;
  for (std::size_t at = text_start(text); at < text.size(); at = next_line(text, at)) {
    if (trim(text.substr(at, next_line(text, at) - at)) == mark) lines.push_back(at);
  }
  return lines;
}

Result<std::optional<Block>> find_block(std::string_view text) {
  const auto begins = lines_holding(text, kBegin);
  const auto ends = lines_holding(text, kEnd);
  if (begins.empty() && ends.empty()) return std::nullopt;
  if (begins.size() == 1 && ends.size() == 1 && begins[0] < ends[0]) {
    return Block{begins[0], next_line(text, ends[0])};
  }
  return fail(Errc::invalid_request, "its `spoke:begin` and `spoke:end` lines are not one pair");
}

void drop_line_end(std::string& text) {
  if (text.ends_with('\n')) text.erase(text.size() - (text.ends_with("\r\n") ? 2 : 1));
}

}  // namespace

std::size_t text_start(std::string_view text) {
  return utf8::starts_with_bom(text.begin(), text.end()) ? sizeof utf8::bom : 0;
}

std::string with_line_ends_of(std::string_view text, std::string_view lines) {
  const bool crlf = text.substr(0, next_line(text, 0)).ends_with("\r\n");
  std::string result;
  for (const char c : lines) {
    if (c == '\n' && crlf) result += '\r';
    result += c;
  }
  return result;
}

std::size_t next_line(std::string_view text, std::size_t at) {
  const std::size_t end = text.find('\n', at);
  return end == std::string_view::npos ? text.size() : end + 1;
}

// A file that lacks its last newline still lacks it afterwards, so `erase_lines` can restore it.
std::string append_lines(std::string text, std::string_view lines) {
  if (text.size() == text_start(text)) return text.append(lines);
  const bool ended = text.ends_with('\n');
  text += with_line_ends_of(text, fmt::format("{}{}", ended ? "\n" : "\n\n", lines));
  if (!ended) drop_line_end(text);
  return text;
}

std::string erase_lines(std::string text, std::size_t begin, std::size_t end) {
  const bool ended = text[end - 1] == '\n';
  const std::string rest = text.substr(end);
  text.resize(begin);
  if (text.ends_with("\n\n") || text.ends_with("\n\r\n")) drop_line_end(text);
  if (!ended) drop_line_end(text);
  return text + rest;
}

Result<std::string> put_block(std::string text, std::string_view body) {
  SPOKE_TRY(block, find_block(text));
  const std::string lines = fmt::format("{}\n{}{}\n", kBegin, body, kEnd);
  if (!block) return append_lines(std::move(text), lines);
  std::string fitted = with_line_ends_of(text, lines);
  if (text[block->end - 1] != '\n') drop_line_end(fitted);
  return text.replace(block->begin, block->end - block->begin, fitted);
}

Result<std::string> erase_block(std::string text) {
  SPOKE_TRY(block, find_block(text));
  return block ? erase_lines(std::move(text), block->begin, block->end) : text;
}

}  // namespace spoke::node
