#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "node/providers/common/owner_settings.hpp"
#include "node/providers/opencode/opencode.hpp"

namespace spoke::node {
namespace {

constexpr std::array kModelSettings{"autoupdate", "disabled_providers", "enabled_providers",
                                    "model",      "provider",           "small_model"};

// How a command says that it changes a directory which is no checkout.
constexpr std::string_view kEditMark = "# edit";

// OpenCode looks for plugins in each directory up to the top of a repository.
Result<> make_repository(const Path& directory) {
  std::filesystem::create_directories(directory / ".git/objects");
  std::filesystem::create_directories(directory / ".git/refs");
  return write_file(directory / ".git/HEAD", "ref: refs/heads/main\n");
}

std::string advice_for(const Turn& turn) {
  const Isolation& isolation = *turn.isolation;
  std::string advice = fmt::format(
      "Your files are in {}, where your shell starts. The shell is your only tool for reading and "
      "editing them.",
      isolation.directory.string());
  if (isolation.sandboxed && !isolation.is_checkout) {
    advice += fmt::format(" To change one, make `{}` the command's first line.", kEditMark);
  }
  return advice + "\n";
}

}  // namespace

Result<> isolate_opencode(Turn& turn) {
  const Isolation& isolation = *turn.isolation;
  Environment& environment = turn.launch.environment;
  SPOKE_TRY(owners, opencode_owners_config(isolation.owner_directory, environment));
  Json config = only_fields(owners, kModelSettings);
  SPOKE_CHECK(make_repository(isolation.empty));
  config["share"] = "disabled";
  config["snapshot"] = false;
  if (const Path& shell = isolation.shells.choosing; !shell.empty()) {
    config["shell"] = environment["SHELL"] = shell.string();
  }
  environment[kOpenCodeConfigVariable] = dump_json(config);
  environment["XDG_CONFIG_HOME"] = (isolation.state / "config").string();
  // Nothing else keeps it from loading ~/.opencode.
  environment["OPENCODE_TEST_HOME"] = (isolation.state / "config").string();
  for (const char* name : {"OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR", "OPENCODE_PERMISSION"}) {
    environment.erase(name);
  }
  for (const char* name : {"OPENCODE_DISABLE_CLAUDE_CODE", "OPENCODE_DISABLE_EXTERNAL_SKILLS",
                           "OPENCODE_DISABLE_PROJECT_CONFIG", "OPENCODE_PURE"}) {
    environment[name] = "1";
  }
  turn.launch.directory = isolation.empty;
  turn.prompt = advice_for(turn) + turn.prompt;
  return {};
}

Verdict judge_opencode_command(const Turn& turn, const std::string& command) {
  const bool edits_folder =
      turn.isolation && !turn.isolation->is_checkout && command.starts_with(kEditMark);
  return edits_folder ? judge_other(turn) : judge_command(turn, command);
}

}  // namespace spoke::node
