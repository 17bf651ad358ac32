#include "node/providers/codex/codex_policy.hpp"

#include <nlohmann/json.hpp>

#include "node/providers/common/access.hpp"
#include "node/providers/common/cli.hpp"

namespace spoke::node {
namespace {

constexpr const char* kProfile = "spoke-run";

// Our tools may wait for another agent. The run's own limits apply first.
constexpr int kToolTimeoutSeconds = 24 * 60 * 60;

// Codex reads files through its shell, so commands run unasked in a read-only sandbox, and ask to
// leave it. Under "untrusted", every `cat` would wait for the owner.
Json approval_policy() {
  return {{"granular",
           {{"sandbox_approval", true},
            {"rules", true},
            {"skill_approval", true},
            {"mcp_elicitations", true},
            {"request_permissions", false}}}};
}

// The same at `write`: each edit is put to us, and we know which files are settings.
void confine(const Turn& turn, JsonView user_config, Json& config) {
  Json files{{":root", "read"}};
  if (!turn.spoke_home.empty()) files[real_path(turn.spoke_home).string()] = "deny";
  config["permissions"][kProfile]["filesystem"] = files;
  config["default_permissions"] = kProfile;
  // These reach the network, and cannot be made to ask.
  config["web_search"] = "disabled";
  config["features"] = {{"apps", false}, {"plugins", false}};
  for (const auto& [name, server] : user_config["mcp_servers"].fields()) {
    Json& entry = config["mcp_servers"][name];
    entry["default_tools_approval_mode"] = "prompt";
    for (const auto& tool : server["tools"].fields()) {
      entry["tools"][tool.first]["approval_mode"] = "prompt";
    }
  }
}

// Codex's `:minimal` holds all of /etc, where root could read every key of the machine.
void deny_private_system_files(Json& files) {
  namespace fs = std::filesystem;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry("/etc", fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    const fs::perms mode = entry->symlink_status().permissions();
    if ((mode & fs::perms::others_read) != fs::perms::none && entry->path() != "/etc/environment") {
      continue;
    }
    files[entry->path().string()] = "deny";
    entry.disable_recursion_pending();
  }
}

// Codex has a sandbox of its own, which is given what ours would be. It keeps `.git` read-only.
void confine_to_sandbox(const Isolation& isolation, Json& config) {
  const Sandbox& sandbox = isolation.sandbox;
  Json& profile = config["permissions"][kProfile];
  Json& files = profile["filesystem"] = {{":minimal", "read"}};
  deny_private_system_files(files);
  for (const Path& path : sandbox.readable) files[path.string()] = "read";
  for (const Path& path : sandbox.hidden) files[path.string()] = "deny";
  // Where ours does not work, every change is put to the owner.
  for (const Path& path : sandbox.writable) {
    files[path.string()] = isolation.sandboxed ? "write" : "read";
  }
  if (!isolation.allowed_hosts.empty()) {
    config["features"]["network_proxy"] = true;
    profile["network"]["enabled"] = true;
    for (const std::string& host : isolation.allowed_hosts)
      profile["network"]["domains"][host] = "allow";
  }
  Environment variables = isolation.variables;
  std::erase_if(variables, [](const auto& variable) {
    return variable.first == "SPOKE_RUN_TOKEN" ||
           mentions(variable.first, {"http_proxy", "https_proxy"});
  });
  config["shell_environment_policy"] = {{"inherit", "none"}, {"set", variables}};
}

// A project that is not marked so is trusted as soon as a thread may write to it.
void ignore_settings(const Isolation& isolation, Json& config) {
  for (const Path& path : {isolation.root, isolation.directory}) {
    config["projects"][path.string()]["trust_level"] = "untrusted";
  }
  config["project_doc_max_bytes"] = 0;
  config["skills"]["include_instructions"] = false;
  config["allow_login_shell"] = false;
  config["features"]["shell_snapshot"] = false;
  config["features"]["multi_agent"] = false;
}

// Codex merges this into the user's entry, and an entry with a URL cannot also have a command.
void attach(const McpServer& server, JsonView user_config, Json& config) {
  const JsonView users = user_config["mcp_servers"]["spoke"];
  Json entry{{"command", server.command.front()},
             {"args", std::vector(server.command.begin() + 1, server.command.end())},
             {"env", server.environment},
             {"enabled", true},
             {"required", true},
             {"tool_timeout_sec", kToolTimeoutSeconds},
             {"default_tools_approval_mode", "approve"}};
  for (const auto& tool : users["tools"].fields()) {
    entry["tools"][tool.first]["approval_mode"] = "approve";
  }
  const bool clashes = users["url"].present();
  if (clashes) config["mcp_servers"]["spoke"] = {{"enabled", false}};
  config["mcp_servers"][clashes ? "spoke_run" : "spoke"] = entry;
}

}  // namespace

Json codex_thread_params(const Turn& turn, JsonView user_config) {
  Json params{{"cwd", real_path(turn.launch.directory).string()},
              {"approvalPolicy", approval_policy()},
              {"approvalsReviewer", "user"},
              {"config", Json::object()}};
  if (turn.level == Level::full) {
    // Opening a thread that can write marks the project as trusted in the user's config.toml.
    params["sandbox"] = "read-only";
  } else {
    params["permissions"] = kProfile;
    confine(turn, user_config, params["config"]);
    if (turn.isolation) confine_to_sandbox(*turn.isolation, params["config"]);
  }
  if (turn.isolation) ignore_settings(*turn.isolation, params["config"]);
  // Otherwise it can ask questions only in plan mode.
  params["config"]["features"]["default_mode_request_user_input"] = true;
  params["config"]["features"]["goals"] = false;  // A session's goal starts turns of its own.
  if (!turn.model.empty()) params["model"] = turn.model;
  if (turn.mcp) attach(*turn.mcp, user_config, params["config"]);
  if (turn.session.kind != SessionPlan::Kind::fresh) {
    params["threadId"] = turn.session.id;
    params["excludeTurns"] = true;  // Or the reply is the whole history, on one line.
  }
  return params;
}

bool codex_enforces(const Turn& turn, JsonView opened) {
  const JsonView sandbox = opened["sandbox"]["type"];
  const bool is_confined = sandbox == "readOnly" || (turn.isolation && sandbox == "workspaceWrite");
  return turn.level == Level::full || (opened["activePermissionProfile"]["id"] == kProfile &&
                                       is_confined && opened["approvalsReviewer"] == "user");
}

Json codex_turn_params(const Turn& turn) {
  if (turn.level != Level::full) return Json::object();
  return {{"approvalPolicy", "never"}, {"sandboxPolicy", {{"type", "dangerFullAccess"}}}};
}

Json codex_inspect_params(const Turn& turn, JsonView user_config) {
  Json params{{"threadId", turn.session.id}, {"excludeTurns", true}};
  // No turn follows, and Codex would start a sandbox to read the project's instructions.
  params["config"]["project_doc_max_bytes"] = 0;
  params["config"]["features"]["goals"] = false;
  for (const auto& server : user_config["mcp_servers"].fields()) {
    params["config"]["mcp_servers"][server.first]["enabled"] = false;
  }
  return params;
}

Json codex_restore_params(JsonView inspected) {
  if (!inspected["sandbox"].present()) {
    return {{"approvalPolicy", "on-request"}, {"sandboxPolicy", {{"type", "readOnly"}}}};
  }
  Json params{{"approvalPolicy", inspected["approvalPolicy"].json()},
              {"approvalsReviewer", inspected["approvalsReviewer"].json()}};
  if (const JsonView profile = inspected["activePermissionProfile"]["id"]; profile.present()) {
    params["permissions"] = profile.json();
  } else {
    params["sandboxPolicy"] = inspected["sandbox"].json();
  }
  return params;
}

Json codex_interim_params(const Turn& turn, const Json& restore) {
  if (turn.level == Level::full) return restore;
  return {{"sandboxPolicy", {{"type", "readOnly"}}}};
}

}  // namespace spoke::node
