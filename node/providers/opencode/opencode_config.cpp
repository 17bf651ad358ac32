#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "node/providers/common/owner_settings.hpp"
#include "node/providers/opencode/opencode.hpp"
#include "shared/base/jsonc.hpp"
#include "shared/base/lists.hpp"

// The owner's own config, as OpenCode would put it together.
namespace spoke::node {
namespace {

constexpr std::string_view kFileMark = "{file:";
constexpr std::array<std::string_view, 3> kEditTools{"edit", "patch", "write"};

// In "{file:PATH}", a relative path starts beside the file that has it.
void anchor_file_references(Json& value, const Path& folder) {
  if (value.is_structured()) {
    for (Json& each : value) anchor_file_references(each, folder);
  }
  if (!value.is_string()) return;
  auto& text = value.get_ref<std::string&>();
  for (auto at = text.find(kFileMark); at != std::string::npos; at = text.find(kFileMark, at)) {
    at += kFileMark.size();
    const std::string rest = text.substr(at);
    if (rest.starts_with("~/") || rest.starts_with("{env:") || Path(rest).is_absolute()) continue;
    text.insert(at, folder.generic_string() + "/");
  }
}

// A later one overrides an earlier one.
std::vector<Path> config_files(const Path& project, const Environment& environment) {
  std::vector<Path> folders = opencode_project_folders(project, environment);
  if (folders.empty()) folders.push_back(project);  // It is the home directory.
  std::vector<Path> files = opencode_user_files(environment);
  for (const Path& folder : folders) {
    std::ranges::move(opencode_project_files(folder), std::back_inserter(files));
  }
  std::ranges::move(opencode_overriding_files(environment), std::back_inserter(files));
  return files;
}

// The order of permissions matters, since the last match wins, and `Json` sorts its keys.
using OrderedJson = nlohmann::ordered_json;

OrderedJson parse_in_order(const std::string& text) {
  return OrderedJson::parse(as_plain_json(text), nullptr, false);
}

// One word stands for that action on "*".
OrderedJson as_rules(const OrderedJson& value) {
  if (value.is_string()) return {{"*", value}};
  return value.is_object() ? value : OrderedJson::object();
}

// By tool. `tools` is the older form of `permission`, and yields to it.
OrderedJson owners_permissions(const Path& project, const Environment& environment) {
  std::vector<std::string> texts;
  for (const Path& file : config_files(project, environment)) {
    texts.push_back(read_file(file).value_or(""));
  }
  texts.push_back(variable(environment, kOpenCodeConfigVariable));
  OrderedJson older = OrderedJson::object();
  OrderedJson newer = OrderedJson::object();
  for (const std::string& text : texts) {
    OrderedJson config = parse_in_order(text);
    if (!config.is_object()) continue;
    const OrderedJson tools = as_rules(config["tools"]);
    for (const auto& [tool, is_on] : tools.items()) {
      older[contains(kEditTools, tool) ? "edit" : tool] = is_on == true ? "allow" : "deny";
    }
    newer.merge_patch(as_rules(config["permission"]));
  }
  newer.merge_patch(as_rules(parse_in_order(variable(environment, "OPENCODE_PERMISSION"))));
  older.merge_patch(newer);
  return older;
}

// The owner's rules for a tool in their order, each as its pattern and whether it denies.
using OwnersRules = std::vector<std::pair<std::string, bool>>;

OwnersRules rules_for(const std::string& tool, const OrderedJson& permissions) {
  OwnersRules found;
  for (const auto& [name, value] : permissions.items()) {
    if (name != tool && name != "*") continue;
    const OrderedJson rules = as_rules(value);
    for (const auto& [pattern, action] : rules.items()) {
      if (pattern == "*") found.clear();
      // What is allowed matters only as an exception to a denial.
      if (action == "deny" || !found.empty()) found.emplace_back(pattern, action == "deny");
    }
  }
  return found;
}

}  // namespace

Result<Json> opencode_inline_config(const Environment& environment) {
  const std::string text = variable(environment, kOpenCodeConfigVariable);
  if (auto config = parse_json(text.empty() ? "{}" : text); config && config->is_object())
    return config;
  return fail(Errc::invalid_request,
              fmt::format("{} is not a plain JSON object, so it cannot be added to",
                          kOpenCodeConfigVariable),
              "correct or unset it, and restart the node");
}

std::vector<Path> opencode_project_folders(const Path& directory, const Environment& environment) {
  std::vector<Path> folders;
  for (const Path& each : with_parents(directory, real_path(variable(environment, "HOME")))) {
    folders.insert(folders.begin(), each);
    if (path_exists(each / ".git")) break;
  }
  return folders;
}

Result<Json> opencode_owners_config(const Path& project, const Environment& environment) {
  Json config = Json::object();
  for (const Path& file : config_files(project, environment)) {
    SPOKE_TRY(part, merge_json_files({file}));
    anchor_file_references(part, file.parent_path());
    config.merge_patch(part);
  }
  SPOKE_TRY(given, opencode_inline_config(environment));
  config.merge_patch(given);
  return config;
}

// Keys are written in sorted order, and each is a pattern. So "edit*" follows "edit", and so on.
void add_last_opencode_rule(Json& rules, const std::string& tool, const std::string& pattern,
                            const char* action) {
  std::string key = tool + "*";
  while (rules.contains(key)) key += '*';
  rules[key][pattern] = action;
}

void keep_opencode_denials(const Turn& turn, Json& rules) {
  const OrderedJson permissions =
      owners_permissions(real_path(turn.launch.directory), turn.launch.environment);
  for (const char* tool : {"bash", "edit", "external_directory", "glob", "grep", "list", "question",
                           "read", "webfetch", "websearch"}) {
    if (!rules.contains(tool)) continue;
    for (const auto& [pattern, denies] : rules_for(tool, permissions)) {
      if (pattern == "*") {
        rules[tool] = "deny";
      } else {
        add_last_opencode_rule(rules, tool, pattern, denies ? "deny" : "ask");
      }
    }
  }
}

}  // namespace spoke::node
