#include "node/providers/cursor/cursor.hpp"

#include "node/providers/common/json_child.hpp"

namespace spoke::node {
namespace {

std::string find_cursor(const Environment& environment) {
  const auto programs = cursor_programs(environment);
  for (const auto& program : programs) {
    if (find_program({.command = {program}, .environment = environment})) return program;
  }
  return programs.front();
}

Result<> check_level(Level level) {
  if (level != Level::write) return {};
  return fail(Errc::forbidden,
              "Cursor cannot run at level `write`: it has no way to allow edits and ask about the "
              "rest",
              "its owner can give you `read` or `full` with `spoke agent allow`");
}

Result<> check_session_id(std::string_view id) {
  if (is_uuid(id)) return {};
  return implausible_session_id(kCursorCli, id,
                                "use a chat's UUID, from `agent ls` or `agent create-chat`");
}

// A chat need not have a transcript, so one that we cannot find is not known to be gone.
SessionState inspect_session(const std::string& id, const Environment& environment) {
  const Path home = state_directory(environment, "CURSOR_CONFIG_DIR", ".cursor");
  if (home.empty() || !is_uuid(id)) return {};
  for (const Path& project : list_directory(home / "projects").value_or(std::vector<Path>())) {
    std::error_code ignored;
    if (std::filesystem::exists(project / "agent-transcripts" / id, ignored)) {
      return {.exists = Known::yes};
    }
  }
  return {};
}

Known signed_in(const std::string& program, const Environment& environment) {
  if (!variable(environment, "CURSOR_API_KEY").empty()) return Known::yes;
  const auto status = run_briefly({program, "status"}, environment);
  if (!status) return Known::unknown;
  if (mentions(status->out, {"not logged in", "not authenticated"})) return Known::no;
  return mentions(status->out, {"logged in"}) ? Known::yes : Known::unknown;
}

std::vector<Finding> diagnose(const Environment& environment) {
  const std::string command = find_cursor(environment);
  const Finding program = kCursorCli.diagnose_program(command, environment);
  if (program.ok != Known::yes) return {program};
  return {program, kCursorCli.login_finding(signed_in(command, environment))};
}

StartedTurn start(net::EventLoop& loop, const Turn& asked, TurnObserver& observer) {
  SPOKE_CHECK(check_turn(kCursorProvider, asked));
  Turn turn = asked;
  if (turn.launch.command.empty()) turn.launch.command = {find_cursor(turn.launch.environment)};
  std::vector<std::string> arguments{"-p",
                                     "--output-format",
                                     "stream-json",
                                     "--stream-partial-output",
                                     "--trust",
                                     "--workspace",
                                     real_path(turn.launch.directory).string()};
  if (turn.level == Level::full) {
    arguments.insert(arguments.end(), {"--force", "--approve-mcps"});
  } else {
    arguments.insert(arguments.end(), {"--mode", "ask"});
  }
  if (turn.session.kind == SessionPlan::Kind::resume) {
    arguments.insert(arguments.end(), {"--resume", turn.session.id});
  }
  if (!turn.model.empty()) arguments.insert(arguments.end(), {"--model", turn.model});
  Launch launch = kCursorCli.launch(turn, arguments);
  // It takes MCP servers only from its files. A `spoke` server there may inherit these.
  for (const auto& [name, value] : turn.mcp.value_or(McpServer()).environment) {
    launch.environment[name] = value;
  }
  return start_json_child(
      loop, kCursorCli, launch, turn.startup_limit,
      [&](Wire& wire) { return cursor_dialogue(turn, wire); }, observer);
}

}  // namespace

const Cli kCursorCli{
    .title = "Cursor",
    .program = "cursor-agent",
    .how_to_install = "install Cursor's CLI, or set CURSOR_CLI_PATH to its program",
    .how_to_sign_in = "run `agent login`"};

const Provider kCursorProvider{.name = "cursor",
                               .has_sessions = true,
                               .takes_model = true,
                               .check_level = check_level,
                               .check_session_id = check_session_id,
                               .inspect_session = inspect_session,
                               .diagnose = diagnose,
                               .start = start,
                               .program = find_cursor};

// Plain `agent` comes last, because other programs have that name too.
std::vector<std::string> cursor_programs(const Environment& environment) {
  if (const auto given = variable(environment, "CURSOR_CLI_PATH"); !given.empty()) return {given};
  std::vector<std::string> programs{"cursor-agent"};
  if (const Path home = variable(environment, "HOME"); !home.empty()) {
    programs.push_back((home / ".local/bin/cursor-agent").string());
  }
  if (const Path local = variable(environment, "LOCALAPPDATA"); !local.empty()) {
    for (const char* name : {"cursor-agent.exe", "agent.exe", "cursor-agent.cmd", "agent.cmd"}) {
      programs.push_back((local / "cursor-agent" / name).string());
    }
  }
  programs.emplace_back("agent");
  return programs;
}

}  // namespace spoke::node
