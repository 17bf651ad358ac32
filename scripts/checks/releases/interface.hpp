#pragma once

#include "shared/base/json.hpp"

namespace spoke::testing {

// What programs can be written against, as the built `spoke` and `spoke-hub` describe it: a JSON
// Schema for each "KIND NAME". The kinds are `params`, `result`, `event` and `type` of the API,
// `tool` of MCP, and `command`, whose properties are its flags and numbered arguments.
Json built_interface();

}  // namespace spoke::testing
