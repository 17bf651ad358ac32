#pragma once

#include "node/providers/common/access.hpp"
#include "node/providers/common/cli.hpp"

namespace spoke::node {

// OpenCode, through `opencode acp`, with its database for what that leaves out.
extern const Provider kOpenCodeProvider;
extern const Cli kOpenCodeCli;

inline constexpr const char* kOpenCodeConfigVariable = "OPENCODE_CONFIG_CONTENT";

Result<Json> opencode_inline_config(const Environment& environment);
Result<Launch> opencode_launch(const Turn& turn);

// It runs a project's plugins whatever it is told, so it starts in an empty directory, and only
// its shell goes to the checkout.
Result<> isolate_opencode(Turn& turn);
Verdict judge_opencode_command(const Turn& turn, const std::string& command);

}  // namespace spoke::node
