#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/os/system.hpp"

namespace spoke::node {

// Absolute, with symbolic links followed as far as the path exists.
Path real_path(const Path& path);

// By name alone. A directory is within itself.
bool is_within(const Path& path, const Path& directory);
bool is_within_any(const Path& path, const std::vector<Path>& directories);

// The directory and each of its parents, nearest first. With `home`, the list ends before that
// directory or any above it.
std::vector<Path> with_parents(const Path& directory, const Path& home = {});

// Nothing if the directory cannot be read to its end.
std::optional<std::vector<Path>> list_directory(const Path& directory);

// The same, with no entries in that case.
std::vector<Path> entries_of(const Path& directory);

// The variable PATH, or nothing.
std::string search_path_of(const Environment& environment);

// False, too, if it cannot be looked at.
bool path_exists(const Path& path);

// For a tree that a run has written and that no process works in any more. Makes all of it
// readable and removable, and deletes its pipes and sockets, on which a reader would hang.
// Returns the size of its files. It follows no link.
std::int64_t reclaim_tree(const Path& directory);

// Removes such a tree.
void discard_tree(const Path& directory);

}  // namespace spoke::node
