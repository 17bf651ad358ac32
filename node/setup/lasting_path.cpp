#include "node/setup/lasting_path.hpp"

#include "node/process/process.hpp"
#include "shared/os/platform.hpp"

namespace spoke::node {

Path lasting_path(const Environment& environment) {
  namespace fs = std::filesystem;
  const auto on_path = find_program({.command = {"spoke"}, .environment = environment});
  for (const Path& spelling : {Path(started_as()), on_path.value_or(Path())}) {
    std::error_code error;
    Path link = fs::absolute(spelling, error).lexically_normal();
    if (fs::equivalent(link, own_program(), error) && link != fs::canonical(link, error)) {
      return link;
    }
  }
  return own_program();
}

}  // namespace spoke::node
