#pragma once

#include <string>
#include <vector>

#include "shared/base/json.hpp"

namespace spoke::testing {

// Each way in which a program written against `released` could fail against `now`. Both are as
// `built_interface` gives them. Whatever is only added is no break.
std::vector<std::string> breaks(const Json& released, const Json& now);

}  // namespace spoke::testing
