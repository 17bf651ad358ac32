#include <fcntl.h>
#include <io.h>

#include <csignal>

#include "shared/os/platform.hpp"
#include "shared/os/system.hpp"
#include "shared/os/win32.hpp"

// Some builds of MinGW would replace an argument such as `*` with the names of files.
extern "C" {
int _dowildcard = 0;  // NOLINT: the C runtime names it
}

namespace spoke {
namespace {

// The console is the shell's too, so it gets its code pages back.
class Utf8Console {
 public:
  Utf8Console() {
    ::SetConsoleCP(CP_UTF8);
    ::SetConsoleOutputCP(CP_UTF8);
  }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() {
    ::SetConsoleCP(input_);
    ::SetConsoleOutputCP(output_);
  }

 private:
  UINT input_ = ::GetConsoleCP();
  UINT output_ = ::GetConsoleOutputCP();
};

}  // namespace

void prepare_standard_streams() {
  // At a keyboard, text mode is what makes Ctrl-Z end the input.
  if (!is_terminal(stdin)) ::_setmode(::_fileno(stdin), _O_BINARY);
  ::_setmode(::_fileno(stdout), _O_BINARY);
  ::_setmode(::_fileno(stderr), _O_BINARY);
  if (!is_terminal(stdout) && !is_terminal(stderr)) return;
  static const Utf8Console kConsole;
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    if (DWORD mode = 0; ::GetConsoleMode(::GetStdHandle(stream), &mode) != 0) {
      ::SetConsoleMode(::GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
}

// SIGBREAK is Ctrl-Break, by which one program asks another to stop, and a console that closes.
std::vector<int> stop_signals() {
  return {SIGINT, SIGTERM, SIGBREAK};
}

std::optional<int> hangup_signal() {
  return std::nullopt;
}

std::optional<int> reload_signal() {
  return std::nullopt;
}

bool listeners_reuse_addresses() {
  return false;
}

bool is_suspended(std::int64_t /*pid*/) {
  return false;
}

std::string started_as() {
  constexpr DWORD kLongestPath = 32768;
  std::wstring path(kLongestPath, L'\0');
  path.resize(::GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return std::filesystem::path(path).string();
}

}  // namespace spoke
