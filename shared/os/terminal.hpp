#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace spoke {

enum class Colour { bold, dim, red, green, yellow };

// Plain unless the stream is a terminal and NO_COLOR is unset.
std::string paint(std::FILE* stream, Colour colour, std::string_view text);

// `say` prints a result on stdout; the others print on stderr. All escape control characters.
void say(std::string_view line);
void note(std::string_view line);
void warn(std::string_view line);

// Writes the text unescaped, and flushes. Throws once nobody reads stdout any more.
void write_out(std::string_view text);

}  // namespace spoke
