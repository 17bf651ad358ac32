#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace spoke {

inline constexpr std::size_t kLongestHandle = 32;

// Upper case counts too: handles ignore case.
bool is_handle_character(char c);

// The nearest handle to a login or directory name: "my-app" for "My App".
std::string handle_from(std::string_view text, std::string_view if_empty);

// "builder-2", shortened if need be.
std::string numbered_handle(const std::string& handle, int number);

}  // namespace spoke
