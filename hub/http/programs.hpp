#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "shared/os/files.hpp"

namespace spoke::hub {

struct Program {
  std::string platform;  // Such as linux-arm64.
  std::string file;
  std::string sha256;
};

// The builds of `spoke` that a hub hands out: the one for its own platform, and the packed ones
// that scripts/package.sh makes. Any thread may use it.
class Programs {
 public:
  // With an empty `directory`, they are beside the hub's own program.
  explicit Programs(const Path& directory);

  // Those that are there now, the preferred one of a platform first. It reads each file that is
  // new or has changed.
  std::vector<Program> list();

  // Nothing unless `file` is the name of such a build.
  std::optional<Path> path_of(const std::string& file) const;

 private:
  struct Hashed {
    std::filesystem::file_time_type changed_at;
    std::uintmax_t size = 0;
    std::string sha256;
  };

  Path directory_;
  std::mutex mutex_;
  std::map<std::string, Hashed> hashed_;
};

}  // namespace spoke::hub
