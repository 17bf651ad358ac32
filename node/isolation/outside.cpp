#include "node/isolation/outside.hpp"

#include <fmt/format.h>

#include "node/isolation/paths.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

void drop_entries(std::string& list, const std::function<bool(const Path&)>& is_unwanted) {
  const std::string separator(1, kPathSeparator);
  std::vector<std::string> entries = split(list, separator);
  std::erase_if(entries, is_unwanted);
  list = fmt::to_string(fmt::join(entries, separator));
}

bool holds_shims(const Path& directory) {
  const Path real = real_path(directory);
  return real.filename() == "shims" || path_exists(real / "volta-shim");
}

}  // namespace

void drop_relative_entries(Environment& environment) {
  for (auto& [name, value] : environment) {
    const bool is_loaders = name.starts_with("LD_") || name.starts_with("DYLD_");
    if (name == "PATH" || name == "NODE_PATH" || (is_loaders && name.ends_with("_PATH"))) {
      drop_entries(value, [](const Path& entry) { return !entry.is_absolute(); });
    }
  }
}

// A manager is named as the directory around its shims: ~/.asdf, ~/.volta, ~/.local/share/mise.
Result<> bypass_shims(Launch& launch, const Path& safe_directory) {
  const auto program = find_program(launch);
  if (program && holds_shims(program->parent_path())) {
    const std::string manager(
        trim(real_path(program->parent_path()).parent_path().filename().string(), "."));
    const auto printed = run_to_end(
        {{manager, "which", program->filename().string()}, safe_directory, launch.environment}, {});
    const Path real = printed && printed->code == 0 ? trim(printed->out) : "";
    if (!real.is_absolute()) {
      return fail(Errc::unavailable,
                  fmt::format("`{} which {}` does not say where that program is", manager,
                              program->filename().string()),
                  "its owner can name it with `spoke agent edit NAME -- PATH`");
    }
    launch.command.front() = real.string();
    launch.environment["PATH"] += kPathSeparator + real.parent_path().string();
  }
  drop_entries(launch.environment["PATH"], holds_shims);
  return {};
}

}  // namespace spoke::node
