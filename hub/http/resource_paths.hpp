#pragma once

#include "shared/base/json.hpp"

namespace spoke::hub {

// The OpenAPI paths of the routes that name a thing, derived from those of the methods behind them.
// `feed_start` is the schema of what says where a stream starts.
Json resource_paths(const Json& method_paths, const Json& feed_start);

}  // namespace spoke::hub
