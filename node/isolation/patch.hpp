#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/api/records.hpp"

namespace spoke::node {

// From the output of git's `--numstat -z`.
Change summarise(const std::vector<std::string>& counts, const std::string& base);

// Every path in that output: of a rename, both.
std::vector<std::string> paths_in(const std::vector<std::string>& counts);

// Whether git, CI, a shell, a package manager, an editor or an agent acts on this file unasked.
bool is_autorun(std::string_view path);

}  // namespace spoke::node
