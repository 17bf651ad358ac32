#pragma once

#include <vector>

#include "shared/os/files.hpp"

// A directory that is no repository has no commit to tell the project from its owner's secrets, so
// they are told apart by name.
namespace spoke::node {

// Any name that starts with a dot, but for a few that are plainly a project's; keys; credentials.
bool is_secret_name(const Path& name);

// The outermost secret files and directories, and the sockets, which a read-only mount leaves open.
Result<std::vector<Path>> find_secret_files(const Path& folder);

}  // namespace spoke::node
