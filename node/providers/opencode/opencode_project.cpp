#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "node/providers/common/json_view.hpp"
#include "node/providers/common/owner_settings.hpp"
#include "node/providers/opencode/opencode.hpp"

namespace spoke::node {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxEntries = 1'000'000;
constexpr std::size_t kMaxLinks = 200;

std::optional<Path> find_code_in(const Path& directory) {
  for (const char* name : {"plugin", "plugins", "tool", "tools"}) {
    if (!entries_of(directory / ".opencode" / name).empty()) return Path(".opencode") / name;
  }
  for (const Path& file : opencode_project_files(directory)) {
    const Json config = merge_json_files({file}).value_or(Json());
    if (!JsonView(config)["plugin"].items().empty()) return file.lexically_relative(directory);
  }
  return std::nullopt;
}

}  // namespace

// OpenCode looks in each directory up to the top of the repository. What is in the home directory
// is the owner's own.
Result<> refuse_project_code(const Turn& turn) {
  const Path home = real_path(variable(turn.launch.environment, "HOME"));
  for (const Path& each : with_parents(real_path(turn.launch.directory), home)) {
    if (const auto code = find_code_in(each)) {
      return fail(Errc::forbidden,
                  fmt::format("OpenCode would run the project's code in {} unasked, which level "
                              "`read` does not allow",
                              code->generic_string()),
                  "its owner can give it `--isolate all`, or level `write`");
    }
    if (path_exists(each / ".git")) break;
  }
  return {};
}

std::optional<std::vector<Path>> find_links_out(const Path& directory,
                                                const std::stop_token& stop) {
  std::vector<Path> links;
  std::size_t entries = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(directory, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    if (entry->is_symlink() && !is_within(real_path(entry->path()), directory)) {
      links.push_back(entry->path().lexically_relative(directory));
    }
    if (++entries > kMaxEntries || links.size() > kMaxLinks || stop.stop_requested()) {
      return std::nullopt;
    }
  }
  if (error) return std::nullopt;
  return links;
}

}  // namespace spoke::node
