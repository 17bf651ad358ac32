#include "shared/base/handle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/base/romanise.hpp"
#include "shared/base/text.hpp"

namespace spoke {
namespace {

// Keeps names apart whose letters a handle cannot hold. It is FNV-1a, cut to 24 bits.
std::string tag_of(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return "";
  std::uint32_t hash = 2'166'136'261;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16'777'619;
  return fmt::format("-{:06x}", hash >> 8);
}

}  // namespace

bool is_handle_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
         c == '_';
}

std::string handle_from(std::string_view text, std::string_view if_empty) {
  const std::string letters = romanise(text);
  std::string handle;
  for (const char c : letters) {
    if (is_handle_character(c)) {
      handle += c;
    } else if (!handle.empty() && !handle.ends_with('-')) {
      handle += '-';
    }
  }
  const std::string tag = tag_of(letters);
  const auto kept = trim(std::string_view(handle).substr(0, kLongestHandle - tag.size()), "-");
  return std::string(kept.empty() ? if_empty : kept) + tag;
}

std::string numbered_handle(const std::string& handle, int number) {
  const std::string suffix = "-" + std::to_string(number);
  return handle.substr(0, kLongestHandle - suffix.size()) + suffix;
}

}  // namespace spoke
