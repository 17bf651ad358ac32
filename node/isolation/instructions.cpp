#include "node/isolation/instructions.hpp"

#include <fmt/core.h>

#include "shared/api/limits.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxBytes = 64 * kKiB;

}  // namespace

std::vector<Path> instruction_files(const Path& subfolder) {
  std::vector<Path> directories{Path()};
  for (const Path& part : subfolder) directories.push_back(directories.back() / part);
  std::vector<Path> files;
  for (const Path& directory : directories) {
    for (const char* name : {"AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"}) {
      files.push_back(directory / name);
    }
  }
  return files;
}

void ProjectInstructions::add(const Path& name, std::string_view bytes) {
  const std::string text = to_text(trim(bytes.substr(0, kMaxBytes)));
  if (text.empty() || contains(seen_, text)) return;
  seen_.push_back(text);
  text_ += fmt::format("{}:\n{}\n\n", name.generic_string(), text);
  text_.resize(cut_text(text_, kMaxBytes).size());
}

std::string instructions_in_folder(const Path& folder) {
  ProjectInstructions found;
  for (const Path& name : instruction_files({})) {
    const auto file = open_without_links(folder, name);
    if (!file || name.has_parent_path()) continue;  // Without a commit, .claude is the owner's own.
    std::string bytes(kMaxBytes, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file->get()));
    found.add(name, bytes);
  }
  return found.text();
}

}  // namespace spoke::node
