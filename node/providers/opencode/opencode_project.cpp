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

std::vector<Path> folders_of(const Turn& turn) {
  return opencode_project_folders(real_path(turn.launch.directory), turn.launch.environment);
}

}  // namespace

Result<> refuse_project_code(const Turn& turn) {
  for (const Path& each : folders_of(turn)) {
    if (const auto code = find_code_in(each)) {
      return fail(Errc::forbidden,
                  fmt::format("OpenCode would run the project's code in {} unasked, which level "
                              "`read` does not allow",
                              code->generic_string()),
                  "its owner can give it `--isolate all`, or level `write`");
    }
  }
  return {};
}

std::vector<std::string> project_servers(const Turn& turn) {
  std::vector<std::string> names;
  for (const Path& folder : folders_of(turn)) {
    const Json config = merge_json_files(opencode_project_files(folder)).value_or(Json());
    for (const auto& [name, server] : JsonView(config)["mcp"].fields()) {
      if (server["command"].present() || server["url"].present()) names.push_back(name);
    }
  }
  return names;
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
