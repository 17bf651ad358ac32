#pragma once

#include "node/cli/context.hpp"

namespace spoke::node {

// False if it was not installed.
Result<bool> remove_service(const Context& context);

}  // namespace spoke::node
