#pragma once

#include <string>
#include <string_view>

#include "shared/base/json.hpp"

// JSON as the agent CLIs' settings files have it: with comments, trailing commas and perhaps a byte
// order mark.
namespace spoke {

// It has to hold an object.
Result<Json> read_jsonc(std::string_view text);

// With every value where it was: the mark, comments and trailing commas become spaces.
std::string as_plain_json(std::string_view text);

// The end of the string that starts at `at`.
std::size_t past_string(std::string_view text, std::size_t at);

// `at` itself, unless a whole comment starts there.
std::size_t past_comment(std::string_view text, std::size_t at);

}  // namespace spoke
