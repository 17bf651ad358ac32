#include "node/isolation/backup.hpp"

#include <algorithm>

#include "node/isolation/paths.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

namespace fs = std::filesystem;

bool is_file_or_link(const Path& path) {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(path, absent);
  return fs::is_regular_file(status) || fs::is_symlink(status);
}

void copy_with_parents(const Path& from, const Path& to) {
  fs::create_directories(to.parent_path());
  fs::copy(from, to, fs::copy_options::copy_symlinks);
}

bool is_same(const Path& a, const Path& b) {
  if (is_link(a) || is_link(b)) {
    return is_link(a) && is_link(b) && fs::read_symlink(a) == fs::read_symlink(b);
  }
  return is_file_or_link(a) && is_file_or_link(b) &&
         fs::status(a).permissions() == fs::status(b).permissions() &&
         read_file(a).value_or("") == read_file(b).value_or("");
}

}  // namespace

// Sorted, so that a link which has replaced a directory is dealt with before the paths under it.
Backup::Backup(const Path& root, std::vector<std::string> paths, const Path& store)
    : root_(real_path(root)), paths_(std::move(paths)), store_(real_path(store)) {
  std::ranges::sort(paths_);
  for (const std::string& path : paths_) {
    if (!is_behind_link(path) && is_file_or_link(root_ / path)) {
      copy_with_parents(root_ / path, store_ / path);
    }
  }
}

bool Backup::is_behind_link(const std::string& path) const {
  const Path parent = (root_ / path).parent_path();
  return real_path(parent) != parent;
}

void Backup::restore() const {
  std::vector<std::string> lost;
  for (const std::string& path : paths_) {
    const Path file = root_ / path;
    const Path copy = store_ / path;
    const bool was_there =
        real_path(copy.parent_path()) == copy.parent_path() && is_file_or_link(copy);
    if (is_behind_link(path) || (was_there && is_same(file, copy))) continue;
    // A directory in the place of a file is the patch's.
    if (was_there || is_file_or_link(file)) remove_tree(file);
    if (was_there) lost.push_back(path);
  }
  for (const std::string& path : lost) copy_with_parents(store_ / path, root_ / path);
}

void Backup::discard() const {
  remove_tree(store_);
}

}  // namespace spoke::node
