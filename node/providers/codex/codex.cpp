#include "node/providers/codex/codex.hpp"

#include "node/providers/common/json_child.hpp"
#include "node/providers/common/owner_settings.hpp"
#include "node/providers/common/session_files.hpp"

namespace spoke::node {
namespace {

constexpr const char* kLocks = "thread-writer-locks";

Result<> check_session_id(std::string_view id) {
  if (is_uuid(id)) return {};
  return implausible_session_id(kCodexCli, id, "use the UUID that /status shows in that session");
}

Known search_for_rollout(const Path& directory, const std::string& id, Path& found) {
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(directory, error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().filename().string().find(id) == std::string::npos) continue;
    found = entry->path();
    return Known::yes;
  }
  return error ? Known::unknown : Known::no;
}

// Sessions are in YEAR/MONTH/DAY/rollout-TIME-ID.jsonl, by local time. An id is a UUIDv7, which
// begins with its time, so three days are searched before all of the owner's history is.
Known find_rollout(const Path& directory, const std::string& id, Path& found) {
  constexpr Duration kDay = std::chrono::days(1);
  const TimePoint made(Duration(std::stoll(id.substr(0, 8) + id.substr(9, 4), nullptr, 16)));
  for (const TimePoint time : {made, made - kDay, made + kDay}) {
    std::string day = format_time(time).substr(0, 10);
    std::ranges::replace(day, '-', '/');
    if (search_for_rollout(directory / day, id, found) == Known::yes) return Known::yes;
  }
  return search_for_rollout(directory, id, found);
}

SessionState inspect_session(const std::string& id, const Environment& environment) {
  SessionState state;
  const Path home = codex_home(environment);
  if (home.empty() || !is_uuid(id)) return state;
  Path rollout;
  state.exists = find_rollout(home / "sessions", id, rollout);
  if (const Path locks = home / kLocks; list_directory(locks)) {
    state.open = is_flocked(locks / (id + ".lock")) ? Known::yes : Known::no;
  }
  // A new session has no file yet, and an archived one can be brought back.
  if (state.exists == Known::no &&
      (state.open == Known::yes ||
       find_rollout(home / "archived_sessions", id, rollout) == Known::yes)) {
    state.exists = Known::unknown;
  }
  const std::string directory =
      find_in_first_lines(rollout, [](JsonView record) { return record["payload"]["cwd"].text(); });
  if (!directory.empty()) state.directory = directory;
  return state;
}

// `login status` knows nothing of a model provider that has its own key.
Known signed_in(const Environment& environment) {
  const auto status = run_briefly({"codex", "login", "status"}, environment);
  if (!status) return Known::unknown;
  if (status->code == 0) return Known::yes;
  const std::string config = read_file(codex_home(environment) / "config.toml").value_or("");
  return mentions(config, {"model_provider"}) ? Known::unknown : Known::no;
}

std::vector<Finding> diagnose(const Environment& environment) {
  const Finding program = kCodexCli.diagnose_program("codex", environment);
  if (program.ok != Known::yes) return {program};
  const Finding login = kCodexCli.login_finding(signed_in(environment));
  const Path home = codex_home(environment);
  if (login.ok != Known::yes || path_exists(home / "auth.json") ||
      !mentions(read_file(home / "config.toml").value_or(""), {"cli_auth_credentials_store"})) {
    return {program, login};
  }
  return {program,
          login,
          {Finding::Topic::isolated_login, Known::no,
           "its login is in the system's keyring, which an isolated run cannot use",
           "set cli_auth_credentials_store = \"file\" in its config.toml, and run `codex login`"}};
}

// In the owner's own home, nothing keeps their AGENTS.md and their variables out of a turn.
Environment isolated_environment(Environment environment, const Path& state) {
  environment["CODEX_HOME"] = (state / "codex").string();
  return environment;
}

// Codex forks only a session that is in its home.
void copy_rollout(const std::string& id, const Path& from, const Path& to) {
  Path rollout;
  if (find_rollout(from / "sessions", id, rollout) != Known::yes) return;
  const Path copy = to / rollout.lexically_relative(from);
  std::filesystem::create_directories(copy.parent_path());
  std::filesystem::copy_file(rollout, copy, std::filesystem::copy_options::overwrite_existing);
}

Result<> isolate(Turn& turn, Launch& launch) {
  Isolation& isolation = *turn.isolation;
  const Path owners = codex_home(launch.environment);
  launch.environment = isolated_environment(launch.environment, isolation.state);
  launch.environment["PATH"] = isolation.search_path;
  launch.directory = isolation.empty;
  const Path own = codex_home(launch.environment);
  SPOKE_CHECK(prepare_codex_home(owners, own));
  if (turn.session.kind == SessionPlan::Kind::fork) copy_rollout(turn.session.id, owners, own);
  // It starts each command through its own program, inside the sandbox.
  if (const auto program = find_program(launch)) {
    std::ranges::move(installation_of(*program, isolation.places),
                      std::back_inserter(isolation.sandbox.readable));
  }
  return {};
}

std::string settings_and_login(const Environment& environment) {
  const Path home = codex_home(environment);
  return read_file(home / "config.toml").value_or("") + read_file(home / "auth.json").value_or("");
}

// Only the process is kept. Each turn opens its session anew, with that run's permissions.
class CodexWarming final : public Warming {
 public:
  CodexWarming(const Turn& turn, const Launch& launch)
      : home_(codex_home(launch.environment)),
        settings_(settings_and_login(turn.launch.environment)) {}

