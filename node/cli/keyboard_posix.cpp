#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>

#include "node/cli/keyboard.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

// The system stops a background job that reads its terminal.
bool is_background_job() {
  const pid_t foreground = ::tcgetpgrp(STDIN_FILENO);
  return foreground > 0 && foreground != ::getpgrp();
}

}  // namespace

bool can_prompt() {
  return is_terminal(stdin) && is_terminal(stderr) && !is_background_job();
}

void show_prompt(const std::string& text) {
  ::tcflush(STDIN_FILENO, TCIFLUSH);
  std::fputs(text.c_str(), stderr);
}

bool has_piped_input() {
  constexpr int kWaitMs = 100;
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  int unread = 0;
  return !is_terminal(stdin) && poll(&input, 1, kWaitMs) > 0 &&
         ioctl(STDIN_FILENO, FIONREAD, &unread) == 0 && unread > 0;
}

bool has_typed_line() {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return !is_background_job() && ::poll(&input, 1, 0) > 0;
}

// A byte at a time, so that no later line waits in a buffer where `poll` cannot see it.
std::optional<std::string> read_typed_line() {
  std::string line;
  while (true) {
    char byte = 0;
    const ssize_t size = ::read(STDIN_FILENO, &byte, 1);
    if (size < 0 && errno == EINTR) continue;
    if (size <= 0) return std::nullopt;
    if (byte == '\n') return line;
    line += byte;
  }
}

}  // namespace spoke::node
