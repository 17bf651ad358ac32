#pragma once

#include "shared/base/json.hpp"

namespace spoke::node::mcp {

// A method's result as a model needs it: without the fields that it has no use for, and with long
// text cut, but with nothing renamed. It stays JSON, so a message's text cannot pose as anything
// around it.
Json compact(const Json& result);

// The result of a tasks method. A list leaves out the bodies.
Json compact_tasks(const Json& result);

}  // namespace spoke::node::mcp
