#pragma once

#include <span>
#include <vector>

#include "shared/base/json.hpp"
#include "shared/os/system.hpp"

// Where the agent CLIs keep their settings, and how to read them. In each list, a later file
// overrides an earlier one.
namespace spoke::node {

Path claude_home(const Environment& environment);
Path codex_home(const Environment& environment);

std::vector<Path> claude_project_files(const Path& project);
// All that a session in the directory reads. The first is the user's own.
std::vector<Path> claude_settings_files(const Path& directory, const Environment& environment);
std::vector<Path> opencode_user_files(const Environment& environment);
std::vector<Path> opencode_project_files(const Path& project);
std::vector<Path> opencode_overriding_files(const Environment& environment);  // Over a project's.

// Later files are laid over earlier ones. They may have comments, and need not exist.
Result<Json> merge_json_files(const std::vector<Path>& files);

Json only_fields(const Json& object, std::span<const char* const> names);

}  // namespace spoke::node
