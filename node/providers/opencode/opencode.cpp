#include "node/providers/opencode/opencode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <nlohmann/json.hpp>

#include "node/isolation/mirror.hpp"
#include "node/isolation/shells.hpp"
#include "node/providers/acp/acp.hpp"
#include "node/providers/common/deferred_turn.hpp"
#include "node/providers/common/json_child.hpp"
#include "node/providers/common/owner_settings.hpp"
#include "node/providers/opencode/opencode_database.hpp"
#include "node/providers/opencode/opencode_questions.hpp"
#include "shared/base/lists.hpp"

namespace spoke::node {
namespace {

constexpr const char* kAgent = "spoke-run";

// As the turn's events name them: by their kind in ACP, if they have one.
constexpr std::array<std::string_view, 6> kInertOpenCodeTools{"edit", "fetch",  "question",
                                                              "read", "search", "todowrite"};

// A rule sees the path as written, so a link is matched by its own name, wherever it is reached
// from. The rules for a search do not see where it starts.
void ask_about_links(const Path& directory, Json& rules, const std::stop_token& stop) {
  const auto links = find_links_out(directory, stop);
  if (links && links->empty()) return;
  rules["glob"] = rules["grep"] = rules["list"] = "ask";
  if (!links) rules["read"]["*"] = "ask";
  for (const Path& link : links.value_or(std::vector<Path>())) {
    const std::string name = link.filename().string();
    for (const std::string& pattern : {name, name + "/*", "*/" + name, "*/" + name + "/*"}) {
      rules["read"][pattern] = "ask";
    }
  }
}

// An agent's rules follow the user's, and the last match wins. Keys are written in sorted order,
// which puts each wildcard before its exceptions.
Json permissions_for(const Turn& turn, const std::stop_token& stop) {
  // Its file tools follow links out of a checkout, so there it has only the shell.
  if (turn.isolation) {
    return {{"*", "deny"},        {"bash", "ask"},        {"external_directory", "allow"},
            {"spoke_*", "allow"}, {"todowrite", "allow"}, {"webfetch", "ask"},
            {"question", "allow"}};
  }
  // Every name of five letters or more: all but read, grep, glob and list, for which the user's
  // own rules stand, and the few below. "*" would turn their `deny` of a file into a question.
  Json rules{{"?????*", "ask"},   {"bash", "ask"},        {"edit", "ask"},
             {"webfetch", "ask"}, {"todowrite", "allow"}, {"external_directory", {{"*", "ask"}}}};
  rules["question"] = "allow";
  rules["websearch"] = "ask";
  if (turn.mcp) rules["spoke_*"] = "allow";
  const Path directory = real_path(turn.launch.directory);
  const Path users_home = real_path(variable(turn.launch.environment, "HOME"));
  ask_about_links(find_repository(directory, users_home).value_or(directory), rules, stop);
  const Path home = turn.spoke_home.empty() ? Path() : real_path(turn.spoke_home);
  const bool holds_home = !home.empty() && is_within(home, directory);
  if (holds_home) rules["grep"] = "ask";
  keep_opencode_denials(turn, rules);
  if (!home.empty()) {
    add_last_opencode_rule(rules, "external_directory", home.generic_string() + "/*", "deny");
  }
  // Rules for `read` see a path from the top of the repository, wherever that is.
  if (holds_home) {
    const std::string inside = home.lexically_relative(directory).generic_string();
    add_last_opencode_rule(rules, "read", fmt::format("*{}/*", inside), "deny");
  }
  // Over ACP nobody hears a subagent's request, and the turn would wait for ever.
  rules["task"] = "deny";
  return rules;
}

// OpenCode does not ask about a line in which it sees no command, such as `cd . > file`. So below
// `full` it gets a shell that runs only what was approved, and this is where its files are.
std::optional<Path> approvals_directory(const Turn& turn) {
  if (turn.isolation) return turn.isolation->scratch;
  if (turn.level == Level::full || turn.spoke_home.empty()) return std::nullopt;
  return turn.spoke_home / "shell";
}

Json config_for(const Turn& turn, const std::stop_token& stop) {
  // Without this a refusal ends the turn with no answer.
  Json config{{"experimental", {{"continue_loop_on_deny", true}}}};
  if (turn.level == Level::full && !turn.isolation) {
    config["permission"] = {{"external_directory", "allow"}, {"doom_loop", "allow"}};
  } else {
    config["agent"][kAgent] = {{"mode", "primary"}, {"permission", permissions_for(turn, stop)}};
    config["default_agent"] = kAgent;
    // These start unasked on a file that is read or edited, and run code from the project.
    config["formatter"] = false;
    config["lsp"] = false;
  }
  if (!turn.isolation && turn.level == Level::read) {
    for (const std::string& name : project_servers(turn)) config["mcp"][name]["enabled"] = false;
  }
  if (turn.mcp) config["mcp"]["spoke"] = {{"enabled", false}};  // Ours comes with the session.
  return config;
}

Result<> check_session_id(std::string_view id) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0; };
  if (id.starts_with("ses_") && id.size() > 4 && std::ranges::all_of(id.substr(4), is_plain)) {
    return {};
  }
  return implausible_session_id(kOpenCodeCli, id,
                                "use the id, starting `ses_`, from `opencode session list`");
}

