#pragma once

#include "node/providers/common/cli.hpp"

namespace spoke::node {

// OpenCode, through `opencode acp`, with its database for what that leaves out.
extern const Provider kOpenCodeProvider;
extern const Cli kOpenCodeCli;

Result<Launch> opencode_launch(const Turn& turn);

}  // namespace spoke::node
