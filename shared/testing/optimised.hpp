#pragma once

#include <string>

namespace spoke::testing {

// Like `built`, for a command that only sets the scene. With `scripts/test.sh --optimised` it is
// the optimised `spoke` or `spoke-hub`, which takes a fraction of a sanitized one's time.
std::string optimised(const std::string& program);

}  // namespace spoke::testing
