#include "node/providers/claude/claude.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "node/providers/common/json_child.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

// An `ask` rule outranks the user's `allow` rules, so every tool call comes to us. The user's
// `deny` rules still come first.
Json settings_for(const Turn& turn) {
  Json settings = turn.isolation ? claude_login_settings(turn) : Json::object();
  // Otherwise the owner's other sessions could write into this one, and so into its answer.
  settings["crossSessionInbound"] = "refuse";
  if (turn.level == Level::full) return settings;
  Json denied = turn.isolation ? claude_deny_rules(turn) : Json::array();
  if (!turn.spoke_home.empty() && !turn.isolation) {
    // A search from a directory above it leaves it out only because of this.
    denied.push_back(fmt::format("Read(/{}/**)", claude_rule_path(real_path(turn.spoke_home))));
  }
  settings["permissions"] = {{"ask", Json::array({"*"})}, {"deny", denied}};
  settings["sandbox"] = {{"autoAllowBashIfSandboxed", false}};
  return settings;
}

// The values travel in the environment, and Claude Code puts them in place of ${NAME}.
void attach(const McpServer& server, Launch& launch) {
  Json variables = Json::object();
  for (const auto& [name, value] : server.environment) {
    const std::string carrier = fmt::format("SPOKE_MCP_VALUE_{}", variables.size());
    launch.environment[carrier] = value;
    variables[name] = "${" + carrier + "}";
  }
  const Json entry{{"type", "stdio"},
                   {"command", server.command.front()},
                   {"args", std::vector(server.command.begin() + 1, server.command.end())},
                   {"env", variables},
                   {"alwaysLoad", true}};
  launch.command.emplace_back("--mcp-config");
  launch.command.push_back(dump_json({{"mcpServers", {{"spoke", entry}}}}));
}

Result<> check_session_id(std::string_view id) {
  if (is_uuid(id)) return {};
  return implausible_session_id(kClaudeCli, id, "use the UUID that /status shows in that session");
}

// A key in the environment comes before a subscription, and Claude Code does not say so.
std::string billing_note(JsonView status) {
  if (const std::string source = status["apiKeySource"].text(); !source.empty()) {
    return fmt::format("; runs are billed to the API key from {}, and not to a subscription",
                       printable_line(source));
  }
  const std::string plan = status["subscriptionType"].text();
  return plan.empty() ? "" : fmt::format("; runs use its {} subscription", printable_line(plan));
}

std::vector<Finding> diagnose(const Environment& environment) {
  const Finding program = kClaudeCli.diagnose_program("claude", environment);
  if (program.ok != Known::yes) return {program};
  const auto printed = run_briefly({"claude", "auth", "status"}, environment);
  const Json status = parse_json(printed ? printed->out : "").value_or(Json());
  const JsonView logged_in = JsonView(status)["loggedIn"];
  if (!logged_in.present()) return {program, kClaudeCli.login_finding(Known::unknown)};
  Finding login = kClaudeCli.login_finding(logged_in.is_true() ? Known::yes : Known::no);
  login.message += billing_note(JsonView(status));
  return {program, login};
}

StartedTurn start(net::EventLoop& loop, const Turn& turn, TurnObserver& observer) {
  SPOKE_CHECK(check_turn(kClaudeProvider, turn));
  Launch launch = claude_launch(turn);
  if (turn.isolation) SPOKE_CHECK(isolate_claude(*turn.isolation, launch));
  return start_json_child(loop, kClaudeCli, launch, turn.startup_limit,
                          [&](Wire& wire) { return claude_dialogue(turn, wire); }, observer,
                          {.warming = turn.keep_warm ? claude_warming(turn, launch) : nullptr,
                           .token = variable(launch.environment, "SPOKE_RUN_TOKEN"),
                           .is_isolated = turn.isolation.has_value()});
}

}  // namespace

std::string claude_rule_path(const Path& path) {
  if (!path.has_root_name()) return path.generic_string();
  return fmt::format("/{}/{}", lower_ascii(trim(path.root_name().string(), ":")),
                     path.relative_path().generic_string());
}

const Cli kClaudeCli{.title = "Claude Code",
                     .program = "claude",
                     .how_to_install = "install it with `npm install -g @anthropic-ai/claude-code`",
                     .how_to_sign_in = "run `claude auth login`"};

const Provider kClaudeProvider{
    .name = "claude",
    .has_sessions = true,
    .takes_model = true,
    .confinement = Confinement::always,
    .check_level = any_level,
    .check_session_id = check_session_id,
    .inspect_session = inspect_claude_session,
    .diagnose = diagnose,
    .start = start,
    .program = [](const Environment&) { return std::string(kClaudeCli.program); }};

// At `full` we allow each request, rather than use the bypass mode, which refuses to run as root.
// Naming Grep and Glob is what makes them available: without them a search needs the shell.
Launch claude_launch(const Turn& turn) {
  Launch launch = kClaudeCli.launch(
      turn,
      {"-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose",
       "--include-partial-messages", "--permission-mode=default", "--permission-prompt-tool=stdio",
       "--allowedTools=Grep,Glob", "--disallowedTools=EnterPlanMode,ExitPlanMode,EnterWorktree",
       "--settings", dump_json(settings_for(turn))});
  if (turn.session.kind != SessionPlan::Kind::fresh) {
    launch.command.push_back("--resume=" + turn.session.id);
  }
  if (turn.session.kind == SessionPlan::Kind::fork) launch.command.emplace_back("--fork-session");
  if (!turn.model.empty()) launch.command.push_back("--model=" + turn.model);
  if (turn.mcp) attach(*turn.mcp, launch);
  launch.environment["CLAUDE_CODE_DISABLE_ATTACHMENTS"] = "1";
  // The session is then on disk before the answer, though the process goes on.
  if (turn.keep_warm) launch.environment["CLAUDE_CODE_EAGER_FLUSH"] = "1";
  // The run ends with its answer, so work left in the background would be lost.
  launch.environment["CLAUDE_CODE_DISABLE_BACKGROUND_TASKS"] = "1";
  // Otherwise a `cd` would change what a relative path means to the tools that follow it.
  launch.environment["CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR"] = "1";
  return launch;
}

}  // namespace spoke::node