// It also takes keys from its config and from many variables, and has models that need none.
std::vector<Finding> diagnose(const Environment& environment) {
  const Finding program = kOpenCodeCli.diagnose_program("opencode", environment);
  if (program.ok != Known::yes) return {program};
  const auto stored = read_file(opencode_data_directory(environment) / "auth.json");
  const Json logins = parse_json(stored.value_or("")).value_or(Json());
  const auto providers = JsonView(logins).fields();
  const Finding login = kOpenCodeCli.login_finding(providers.empty() ? Known::unknown : Known::yes);
  const Json config = merge_json_files(opencode_user_files(environment)).value_or(Json());
  const auto is_oauth = [](const auto& provider) { return provider.second["type"] == "oauth"; };
  if (JsonView(config)["plugin"].items().empty() || std::ranges::none_of(providers, is_oauth)) {
    return {program, login};
  }
  return {program,
          login,
          {Finding::Topic::isolated_login, Known::unknown,
           "an isolated run loads no plugins, so it cannot use a login that needs one",
           "if isolated runs fail with auth_required, sign in with an API key"}};
}

AcpAgent as_acp_agent(net::EventLoop& loop, const Turn& turn, const OpenCodeServer& server,
                      Wire& wire) {
  const Environment& environment = turn.launch.environment;
  // Over ACP it gives no reason for a failed resume, and counts only the last request's tokens.
  AcpAgent agent{
      .cli = &kOpenCodeCli,
      .asking_modes = {kAgent},
      .is_gone =
          [environment](const std::string& id) {
            return inspect_opencode_session(id, environment).exists == Known::no;
          },
      .total_usage =
          [environment](const std::string& id) { return opencode_total_usage(id, environment); },
      .is_answer =
          [environment](const std::string& id) { return is_opencode_answer(id, environment); }};
  agent.has_had = [environment](const std::string& session, const std::string& prompt) {
    return has_opencode_had(session, prompt, environment);
  };
  agent.on_tool_call = [questions = std::make_shared<OpenCodeQuestions>(loop, server, wire)](
                           const std::string& title) {
    if (title == "question") questions->expect();
  };
  if (const auto directory = approvals_directory(turn)) {
    agent.judge_command = [turn](const std::string& command) {
      return judge_opencode_command(turn, command);
    };
    // If this fails, the command runs as one that was not approved, and says so.
    agent.on_command_approved = [directory = *directory](const std::string& command) {
      std::ignore = admit_command(directory, command);
    };
  }
  return agent;
}

// Nothing marks a session as open, so an idle process has nothing to hide.
class OpenCodeWarming final : public Warming {
 public:
  OpenCodeWarming(net::EventLoop& loop, OpenCodeServer server, Environment environment)
      : loop_(loop), server_(std::move(server)), environment_(std::move(environment)) {}

  bool is_inert(const std::string& tool) const override {
    return contains(kInertOpenCodeTools, tool) || tool.starts_with("spoke_");
  }

  Known rest(const std::string& session) override {
    last_message_ = last_opencode_message(session, environment_);
    return last_message_.empty() ? Known::no : Known::yes;
  }

  std::unique_ptr<Dialogue> wake(const Turn& turn, Wire& wire) override {
    if (last_opencode_message(turn.session.id, environment_) != last_message_) return nullptr;
    AcpAgent agent = as_acp_agent(loop_, turn, server_, wire);
    agent.is_in_session = true;
    return acp_dialogue(agent, turn, wire);
  }

 private:
  net::EventLoop& loop_;
  OpenCodeServer server_;
  Environment environment_;
  std::string last_message_;
};

