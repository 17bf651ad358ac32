#include <array>
#include <nlohmann/json.hpp>

#include "node/isolation/outside.hpp"
#include "node/providers/claude/claude.hpp"
#include "node/providers/common/owner_settings.hpp"

namespace spoke::node {
namespace {

constexpr std::array kLoginSettings{"alwaysThinkingEnabled", "apiKeyHelper",     "awsAuthRefresh",
                                    "awsCredentialExport",   "effortLevel",      "forceLoginMethod",
                                    "forceLoginOrgUUID",     "gcpAuthRefresh",   "model",
                                    "modelOverrides",        "cleanupPeriodDays"};

// These are commands, which it would run in the checkout.
constexpr std::array kHelpers{"apiKeyHelper", "awsAuthRefresh", "awsCredentialExport",
                              "gcpAuthRefresh"};

Result<Json> owners_settings(const Isolation& isolation, const Environment& environment) {
  return merge_json_files(claude_settings_files(isolation.owner_directory, environment));
}

// In a checkout, a rule that starts at the home directory or at / is left out: it could deny the
// checkout itself. One slash means the project, which for these rules is now `project`.
void add_deny_rules(const Path& file, const Path& project, bool is_checkout, Json& rules) {
  const Json settings = merge_json_files({file}).value_or(Json());
  for (const JsonView each : JsonView(settings)["permissions"]["deny"].items()) {
    std::string rule = each.text();
    if (mentions(rule, {"(~", "(//"})) {
      if (is_checkout) continue;
    } else if (rule.starts_with("Read(/") || rule.starts_with("Edit(/")) {
      rule.insert(rule.find('/'), "/" + claude_rule_path(project));
    }
    rules.push_back(rule);
  }
}

}  // namespace

Json claude_deny_rules(const Turn& turn) {
  const Isolation& isolation = *turn.isolation;
  Json rules = Json::array();
  const auto files = claude_settings_files(isolation.owner_directory, turn.launch.environment);
  for (const Path& file : files) {
    add_deny_rules(file, isolation.directory, isolation.is_checkout, rules);
    // A rule at the top of the repository may be meant from there, or from the agent's folder.
    const bool is_above = file != files.front() && !is_within(file, isolation.owner_directory);
    if (is_above) add_deny_rules(file, isolation.root, isolation.is_checkout, rules);
  }
  return rules;
}

Json claude_login_settings(const Turn& turn) {
  const auto all = owners_settings(*turn.isolation, turn.launch.environment);
  Json settings = only_fields(all.value_or(Json::object()), kLoginSettings);
  for (const char* helper : kHelpers) {
    if (!JsonView(settings)[helper].present()) continue;
    settings[helper] = command_line({"cd", turn.isolation->owner_directory.string()}) + " && " +
                       JsonView(settings)[helper].text();
  }
  return settings;
}

Result<> isolate_claude(const Isolation& isolation, Launch& launch) {
  SPOKE_TRY(settings, owners_settings(isolation, launch.environment));
  Environment& environment = launch.environment;
  for (const auto& [name, value] : JsonView(settings)["env"].fields()) {
    environment[name] = value.json().is_string() ? value.text() : value.dump();
  }
  // A search would show a hidden file's lines, since it runs outside the sandbox.
  const bool may_search = isolation.is_checkout || isolation.sandbox.hidden.empty();
  launch.command.insert(
      launch.command.end(),
      {"--restricted", "--strict-mcp-config",
       std::string("--tools=Bash,Read,Edit,Write,NotebookEdit,WebFetch,WebSearch,AskUserQuestion") +
           (may_search ? ",Grep,Glob" : ""),
       "--add-dir=" + isolation.root.string()});
  for (const Path& path : isolation.also_readable) {
    if (std::filesystem::is_directory(path)) launch.command.push_back("--add-dir=" + path.string());
  }
  environment["PATH"] = isolation.search_path;
  environment.erase("NODE_OPTIONS");  // A relative --require would be the checkout's.
  drop_relative_entries(environment);
  SPOKE_CHECK(bypass_shims(launch, isolation.owner_directory));
  // It asks before every command, so one that reaches the shell may change the checkout.
  const bool is_read_only = isolation.sandboxed && !isolation.is_checkout;
  const Path& shell = is_read_only ? isolation.shells.unasked : isolation.shells.approved;
  if (shell.empty()) return {};
  environment["CLAUDE_CODE_SHELL"] = environment["SHELL"] = shell.string();
  environment.erase("CLAUDE_CODE_SHELL_PREFIX");
  // It has each command write a file there, and fails the command if that cannot be done.
  environment["TMPDIR"] = environment["CLAUDE_CODE_TMPDIR"] = isolation.sandbox.throwaway.string();
  return {};
}

}  // namespace spoke::node
