#include "node/isolation/paths.hpp"

#include <algorithm>

#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {

namespace fs = std::filesystem;

Path real_path(const Path& path) {
  std::error_code error;
  const Path absolute = fs::absolute(path.empty() ? "." : path, error);
  const Path best = resolve_links(absolute).value_or(absolute);
  return best.has_filename() ? best : best.parent_path();
}

bool is_within(const Path& path, const Path& directory) {
  return std::ranges::mismatch(directory, path).in1 == directory.end();
}

bool is_within_any(const Path& path, const std::vector<Path>& directories) {
  return std::ranges::any_of(directories, [&](const Path& each) { return is_within(path, each); });
}

std::vector<Path> with_parents(const Path& directory, const Path& home) {
  std::vector<Path> all;
  for (Path each = directory; !is_within(home, each); each = each.parent_path()) {
    all.push_back(each);
    if (!each.has_relative_path()) break;
  }
  return all;
}

std::optional<std::vector<Path>> list_directory(const Path& directory) {
  std::vector<Path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(directory, error), end; !error && entry != end;
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  if (error) return std::nullopt;
  return entries;
}

std::vector<Path> entries_of(const Path& directory) {
  return list_directory(directory).value_or(std::vector<Path>());
}

std::string search_path_of(const Environment& environment) {
  return environment.contains("PATH") ? environment.at("PATH") : "";
}

bool path_exists(const Path& path) {
  std::error_code unknown;
  return fs::exists(path, unknown);
}

std::int64_t reclaim_tree(const Path& directory) {
  std::int64_t bytes = 0;
  std::error_code ignored;
  for (std::vector<Path> pending{directory}; !pending.empty();) {
    const Path path = std::move(pending.back());
    pending.pop_back();
    const fs::file_status status = fs::symlink_status(path, ignored);
    const auto grant = [&](fs::perms needed) {
      if ((status.permissions() & needed) == needed) return;
      fs::permissions(path, needed, fs::perm_options::add, ignored);
    };
    if (fs::is_directory(status)) {
      grant(fs::perms::owner_all);
      std::ranges::move(entries_of(path), std::back_inserter(pending));
    } else if (fs::is_regular_file(status)) {
      grant(fs::perms::owner_read);
      bytes += static_cast<std::int64_t>(fs::file_size(path, ignored));
    } else if (fs::is_other(status)) {
      fs::remove(path, ignored);
    }
  }
  return bytes;
}

void discard_tree(const Path& directory) {
  reclaim_tree(directory);
  remove_tree(directory);
}

}  // namespace spoke::node
