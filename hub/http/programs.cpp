#include "hub/http/programs.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "shared/base/sizes.hpp"
#include "shared/crypto/content.hpp"
#include "shared/os/platform.hpp"

namespace spoke::hub {
namespace {

struct Build {
  std::string_view platform;
  std::string_view file;
};

// A packed build comes first, because the program beside the hub may need its system's libraries.
constexpr std::array<Build, 6> kBuilds{{
    {"windows-x86_64", "spoke-windows-x86_64.zip"},
    {"linux-x86_64", "spoke-linux-x86_64.gz"},
    {"linux-arm64", "spoke-linux-arm64.gz"},
    {"macos-x86_64", "spoke-macos-x86_64.gz"},
    {"macos-arm64", "spoke-macos-arm64.gz"},
    {SPOKE_PLATFORM, SPOKE_PROGRAM},
}};

Path own_directory() {
  std::error_code unknown;
  return std::filesystem::canonical(started_as(), unknown).parent_path();
}

// Empty if the file cannot be read.
std::string sha256_of(const Path& path) {
  std::ifstream in(path, std::ios::binary);
  std::string piece(64 * kKiB, '\0');
  Sha256 hash;
  while (in.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    hash.add({piece.data(), static_cast<std::size_t>(in.gcount())});
  }
  return in.eof() ? hash.hex() : "";
}

}  // namespace

Programs::Programs(const Path& directory)
    : directory_(directory.empty() ? own_directory() : directory) {}

std::vector<Program> Programs::list() {
  const std::scoped_lock lock(mutex_);
  std::vector<Program> programs;
  for (const Build& build : kBuilds) {
    const std::string file(build.file);
    const auto path = path_of(file);
    if (!path) continue;
    std::error_code gone;
    const auto changed_at = std::filesystem::last_write_time(*path, gone);
    const auto size = std::filesystem::file_size(*path, gone);
    Hashed& known = hashed_[file];
    if (known.sha256.empty() || known.changed_at != changed_at || known.size != size) {
      known = {changed_at, size, sha256_of(*path)};
    }
    if (!known.sha256.empty())
      programs.push_back({std::string(build.platform), file, known.sha256});
  }
  return programs;
}

std::optional<Path> Programs::path_of(const std::string& file) const {
  if (directory_.empty() || std::ranges::count(kBuilds, file, &Build::file) == 0) return {};
  std::error_code missing;
  const Path path = directory_ / file;
  return std::filesystem::is_regular_file(path, missing) ? std::optional(path) : std::nullopt;
}

}  // namespace spoke::hub
