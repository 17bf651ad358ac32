#include "shared/os/terminal.hpp"

#include <fmt/core.h>

#include <array>

#include "shared/base/text.hpp"
#include "shared/os/system.hpp"

namespace spoke {

std::string paint(std::FILE* stream, Colour colour, std::string_view text) {
  constexpr std::array kCodes{1, 2, 31, 32, 33};
  const bool plain = !is_terminal(stream) || environment_variable("NO_COLOR") ||
                     environment_variable("TERM") == "dumb";
  if (plain) return printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(colour)),
                     printable(text));
}

void say(std::string_view line) {
  write_out(printable(line) + "\n");
}

void note(std::string_view line) {
  std::fputs((printable(line) + "\n").c_str(), stderr);
}

void warn(std::string_view line) {
  std::fputs((paint(stderr, Colour::yellow, line) + "\n").c_str(), stderr);
}

void write_out(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
}

}  // namespace spoke
