#pragma once

#include "shared/base/json.hpp"

// The method table, written out for app authors.
namespace spoke::hub {

// OpenAPI 3.1, of every method and resource route that HTTP serves.
const Json& openapi_document();

}  // namespace spoke::hub
