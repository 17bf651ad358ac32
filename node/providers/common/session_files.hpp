#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "node/isolation/paths.hpp"
#include "node/providers/common/json_view.hpp"

// Reading what providers keep on disk. Their layouts are private, so every part may be missing.
namespace spoke::node {

// The first non-empty text that `pick` finds among the first lines of a file of JSON lines.
std::string find_in_first_lines(const Path& file, const std::function<std::string(JsonView)>& pick);

bool is_running(std::int64_t pid);

// Whether some process holds the kind of lock that flock takes, which FileLock cannot see.
bool is_flocked(const Path& file);

}  // namespace spoke::node
