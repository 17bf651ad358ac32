#pragma once

#include "node/isolation/git.hpp"

namespace spoke::node {

struct ThreadPatch {
  std::string text;
  bool was_applied = false;  // By Spoke, in this repository.
};

// The patches that Spoke has applied in a repository. Without it, they would look like the person's
// own edits. Each patch gets a line: its digest and, for a branch, the new commit.
class AppliedLog {
 public:
  AppliedLog(Git git, const Path& git_directory);

  // The repository has changed by now, so a failure here is no failure to apply.
  void add(const std::string& patch, const std::string& commit = "") const;

  // Says which of a thread's patches were applied. Both lists have the latest first. One on a
  // branch counts once that is merged, and none counts if an older one was applied after it.
  std::vector<ThreadPatch> look_up(const Words& patches) const;

 private:
  Git git_;
  Path file_;
};

}  // namespace spoke::node
