#pragma once

#include <string>
#include <vector>

#include "shared/os/files.hpp"

namespace spoke::node {

// A copy of some of a work tree's files, as they were before a patch was written over them.
// It follows no link. Its calls throw std::filesystem::filesystem_error.
class Backup {
 public:
  // `paths` are from `root`, and need not exist. `store` is a new directory for the copies.
  Backup(const Path& root, std::vector<std::string> paths, const Path& store);

  // Puts back what was there, and removes what was not.
  void restore() const;
  void discard() const;

 private:
  bool is_behind_link(const std::string& path) const;

  Path root_;
  std::vector<std::string> paths_;
  Path store_;
};

}  // namespace spoke::node
