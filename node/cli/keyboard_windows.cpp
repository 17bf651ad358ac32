#include <conio.h>

#include <array>

#include "node/cli/keyboard.hpp"
#include "shared/os/system.hpp"
#include "shared/os/win32.hpp"

namespace spoke::node {

bool can_prompt() {
  return is_terminal(stdin) && is_terminal(stderr);
}

void show_prompt(const std::string& text) {
  ::FlushConsoleInputBuffer(::GetStdHandle(STD_INPUT_HANDLE));
  std::fputs(text.c_str(), stderr);
}

bool has_piped_input() {
  DWORD unread = 0;
  return PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), nullptr, 0, nullptr, &unread, nullptr) !=
             0 &&
         unread > 0;
}

// A console edits a line only during a read, so the first key begins one.
bool has_typed_line() {
  return ::_kbhit() != 0;
}

std::optional<std::string> read_typed_line() {
  constexpr wchar_t kCtrlZ = 0x1A;
  std::wstring line;
  while (!line.ends_with(L"\r\n")) {
    std::array<wchar_t, 1024> block{};
    DWORD size = 0;
    const BOOL read = ::ReadConsoleW(::GetStdHandle(STD_INPUT_HANDLE), block.data(),
                                     static_cast<DWORD>(block.size()), &size, nullptr);
    if (read == 0 || size == 0) return std::nullopt;
    line.append(block.data(), size);
  }
  if (line.starts_with(kCtrlZ)) return std::nullopt;
  return win32::narrow(line.substr(0, line.size() - 2));
}

}  // namespace spoke::node
