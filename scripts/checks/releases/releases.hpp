#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "shared/os/files.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::testing {

// Each folder here is what record.sh kept of one release, and never changes.
inline std::vector<std::string> releases() {
  std::vector<std::string> versions;
  for (const auto& entry : std::filesystem::directory_iterator(SPOKE_RELEASES)) {
    if (entry.is_directory()) versions.push_back(entry.path().filename());
  }
  std::ranges::sort(versions);
  return versions;
}

inline std::string kept_of(const std::string& release, const std::string& file) {
  return must(read_file(Path(SPOKE_RELEASES) / release / file));
}

}  // namespace spoke::testing
