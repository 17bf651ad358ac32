#include "shared/protocol/handle.hpp"

#include "shared/protocol/text.hpp"

namespace spoke {

bool is_handle_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
         c == '_';
}

std::string handle_from(std::string_view text, std::string_view if_empty) {
  std::string handle;
  for (const char c : lower_ascii(text)) {
    if (is_handle_character(c)) {
      handle += c;
    } else if (!handle.empty() && !handle.ends_with('-')) {
      handle += '-';
    }
  }
  const auto kept = trim(std::string_view(handle).substr(0, kLongestHandle), "-");
  return std::string(kept.empty() ? if_empty : kept);
}

std::string numbered_handle(const std::string& handle, int number) {
  const std::string suffix = "-" + std::to_string(number);
  return handle.substr(0, kLongestHandle - suffix.size()) + suffix;
}

}  // namespace spoke
