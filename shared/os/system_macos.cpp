#include <libproc.h>
#include <mach-o/dyld.h>
#include <sys/proc.h>
#include <sys/resource.h>
#include <sys/syslimits.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "shared/os/platform.hpp"
#include "shared/os/system.hpp"

namespace spoke {

Path user_data_directory() {
  return user_home_directory() / "Library/Application Support";
}

std::string started_as() {
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  return ::_NSGetExecutablePath(path.data(), &size) == 0 ? path.data() : "";
}

bool is_suspended(std::int64_t pid) {
  proc_bsdinfo info{};
  return ::proc_pidinfo(static_cast<int>(pid), PROC_PIDTBSDINFO, 0, &info, sizeof info) > 0 &&
         info.pbi_status == SSTOP;
}

Result<> sync_disk(const Path& /*directory*/) {
  ::sync();
  return {};
}

// The hard limit is usually "unlimited", which macOS refuses as the soft one.
void prepare_to_serve() {
  std::signal(SIGPIPE, SIG_IGN);
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < OPEN_MAX) {
    files.rlim_cur = std::min<rlim_t>(files.rlim_max, OPEN_MAX);
    ::setrlimit(RLIMIT_NOFILE, &files);
  }
}

}  // namespace spoke
