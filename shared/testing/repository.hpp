#pragma once

#include "shared/testing/child.hpp"

namespace spoke::testing {

// Runs a shell script in the directory, where git knows who commits. Returns what it printed. A
// failure ends the test.
std::string shell_in(const Path& directory, const std::string& script);

// Commits all that is there, making the directory a repository first if it is none.
void commit_all(const Path& directory);

}  // namespace spoke::testing
