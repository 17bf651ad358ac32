#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <string_view>

#include "node/process/keeper.hpp"
#include "node/process/process.hpp"

namespace spoke::node {
namespace {

pid_t leading_number(std::string_view text) {
  pid_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// 0 if the process is gone. The file reads "PID (NAME) STATE PARENT ...".
pid_t parent_of(int proc, pid_t process) {
  std::array<char, 32> path{};
  std::ranges::copy(std::string_view("/stat"),
                    std::to_chars(path.data(), path.data() + 16, process).ptr);
  const int file = ::openat(proc, path.data(), O_RDONLY);
  if (file < 0) return 0;
  std::array<char, 256> bytes{};
  std::ignore = ::read(file, bytes.data(), bytes.size() - 1);
  ::close(file);
  const std::string_view line(bytes.data());
  const auto name_end = line.rfind(')');
  return name_end == std::string_view::npos ? 0 : leading_number(line.substr(name_end + 4));
}

bool descends_from(int proc, pid_t process, pid_t ancestor) {
  while (process > 1) {
    process = parent_of(proc, process);
    if (process == ancestor) return true;
  }
  return false;
}

// Empty if the process is gone.
Path pid_namespace_of(pid_t process) {
  std::error_code gone;
  return std::filesystem::read_symlink("/proc/" + std::to_string(process) + "/ns/pid", gone);
}

template <class Visit>
void for_each_process(const Visit& visit) {
  const int proc = ::open("/proc", O_RDONLY | O_DIRECTORY);
  alignas(dirent64) std::array<char, 8192> entries{};
  for (ssize_t size = 0; (size = ::getdents64(proc, entries.data(), entries.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      at += entry->d_reclen;
      visit(proc, leading_number(entry->d_name));
    }
  }
  ::close(proc);
}

}  // namespace

void close_descriptors_from(int first) {
  ::closefrom(first);
}

void adopt_orphans() {
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::prctl(PR_SET_NAME, "keeper");  // `killall -9 spoke` must leave it to clean up.
}

void die_with_parent() {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void signal_descendants(int signal, int except_group) {
  for_each_process([&](int proc, pid_t process) {
    if (descends_from(proc, process, ::getpid()) && ::getpgid(process) != except_group) {
      ::kill(process, signal);
    }
  });
}

// The keeper's one child of its own is the program. A sandbox has its own process ids.
Leftovers leftovers_of(int keeper) {
  const Path outside = pid_namespace_of(keeper);
  int children = 0;
  bool has_sandbox = false;
  for_each_process([&](int proc, pid_t process) {
    if (!descends_from(proc, process, keeper)) return;
    if (parent_of(proc, process) == keeper) ++children;
    const Path its = pid_namespace_of(process);
    if (!its.empty() && its != outside) has_sandbox = true;
  });
  return children == 1 && !has_sandbox ? Leftovers::none : Leftovers::some;
}

std::vector<std::int64_t> ancestor_pids() {
  const int proc = ::open("/proc", O_RDONLY | O_DIRECTORY);
  std::vector<std::int64_t> ancestors;
  for (pid_t process = ::getppid(); process > 0; process = parent_of(proc, process)) {
    ancestors.push_back(process);
  }
  ::close(proc);
  return ancestors;
}

// The link gains " (deleted)" once an upgrade has replaced the file; the new one serves as well.
Path own_program() {
  const std::string path = std::filesystem::read_symlink("/proc/self/exe");
  return path.substr(0, path.rfind(" (deleted)"));
}

}  // namespace spoke::node
