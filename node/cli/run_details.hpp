#pragma once

#include "node/cli/context.hpp"
#include "shared/base/id.hpp"

namespace spoke::node {

// `spoke run show`.
Result<> show_run(const Context& context, const RunId& id);

}  // namespace spoke::node
