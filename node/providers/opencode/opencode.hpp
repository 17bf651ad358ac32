#pragma once

#include "node/providers/common/access.hpp"
#include "node/providers/common/cli.hpp"
#include "node/providers/opencode/opencode_server.hpp"

namespace spoke::node {

// OpenCode, through `opencode acp`, with its database for what that leaves out.
extern const Provider kOpenCodeProvider;
extern const Cli kOpenCodeCli;

inline constexpr const char* kOpenCodeConfigVariable = "OPENCODE_CONFIG_CONTENT";

Result<Json> opencode_inline_config(const Environment& environment);

// The owner's files, then the project's, then the inline config, merged.
Result<Json> opencode_owners_config(const Path& project, const Environment& environment);

// Blocks while it searches the project for links.
Result<Launch> opencode_launch(const Turn& turn, const OpenCodeServer& server,
                               const std::stop_token& stop = {});

// For a turn in the owner's directory. OpenCode runs a project's plugins and tools as it starts.
Result<> refuse_project_code(const Turn& turn);

// The links that lead out of the directory, which OpenCode's file tools would follow. Nothing if
// the directory is too large to tell.
std::optional<std::vector<Path>> find_links_out(const Path& directory, const std::stop_token& stop);

// It runs a project's plugins whatever it is told, so it starts in an empty directory, and only
// its shell goes to the checkout.
Result<> isolate_opencode(Turn& turn);
Verdict judge_opencode_command(const Turn& turn, const std::string& command);

}  // namespace spoke::node
