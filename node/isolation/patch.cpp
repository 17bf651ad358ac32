#include "node/isolation/patch.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

// In lower case. Each counts as a file or as a directory, at any depth. A final `*` is any ending.
constexpr auto kAutorunNames = std::to_array<std::string_view>(
    {// Hooks of git
     ".githooks", ".husky*", ".lintstagedrc*", ".pre-commit-config.*", "lefthook*", ".lefthook*",
     ".gitattributes", ".gitmodules",
     // CI
     ".buildkite", ".circleci", ".drone.yml", ".forgejo", ".gitea", ".gitlab-ci.yml", ".travis.yml",
     ".woodpecker*", "azure-pipelines.yml", "bitbucket-pipelines.yml", "jenkinsfile",
     // Shells and package managers
     ".cargo", ".envrc", ".mise*", "mise.*", ".npmrc", ".pnpmfile.cjs", ".tool-versions", ".yarn*",
     "build.rs", "bunfig.toml", "conftest.py", "package.json", "setup.py", "sitecustomize.py",
     // Editors and agents
     ".agents", ".claude", ".codex", ".cursor*", ".devcontainer*", ".gemini", ".idea", ".mcp.json",
     ".opencode", ".vscode", "agents.md", "agents.override.md", "claude.md", "claude.local.md",
     "gemini.md", "opencode.json*"});

bool is_autorun_name(const std::string& name) {
  return std::ranges::any_of(kAutorunNames, [&](std::string_view each) {
    return each.ends_with('*') ? name.starts_with(each.substr(0, each.size() - 1)) : name == each;
  });
}

struct FileCounts {
  std::int64_t added = 0;  // A binary file has none.
  std::int64_t removed = 0;
  std::string path;
  std::string old_path;  // Empty unless it was renamed.
};

// An entry is "ADDED\tREMOVED\tPATH". For a rename its path is empty, and two entries follow.
std::vector<FileCounts> parse(const std::vector<std::string>& entries) {
  std::vector<FileCounts> files;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::string& entry = entries[i];
    const auto first = entry.find('\t');
    const auto second = entry.find('\t', first + 1);
    if (second == std::string::npos) continue;
    FileCounts& file = files.emplace_back();
    std::from_chars(entry.data(), entry.data() + first, file.added);
    std::from_chars(entry.data() + first + 1, entry.data() + second, file.removed);
    file.path = entry.substr(second + 1);
    if (!file.path.empty() || i + 2 >= entries.size()) continue;
    file.old_path = entries[++i];
    file.path = entries[++i];
  }
  return files;
}

void list(std::vector<std::string>& listed, const std::string& path) {
  if (listed.size() >= kMostListedFiles) return;
  listed.emplace_back(cut_text(to_text(path), kLongestListedFile));
}

}  // namespace

Change summarise(const std::vector<std::string>& counts, const std::string& base) {
  Change change{.base = base};
  for (const FileCounts& file : parse(counts)) {
    ++change.file_count;
    change.added += file.added;
    change.removed += file.removed;
    list(change.files, file.path);
    if (is_autorun(file.path)) list(change.autorun, file.path);
  }
  return change;
}

std::vector<std::string> paths_in(const std::vector<std::string>& counts) {
  std::vector<std::string> paths;
  for (const FileCounts& file : parse(counts)) {
    paths.push_back(file.path);
    if (!file.old_path.empty()) paths.push_back(file.old_path);
  }
  return paths;
}

bool is_autorun(std::string_view path) {
  const std::string lower = lower_ascii(path);
  return lower.starts_with(".github/workflows") || lower.starts_with(".github/actions") ||
         lower == ".github" || std::ranges::any_of(split(lower, "/"), is_autorun_name);
}

}  // namespace spoke::node
