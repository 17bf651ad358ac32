#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace spoke {

bool is_utf8(std::string_view bytes);

// Invalid UTF-8, and NUL, which no store or command line can carry, become U+FFFD.
std::string to_text(std::string_view bytes);

// The longest start of `text` that fits and ends between characters.
std::string_view cut_text(std::string_view text, std::size_t max_bytes);

// Safe for a terminal: without control characters, other than newline and tab, and without the
// marks that reorder text. Common escape sequences go whole; what is left of others is inert.
std::string printable(std::string_view bytes);

// The same on one line, so that it cannot pose as a line of ours.
std::string printable_line(std::string_view bytes);

std::string lower_ascii(std::string_view text);
std::string_view trim(std::string_view text, std::string_view edges = " \t\r\n");

// The non-empty pieces between any of the separators.
std::vector<std::string> split(std::string_view text, std::string_view separators);

// "256 KiB", for limits.
std::string format_bytes(std::int64_t bytes);

// Turns a byte stream into text, holding back a character that has only partly arrived.
class TextDecoder {
 public:
  std::string feed(std::string_view bytes);
  std::string finish();

 private:
  std::string held_;
};

// Turns a byte stream into lines, in bounded memory.
class LineSplitter {
 public:
  // A line past the limit is reported once, at once, as its start with `whole` false.
  using OnLine = std::function<void(std::string_view line, bool whole)>;

  explicit LineSplitter(std::size_t max_line_bytes) : max_line_bytes_(max_line_bytes) {}
  void feed(std::string_view bytes, const OnLine& on_line);

 private:
  std::size_t max_line_bytes_;
  std::string line_;
  bool skipping_ = false;
};

}  // namespace spoke
