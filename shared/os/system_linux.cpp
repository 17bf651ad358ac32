#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "shared/os/platform.hpp"
#include "shared/os/system.hpp"

namespace spoke {

Path user_data_directory() {
  return environment_variable("XDG_DATA_HOME").value_or(user_home_directory() / ".local/share");
}

std::string started_as() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel hands the pointer over as a number
  const auto* const path = reinterpret_cast<const char*>(::getauxval(AT_EXECFN));
  return path == nullptr ? "" : path;
}

// The state follows the program's name, which can itself hold a bracket.
bool is_suspended(std::int64_t pid) {
  const std::string stat = read_file("/proc/" + std::to_string(pid) + "/stat").value_or("");
  return stat.substr(stat.rfind(')') + 1).starts_with(" T");
}

Result<> sync_disk(const Path& directory) {
  const int handle = ::open(directory.c_str(), O_RDONLY | O_CLOEXEC);
  if (handle < 0) return file_error("open", directory);
  const Result<> result = ::syncfs(handle) == 0 ? Result<>() : file_error("sync", directory);
  ::close(handle);
  return result;
}

void prepare_to_serve() {
  std::signal(SIGPIPE, SIG_IGN);
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
  }
}

}  // namespace spoke
