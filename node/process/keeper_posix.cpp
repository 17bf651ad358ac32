#include <fcntl.h>
#include <poll.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <optional>
#include <tuple>

#include "node/process/keeper.hpp"

namespace spoke::node {
namespace {

constexpr int kStartFailure = 3;
constexpr int kLifeline = 4;
constexpr int kPollMs = 5;
constexpr Duration kKillLimit = std::chrono::seconds(10);  // A setuid child cannot be killed.

void tell(int descriptor, int value) {
  std::ignore = ::write(descriptor, &value, sizeof value);
}

[[noreturn]] void fail_to_start() {
  tell(kStartFailure, errno);
  ::_exit(1);
}

// Leaves exactly these open, numbered from 0.
void renumber(Descriptors descriptors) {
  constexpr int kCount = std::tuple_size_v<Descriptors>;
  for (int& each : descriptors) each = ::fcntl(each, F_DUPFD, kCount);
  int number = 0;
  for (const int each : descriptors) ::dup2(each, number++);
  close_descriptors_from(kCount);
  ::fcntl(kStartFailure, F_SETFD, FD_CLOEXEC);
  ::fcntl(kLifeline, F_SETFD, FD_CLOEXEC);
}

sigset_t no_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  return signals;
}

[[noreturn]] void become(const Image& image) {
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  const sigset_t none = no_signals();
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  if (*image.directory == '\0' || ::chdir(image.directory) == 0) {
    ::execve(image.program, image.arguments, image.environment);
  }
  fail_to_start();
}

class Family {
 public:
  explicit Family(pid_t head) : head_(head) {}

  // Until the program ends or the lifeline closes. Signals stay blocked, but for SIGCHLD here.
  void watch() {
    sigset_t others;
    sigfillset(&others);
    sigdelset(&others, SIGCHLD);
    while (any_left() && !status_) {
      fd_set readable;
      FD_ZERO(&readable);
      FD_SET(kLifeline, &readable);
      if (::pselect(kLifeline + 1, &readable, nullptr, nullptr, nullptr, &others) <= 0) continue;
      if (::read(kLifeline, &idle_, sizeof idle_) <= 0) return;
    }
  }

  int end(Duration grace) {
    if (idle_ && !status_) ::kill(-head_, SIGKILL);
    if (any_left()) send(SIGTERM);
    for (auto left = grace.count(); left > 0 && any_left(); left -= kPollMs) pause();
    for (auto left = kKillLimit.count(); left > 0 && any_left(); left -= kPollMs) {
      send(SIGKILL);
      pause();
    }
    return status_.value_or(SIGKILL);
  }

 private:
  static void pause() { ::poll(nullptr, 0, kPollMs); }

  bool any_left() {
    int status = 0;
    pid_t ended = 0;
    while ((ended = ::waitpid(-1, &status, WNOHANG)) > 0) {
      if (ended == head_) status_ = status;
    }
    return ended == 0 || ::kill(-head_, 0) == 0;
  }

  // The group comes last, since on macOS only a living parent leads to those that have left it.
  void send(int signal) const {
    signal_descendants(signal, head_);
    ::kill(-head_, signal);
  }

  pid_t head_;
  bool idle_ = false;
  std::optional<int> status_;
};

}  // namespace

void keep(const Image& image, const Descriptors& descriptors, Duration grace) {
  ::setsid();
  renumber(descriptors);
  adopt_orphans();
  std::signal(SIGCHLD, [](int) {});
  const pid_t program = ::fork();
  if (program < 0) fail_to_start();
  ::setpgid(program, program);  // In both, so that it holds whichever runs first.
  if (program == 0) {
    die_with_parent();
    become(image);
  }
  for (int descriptor = 0; descriptor < kLifeline; ++descriptor) ::close(descriptor);

  Family family(program);
  family.watch();
  tell(kLifeline, family.end(grace));
  ::_exit(0);
}

void detach(const Image& image, const Descriptors& descriptors) {
  ::setsid();
  renumber(descriptors);
  const pid_t program = ::fork();
  if (program < 0) fail_to_start();
  if (program == 0) become(image);
  ::_exit(0);
}

}  // namespace spoke::node
