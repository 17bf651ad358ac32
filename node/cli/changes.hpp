#pragma once

#include <string>

#include "shared/api/records.hpp"

namespace spoke::node {

// What the run changed and how to get that, in a few lines. Empty if it changed nothing.
std::string describe_change(const Run& run);

}  // namespace spoke::node
