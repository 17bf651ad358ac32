#include "node/isolation/applied_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/base/text.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::node {

AppliedLog::AppliedLog(Git git, const Path& git_directory)
    : git_(std::move(git)), file_(git_directory / "spoke-applied.log") {}

void AppliedLog::add(const std::string& patch, const std::string& commit) const {
  std::ignore = write_file(
      file_, fmt::format("{}{} {}\n", read_file(file_).value_or(""), digest(patch), commit));
}

std::vector<ThreadPatch> AppliedLog::look_up(const Words& patches) const {
  std::vector<ThreadPatch> thread;
  Words digests;
  for (const std::string& patch : patches) {
    thread.push_back({patch});
    digests.push_back(digest(patch));
  }
  for (const std::string& line : split(read_file(file_).value_or(""), "\n")) {
    const auto found = std::ranges::find(digests, line.substr(0, line.find(' ')));
    if (found == digests.end()) continue;
    const std::string commit = line.substr(line.find(' ') + 1);
    if (!commit.empty() && !git_.run({"merge-base", "--is-ancestor", commit, "HEAD"})) continue;
    const auto applied = thread.begin() + (found - digests.begin());
    for (auto later = thread.begin(); later != applied; ++later) later->was_applied = false;
    applied->was_applied = true;
  }
  return thread;
}

}  // namespace spoke::node
