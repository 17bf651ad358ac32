#pragma once

#include <string_view>

#include "shared/base/error.hpp"

namespace spoke {

// Refuses what git would not take as the name of a branch, or would read as something else.
Result<> check_branch_name(std::string_view field, std::string_view name);

}  // namespace spoke
