#pragma once

#include <string>
#include <string_view>

#include "shared/base/error.hpp"

// Adding whole lines to someone's file, so that taking them out again gives back its every byte.
namespace spoke::node {

// Where the text starts, past any byte order mark.
std::size_t text_start(std::string_view text);

// `lines`, with the line ends that `text` uses.
std::string with_line_ends_of(std::string_view text, std::string_view lines);

// Past the end of the line that holds `at`.
std::size_t next_line(std::string_view text, std::size_t at);

// After a blank line. `lines` ends with a newline.
std::string append_lines(std::string text, std::string_view lines);

// With the blank line before them, if there is one.
std::string erase_lines(std::string text, std::size_t begin, std::size_t end);

// Spoke's marked block in a Markdown file. Both refuse marks that do not pair up.
Result<std::string> put_block(std::string text, std::string_view body);
Result<std::string> erase_block(std::string text);

}  // namespace spoke::node