  bool is_inert(const std::string& tool) const override {
    return tool == "apply_patch" || tool == "webSearch" || tool == "imageView" ||
           tool.starts_with("mcp__spoke__");
  }

  Known rest(const std::string& session) override {
    return is_flocked(home_ / kLocks / (session + ".lock")) ? Known::unknown : Known::yes;
  }

  std::unique_ptr<Dialogue> wake(const Turn& asked, Wire& wire) override {
    if (settings_and_login(asked.launch.environment) != settings_) return nullptr;
    Turn turn = asked;
    Launch launch = kCodexCli.launch(turn, {});
    if (turn.isolation && !isolate(turn, launch)) return nullptr;
    return warm_codex_dialogue(turn, wire);
  }

 private:
  Path home_;
  std::string settings_;
};

StartedTurn start(net::EventLoop& loop, const Turn& asked, TurnObserver& observer) {
  SPOKE_CHECK(check_turn(kCodexProvider, asked));
  Turn turn = asked;
  Launch launch = kCodexCli.launch(turn, {"app-server"});
  // Otherwise it keeps a session for a minute after it is told to let go.
  if (turn.keep_warm)
    launch.command.insert(launch.command.end(), {"-c", "thread_unload_delay_secs=0"});
  if (turn.isolation) SPOKE_CHECK(isolate(turn, launch));
  return start_json_child(
      loop, kCodexCli, launch, turn.startup_limit,
      [&](Wire& wire) { return codex_dialogue(turn, wire); }, observer,
      {.warming = turn.keep_warm ? std::make_shared<CodexWarming>(turn, launch) : nullptr,
       .token = variable(launch.environment, "SPOKE_RUN_TOKEN"),
       .is_isolated = turn.isolation.has_value()});
}

}  // namespace

const Cli kCodexCli{.title = "Codex",
                    .program = "codex",
                    .how_to_install = "install it with `npm install -g @openai/codex`",
                    .how_to_sign_in = "run `codex login`, or set its model provider's key"};

const Provider kCodexProvider{
    .name = "codex",
    .has_sessions = true,
    .takes_model = true,
    .confinement = Confinement::with_sandbox,
    .check_level = any_level,
    .check_session_id = check_session_id,
    .inspect_session = inspect_session,
    .isolated_environment = isolated_environment,
    .diagnose = diagnose,
    .start = start,
    .program = [](const Environment&) { return std::string(kCodexCli.program); }};

}  // namespace spoke::node
