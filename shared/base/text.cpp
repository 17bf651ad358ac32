#include "shared/base/text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <utility>

#include "shared/base/sizes.hpp"

namespace spoke {
namespace {

constexpr std::string_view kReplacement = "\xEF\xBF\xBD";

// 0 for ASCII, 1 inside a character, and otherwise the length of the character that starts here.
std::size_t leading_ones(char byte) {
  return static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(byte)));
}

// How many bytes at the end are the start of a character that more bytes could complete.
std::size_t unfinished_tail(std::string_view bytes) {
  for (std::size_t size = 1; size <= std::min<std::size_t>(3, bytes.size()); ++size) {
    const std::size_t length = leading_ones(bytes[bytes.size() - size]);
    if (length != 1) return length > size && length <= 4 ? size : 0;
  }
  return 0;
}

bool controls_terminal(char32_t c) {
  if (c == '\n' || c == '\t') return false;
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x202A && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

// A whole colour, cursor or title sequence, if the text starts with one; else one character.
std::size_t unit_length(std::u32string_view text) {
  constexpr auto kNone = std::u32string_view::npos;
  if (text.starts_with(U"\x1B[")) {
    const auto end = text.find_first_not_of(U"0123456789:;<=>? !", 2);
    if (end != kNone && text[end] >= '@' && text[end] <= '~') return end + 1;
  } else if (text.starts_with(U"\x1B]")) {
    const auto end = text.find_first_of(U"\a\x1B\n", 2);
    if (end != kNone && text[end] == '\a') return end + 1;
    if (end != kNone && text.substr(end).starts_with(U"\x1B\\")) return end + 2;
  }
  return 1;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  return utf8::is_valid(bytes.begin(), bytes.end());
}

std::string to_text(std::string_view bytes) {
  std::string text;
  for (const char byte : utf8::replace_invalid(bytes)) {
    if (byte == '\0') {
      text += kReplacement;
    } else {
      text += byte;
    }
  }
  return text;
}

std::string_view cut_text(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  text = text.substr(0, max_bytes);
  return text.substr(0, max_bytes - unfinished_tail(text));
}

std::string printable(std::string_view bytes) {
  const std::u32string all = utf8::utf8to32(to_text(bytes));
  std::u32string kept;
  for (std::u32string_view rest = all; !rest.empty(); rest.remove_prefix(unit_length(rest))) {
    if (!controls_terminal(rest.front())) kept += rest.front();
  }
  return utf8::utf32to8(kept);
}

std::string printable_line(std::string_view bytes) {
  std::string line = printable(bytes);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return line;
}

std::string lower_ascii(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text, std::string_view edges) {
  const auto first = text.find_first_not_of(edges);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(edges) - first + 1);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, start);
    pieces.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string format_bytes(std::int64_t bytes) {
  if (bytes % kMiB == 0) return fmt::format("{} MiB", bytes / kMiB);
  if (bytes % kKiB == 0) return fmt::format("{} KiB", bytes / kKiB);
  return fmt::format("{} bytes", bytes);
}

std::string TextDecoder::feed(std::string_view bytes) {
  held_ += bytes;
  const std::size_t ready = held_.size() - unfinished_tail(held_);
  std::string text = to_text(std::string_view(held_).substr(0, ready));
  held_.erase(0, ready);
  return text;
}

std::string TextDecoder::finish() {
  return to_text(std::exchange(held_, {}));
}

void LineSplitter::feed(std::string_view bytes, const OnLine& on_line) {
  while (!bytes.empty()) {
    const auto end = bytes.find('\n');
    if (!skipping_) line_ += bytes.substr(0, end);
    if (line_.size() > max_line_bytes_) {
      skipping_ = true;
      on_line(std::string_view(std::exchange(line_, {})).substr(0, max_line_bytes_), false);
    }
    if (end == std::string_view::npos) return;
    if (line_.ends_with('\r')) line_.pop_back();
    if (!std::exchange(skipping_, false)) on_line(std::exchange(line_, {}), true);
    bytes.remove_prefix(end + 1);
  }
}

}  // namespace spoke
