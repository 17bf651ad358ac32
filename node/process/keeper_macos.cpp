#include <libproc.h>
#include <mach-o/dyld.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <span>

#include "node/process/keeper.hpp"
#include "node/process/process.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxChildren = 1024;
constexpr int kMaxGenerations = 32;

// How many items a call of libproc has filled in.
template <class Item>
std::size_t items_in(int bytes) {
  return static_cast<std::size_t>(std::max(bytes, 0)) / sizeof(Item);
}

// 0 if the process is gone.
pid_t parent_of(pid_t process) {
  proc_bsdshortinfo info{};
  ::proc_pidinfo(process, PROC_PIDT_SHORTBSDINFO, 0, &info, sizeof info);
  return static_cast<pid_t>(info.pbsi_ppid);
}

// Descendants first: once a process ends, launchd adopts its children and we cannot find them.
void signal_below(pid_t parent, int signal, int except_group, int generations) {
  if (generations == 0) return;
  std::array<pid_t, kMaxChildren> children{};
  const int bytes = ::proc_listpids(PROC_PPID_ONLY, static_cast<std::uint32_t>(parent),
                                    children.data(), sizeof children);
  for (const pid_t child : std::span(children).first(items_in<pid_t>(bytes))) {
    if (child <= 0) continue;
    signal_below(child, signal, except_group, generations - 1);
    if (::getpgid(child) != except_group) ::kill(child, signal);
  }
}

}  // namespace

// There is no closefrom. The list is in rising order, so each pass closes some of those we want.
void close_descriptors_from(int first) {
  std::array<proc_fdinfo, 256> open{};
  for (bool closed = true; closed;) {
    closed = false;
    const int bytes = ::proc_pidinfo(::getpid(), PROC_PIDLISTFDS, 0, open.data(), sizeof open);
    for (const proc_fdinfo& each : std::span(open).first(items_in<proc_fdinfo>(bytes))) {
      if (each.proc_fd >= first && ::close(each.proc_fd) == 0) closed = true;
    }
  }
}

// macOS has no subreapers. The keeper still reaches an orphan through its process group.
void adopt_orphans() {}

// macOS has no parent-death signal, so a program outlives a keeper that is itself killed.
void die_with_parent() {}

void signal_descendants(int signal, int except_group) {
  signal_below(::getpid(), signal, except_group, kMaxGenerations);
}

Leftovers leftovers_of(int /*keeper*/) {
  return Leftovers::unknown;
}

std::vector<std::int64_t> ancestor_pids() {
  std::vector<std::int64_t> ancestors;
  for (pid_t process = ::getppid(); process > 0; process = parent_of(process)) {
    ancestors.push_back(process);
  }
  return ancestors;
}

// A link is left unresolved: Homebrew's stays through an upgrade, and its target does not.
Path own_program() {
  std::uint32_t size = 0;
  ::_NSGetExecutablePath(nullptr, &size);
  std::vector<char> path(size);
  ::_NSGetExecutablePath(path.data(), &size);
  return std::filesystem::absolute(path.data()).lexically_normal();
}

}  // namespace spoke::node
