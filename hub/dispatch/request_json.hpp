#pragma once

#include <string_view>
#include <vector>

#include "hub/domain/limits.hpp"
#include "shared/base/json.hpp"

// A peer's JSON, parsed only if it keeps to the hub's limits on depth and on the number of values.
namespace spoke::hub {

// An empty body is an empty object.
Result<Json> params_in(std::string_view body, const Limits& limits);

Result<std::vector<Json>> frames_in(std::string_view message, const Limits& limits);

}  // namespace spoke::hub
