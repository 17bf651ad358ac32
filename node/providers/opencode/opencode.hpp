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

// Where OpenCode looks for a project's settings: from the top of the repository down to the
// directory. What is in the home directory is the owner's own, and is left out.
std::vector<Path> opencode_project_folders(const Path& directory, const Environment& environment);

// The owner's files, then the project's, then the inline config, merged.
Result<Json> opencode_owners_config(const Path& project, const Environment& environment);

// Adds a rule that outranks all that `rules` has for the tool.
void add_last_opencode_rule(Json& rules, const std::string& tool, const std::string& pattern,
                            const char* action);

// Adds the owner's denials to our rules. Our `ask` would replace their `deny`, and the node might
// then allow the call by itself.
void keep_opencode_denials(const Turn& turn, Json& rules);

// Blocks while it searches the project for links.
Result<Launch> opencode_launch(const Turn& turn, const OpenCodeServer& server,
                               const std::stop_token& stop = {});

// For a turn in the owner's directory. OpenCode runs a project's plugins and tools as it starts.
Result<> refuse_project_code(const Turn& turn);

// The names of the MCP servers that the project has OpenCode start or connect to.
std::vector<std::string> project_servers(const Turn& turn);

// The links that lead out of the directory, which OpenCode's file tools would follow. Nothing if
// the directory is too large to tell.
std::optional<std::vector<Path>> find_links_out(const Path& directory, const std::stop_token& stop);

// It runs a project's plugins whatever it is told, so it starts in an empty directory, and only
// its shell goes to the checkout.
Result<> isolate_opencode(Turn& turn);
Verdict judge_opencode_command(const Turn& turn, const std::string& command);

}  // namespace spoke::node