StartedTurn start_acp(net::EventLoop& loop, const Turn& turn, const Launch& launch,
                      const OpenCodeServer& server, TurnObserver& observer) {
  // It waits in silence for as long as the model says, which can be hours.
  const Watch watch = [server, limit = turn.retry_limit]() -> std::optional<Outcome> {
    const auto retry = server.next_retry();
    if (!retry || retry->at <= current_time() + limit) return std::nullopt;
    const bool is_limit = mentions(retry->cause, {"429", "limit", "quota", "too many"});
    return is_limit ? kOpenCodeCli.rate_limited(retry->at) : kOpenCodeCli.failure({}, retry->cause);
  };
  JsonChildExtras extras{.watch = watch,
                         .token = variable(launch.environment, "SPOKE_RUN_TOKEN"),
                         .is_isolated = turn.isolation.has_value()};
  if (turn.keep_warm) {
    extras.warming = std::make_shared<OpenCodeWarming>(loop, server, turn.launch.environment);
  }
  return start_json_child(
      loop, kOpenCodeCli, launch, turn.startup_limit,
      [&](Wire& wire) { return acp_dialogue(as_acp_agent(loop, turn, server, wire), turn, wire); },
      observer, extras);
}

Result<> check_project(const Turn& turn) {
  return !turn.isolation && turn.level == Level::read ? refuse_project_code(turn) : Result<>();
}

// A process keeps the config that it started with. So it takes a follow-up only if a new one would
// get the same: the owner has not changed theirs, and no new link leads out of the project.
PrepareTurn preparation(net::EventLoop& loop) {
  const auto last_config = std::make_shared<std::string>();
  return [&loop, last_config](Turn turn, const std::stop_token& stop) -> Result<StartTurn> {
    if (turn.isolation) SPOKE_CHECK(isolate_opencode(turn));
    SPOKE_CHECK(check_project(turn));
    SPOKE_TRY(server, OpenCodeServer::choose());
    SPOKE_TRY(launch, opencode_launch(turn, server, stop));
    const auto owners =
        opencode_owners_config(real_path(turn.launch.directory), turn.launch.environment);
    const std::string config =
        variable(launch.environment, kOpenCodeConfigVariable) + dump_json(owners.value_or(Json()));
    const bool is_same = std::exchange(*last_config, config) == config;
    return [&loop, turn, server, launch, is_same](TurnObserver& observer,
                                                  std::unique_ptr<ActiveTurn> warm) -> StartedTurn {
      if (warm && is_same && warm->follow_up(turn, observer)) return warm;
      return start_acp(loop, turn, launch, server, observer);
    };
  };
}

StartedTurn start(net::EventLoop& loop, const Turn& turn, TurnObserver& observer) {
  SPOKE_CHECK(check_turn(kOpenCodeProvider, turn));
  SPOKE_CHECK(check_project(turn));
  if (const auto found = find_program(kOpenCodeCli.launch(turn, {})); !found) {
    return kOpenCodeCli.cannot_start(turn.launch, found.error());
  }
  return defer_turn(loop, turn, observer, preparation(loop));
}

}  // namespace

const Cli kOpenCodeCli{.title = "OpenCode",
                       .program = "opencode",
                       .how_to_install = "install it with `npm install -g opencode-ai`",
                       .how_to_sign_in = "run `opencode auth login`"};

const Provider kOpenCodeProvider{
    .name = "opencode",
    .has_sessions = true,
    .takes_model = true,
    .confinement = Confinement::always,
    .check_level = any_level,
    .check_session_id = check_session_id,
    .inspect_session = inspect_opencode_session,
    .diagnose = diagnose,
    .start = start,
    .program = [](const Environment&) { return std::string(kOpenCodeCli.program); }};

Result<Launch> opencode_launch(const Turn& turn, const OpenCodeServer& server,
                               const std::stop_token& stop) {
  Launch launch = kOpenCodeCli.launch(
      turn, {"acp", "--hostname=127.0.0.1", "--mdns=false", fmt::format("--port={}", server.port)});
  SPOKE_TRY(config, opencode_inline_config(launch.environment));
  config.merge_patch(config_for(turn, stop));
  if (const auto directory = approvals_directory(turn); directory && !turn.isolation) {
    SPOKE_TRY(shell, write_refusing_shell(*directory));
    if (!shell.empty()) config["shell"] = shell.string();
  }
  launch.environment[kOpenCodeConfigVariable] = dump_json(config);
  launch.environment["OPENCODE_SERVER_PASSWORD"] = server.password;
  launch.environment["OPENCODE_ENABLE_QUESTION_TOOL"] = "1";
  launch.environment.erase("OPENCODE_SERVER_USERNAME");
  return launch;
}

}  // namespace spoke::node
