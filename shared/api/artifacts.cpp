#include "shared/api/artifacts.hpp"

#include <utf8.h>

#include <array>

#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke {
namespace {

constexpr std::size_t kLongestFileName = 100;

// Controls, spaces, marks that hide or reorder text, and punctuation that can pass for ASCII's.
constexpr auto kUnsafeRanges = std::to_array<std::pair<char32_t, char32_t>>({{0x80, 0xBF},
                                                                             {0x2B0, 0x2FF},
                                                                             {0x61C, 0x61C},
                                                                             {0x1680, 0x1680},
                                                                             {0x180E, 0x180E},
                                                                             {0x2000, 0x2BFF},
                                                                             {0x3000, 0x3003},
                                                                             {0xFE00, 0xFE6F},
                                                                             {0xFEFF, 0xFF0F},
                                                                             {0xFF1A, 0xFF20},
                                                                             {0xFF3B, 0xFF40},
                                                                             {0xFF5B, 0xFF65},
                                                                             {0xFFF0, 0xFFFF},
                                                                             {0xE0000, 0x10FFFF}});

bool is_plain(char32_t c) {
  if (c >= 0x80) {
    return std::ranges::none_of(kUnsafeRanges,
                                [c](auto range) { return c >= range.first && c <= range.second; });
  }
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' ||
         c == '-';
}

bool is_windows_device(const std::string& name) {
  std::string stem = lower_ascii(name.substr(0, name.find('.')));
  if (stem.size() == 4 && stem.back() >= '0' && stem.back() <= '9') stem.back() = '#';
  return contains(split("con prn aux nul com# lpt#", " "), stem);
}

}  // namespace

Result<> check_artifact_size(std::int64_t size, const InputLimits& limits) {
  if (size <= limits.artifact_bytes) return {};
  return fail(Errc::too_large,
              "the file is over the limit of " + format_bytes(limits.artifact_bytes));
}

std::string safe_file_name(std::string_view name) {
  std::string safe;
  for (const char32_t c : utf8::utf8to32(to_text(name.substr(name.find_last_of("/\\") + 1)))) {
    if (is_plain(c) || !safe.ends_with('_')) utf8::append(is_plain(c) ? c : U'_', safe);
  }
  // The end is kept, because it says what kind of file this is.
  if (safe.size() > kLongestFileName) safe.erase(0, safe.size() - kLongestFileName);
  while (!is_utf8(safe)) safe.erase(0, 1);
  safe = std::string(trim(safe, ".-"));
  if (safe.empty()) return "file";
  return is_windows_device(safe) ? "_" + safe : safe;
}

}  // namespace spoke
