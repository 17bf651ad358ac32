#include "node/providers/common/owner_settings.hpp"

#include <nlohmann/json.hpp>

#include "node/isolation/mirror.hpp"
#include "node/isolation/paths.hpp"
#include "node/providers/common/cli.hpp"
#include "shared/base/jsonc.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {

Path claude_home(const Environment& environment) {
  return state_directory(environment, "CLAUDE_CONFIG_DIR", ".claude");
}

Path codex_home(const Environment& environment) {
  return state_directory(environment, "CODEX_HOME", ".codex");
}

std::vector<Path> claude_project_files(const Path& project) {
  return {project / ".claude/settings.json", project / ".claude/settings.local.json"};
}

std::vector<Path> claude_settings_files(const Path& directory, const Environment& environment) {
  std::vector<Path> files = claude_project_files(directory);
  files.insert(files.begin(), claude_home(environment) / "settings.json");
  // For a session in a subfolder, it keeps the local settings at the top of the repository.
  const Path folder = real_path(directory);
  const auto top = find_repository(folder, real_path(state_directory(environment, "HOME", "")));
  if (!top) return files;
  if (*top != folder) files.push_back(claude_project_files(*top).back());
  // For a session in a linked worktree, it keeps them in the main one.
  if (const auto main = main_worktree_of(*top)) {
    files.push_back(claude_project_files(*main).back());
  }
  return files;
}

std::vector<Path> opencode_user_files(const Environment& environment) {
  const Path home = state_directory(environment, "XDG_CONFIG_HOME", ".config") / "opencode";
  return {home / "config.json", home / "opencode.json", home / "opencode.jsonc",
          variable(environment, "OPENCODE_CONFIG")};
}

std::vector<Path> opencode_project_files(const Path& project) {
  return {project / "opencode.json", project / "opencode.jsonc",
          project / ".opencode/opencode.json", project / ".opencode/opencode.jsonc"};
}

std::vector<Path> opencode_overriding_files(const Environment& environment) {
  std::vector<Path> files;
  for (const Path& folder : {state_directory(environment, "HOME", "") / ".opencode",
                             Path(variable(environment, "OPENCODE_CONFIG_DIR"))}) {
    if (folder.empty()) continue;
    files.insert(files.end(), {folder / "opencode.json", folder / "opencode.jsonc"});
  }
  return files;
}

Result<Json> merge_json_files(const std::vector<Path>& files) {
  Json merged = Json::object();
  for (const Path& file : files) {
    if (!path_exists(file)) continue;
    SPOKE_TRY(text, read_file(file));
    if (trim(text).empty()) continue;
    const auto settings = read_jsonc(text);
    // The parser's words could quote a key, and whoever asked reads this.
    if (!settings) {
      return fail(Errc::invalid_request, file.string() + " is not a JSON object",
                  "the agent's owner has to correct it");
    }
    merged.merge_patch(*settings);
  }
  return merged;
}

Json only_fields(const Json& object, std::span<const char* const> names) {
  Json kept = Json::object();
  for (const char* name : names) {
    if (object.contains(name)) kept[name] = object.at(name);
  }
  return kept;
}

}  // namespace spoke::node
