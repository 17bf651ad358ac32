#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "shared/os/untrusted_paths.hpp"

namespace spoke {

Result<File> open_without_links(const Path& base, const Path& relative) {
  const Path path = base / relative;
  int at = AT_FDCWD;
  for (const Path& part : relative) {
    // Without O_NONBLOCK, opening a FIFO would wait for its writer.
    const int next = ::openat(at, (at == AT_FDCWD ? base / part : part).c_str(),
                              O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    const int cause = errno;
    if (at != AT_FDCWD) ::close(at);
    errno = cause;
    if (next < 0) return file_error("read", path);
    at = next;
  }
  struct stat status{};
  const bool regular = ::fstat(at, &status) == 0 && S_ISREG(status.st_mode);
  if (File file{regular ? ::fdopen(at, "rb") : nullptr}) return file;
  if (at != AT_FDCWD) ::close(at);
  return fail(Errc::invalid_request, path.string() + " is not a regular file");
}

Result<> make_new_private_directory(const Path& path) {
  if (::mkdir(path.c_str(), S_IRWXU) == 0) return {};
  return file_error("make the temporary directory", path);
}

}  // namespace spoke
