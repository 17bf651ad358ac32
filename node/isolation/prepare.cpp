#include "node/isolation/prepare.hpp"

#include <fmt/core.h>

#include <array>

#include "node/isolation/checkout.hpp"
#include "node/isolation/instructions.hpp"
#include "node/isolation/paths.hpp"
#include "node/isolation/secret_files.hpp"
#include "node/isolation/shells.hpp"
#include "shared/api/limits.hpp"
#include "shared/base/id.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

namespace fs = std::filesystem;

constexpr Duration kSetupTimeout = std::chrono::minutes(30);

constexpr std::array kPlainVariables{"LANG", "LC_ALL", "LC_CTYPE", "LOGNAME", "TERM", "TZ", "USER"};
constexpr std::array kProxyVariables{"http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"};

template <class Names>
void pass_on(const Names& names, const Environment& from, Environment& to) {
  for (const auto& name : names) {
    if (const auto found = from.find(name); found != from.end()) to[name] = found->second;
  }
}

void append(std::vector<Path>& to, const std::vector<Path>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

Path home_of(const Environment& environment) {
  const auto given = environment.find("HOME");
  return real_path(given == environment.end() ? user_home_directory() : Path(given->second));
}

Result<std::optional<ThreadRecord>> find_or_begin(const IsolationPlan& plan,
                                                  const std::optional<Path>& repository,
                                                  const std::stop_token& stop) {
  if (plan.needs_base && !repository) {
    return fail(Errc::conflict, "it is to start from a branch, and the agent has no repository");
  }
  if (repository && !path_exists(plan.files.record())) {
    const OwnRepository own{*repository, plan.environment, stop};
    const std::string branch = plan.base.value_or("");
    const auto published =
        plan.needs_base ? fetch_published_commit(own, branch) : published_commit(own, branch);
    const std::scoped_lock lock(*plan.mirrors_mutex);
    SPOKE_TRY(base, published || plan.needs_base ? published : head_commit(own));
    SPOKE_CHECK(Checkout::begin(plan.files, own, base, plan.directory,
                                plan.with_uncommitted && !published, plan.mirrors));
  }
  return read_record(plan.files);
}

// So that ~/.rustup, say, means in the run's home what it means in the owner's. No process of the
// thread is running, so none can swap in a link after the check.
void link_into_home(const std::vector<Path>& paths, const Path& owners_home, const Path& home) {
  for (const Path& path : paths) {
    if (!is_within(path, owners_home) || path == owners_home) continue;
    const Path link = home / path.lexically_relative(owners_home);
    std::error_code taken;
    if (real_path(link.parent_path()) != link.parent_path()) continue;
    fs::create_directories(link.parent_path(), taken);
    fs::create_symlink(path, link, taken);
  }
}

// A private place needs hiding only if it is inside something that the sandbox is given.
void hide_private_places(Isolation& isolation) {
  Sandbox& sandbox = isolation.sandbox;
  std::vector<Path> given = system_paths();
  append(given, sandbox.readable);
  std::vector<Path> places = isolation.places.closed;
  places.push_back(isolation.places.home);
  for (const Path& place : places) {
    if (is_within_any(place, given) && !contains(given, place) &&
        !is_within_any(place, sandbox.hidden)) {
      sandbox.hidden.push_back(place);
    }
  }
}

void configure_sandbox(const IsolationPlan& plan, Isolation& isolation) {
  Sandbox& sandbox = isolation.sandbox;
  Toolchains tools = find_toolchains(plan.environment, isolation.places);
  for (const std::string& path : plan.allowances.expose) {
    tools.paths.push_back(real_path(path));
    isolation.also_readable.push_back(real_path(path));
  }
  link_into_home(tools.paths, isolation.places.home, plan.files.home());
  append(sandbox.readable, tools.paths);
  append(sandbox.hidden, tools.hidden);
  sandbox.readable.push_back(real_path(own_program()));
  if (plan.command_is_inside && !is_within_any(isolation.program, sandbox.readable) &&
      !is_within_any(isolation.program, system_paths())) {
    isolation.program = real_path(isolation.program);
    append(sandbox.readable, installation_of(isolation.program, isolation.places));
    sandbox.readable.push_back(isolation.program);
  }
  sandbox.readable.push_back(plan.files.attachments());
  const bool writes = isolation.is_checkout && plan.level >= Level::write;
  (writes ? sandbox.writable : sandbox.readable).push_back(isolation.root);
  append(sandbox.writable, {plan.files.home(), plan.files.temporary()});
  if (plan.node_socket) sandbox.sockets.push_back(*plan.node_socket);
  sandbox.throwaway = isolation.scratch / "tmp";
  sandbox.alias = {isolation.empty, isolation.directory};
  sandbox.proxy = plan.proxy;
  hide_private_places(isolation);

  Environment& variables = isolation.variables = std::move(tools.variables);
  variables["PATH"] += kPathSeparator + own_program().parent_path().string();
  variables["HOME"] = plan.files.home().string();
  variables["TMPDIR"] = plan.files.temporary().string();
  pass_on(kPlainVariables, plan.environment, variables);
  pass_on(plan.allowances.variables, plan.environment, variables);
  for (const auto& [name, value] : plan.run_variables) variables[name] = value;
  if (plan.node_socket) variables["SPOKE_NODE_SOCKET"] = plan.node_socket->string();
  if (!plan.proxy) return;
  for (const char* name : kProxyVariables) {
    variables[name] = fmt::format("http://127.0.0.1:{}", plan.proxy->port);
  }
}

// It is the owner's command on the owner's files, so it has the network, and where there is no
// sandbox it runs without one.
Result<> run_setup(const IsolationPlan& plan, const Isolation& isolation,
                   const std::stop_token& stop) {
  Launch launch{{"sh", "-c", plan.allowances.setup}, isolation.directory, plan.environment};
  if (isolation.sandboxed) {
    Sandbox sandbox = isolation.sandbox;
    sandbox.writable.push_back(isolation.root);
    sandbox.proxy.reset();
    sandbox.whole_network = true;
    Environment variables = isolation.variables;
    for (const char* name : kProxyVariables) variables.erase(name);
    pass_on(kProxyVariables, plan.environment, variables);
    pass_on(std::array{"no_proxy", "NO_PROXY"}, plan.environment, variables);
    SPOKE_TRY(shell, write_sandboxed_shell(isolation.scratch / "setup", isolation, sandbox,
                                           variables, plan.environment));
    launch.command.front() = shell.string();
  }
  SPOKE_TRY(printed, run_to_end(launch, {"", kSetupTimeout, kMiB, stop}));
  SPOKE_CHECK(write_file(plan.setup_log, printed.out + printed.err));
  if (printed.code == 0) return {};
  return fail(Errc::unavailable, "the agent's setup command failed",
              "its owner can read what it printed with `spoke run raw`");
}

Result<> choose_folder(const IsolationPlan& plan, Isolation& isolation) {
  const bool is_private = is_within(isolation.places.home, plan.directory) ||
                          is_within(plan.directory, plan.spoke_home);
  isolation.root = isolation.directory = is_private ? plan.files.work() : plan.directory;
  fs::create_directories(plan.files.work());
  SPOKE_TRY(secrets, find_secret_files(isolation.root));
  isolation.sandbox.hidden = secrets;
  isolation.instructions = instructions_in_folder(isolation.root);
  return {};
}

// The provider runs git in its directory, outside the sandbox, and git obeys the configuration
// that it finds there. The stub outlasts the run and the checkout, as a warm process may.
Result<std::string> provider_search_path(const IsolationPlan& plan) {
  SPOKE_CHECK(write_stub_git(plan.state / "bin"));
  return (plan.state / "bin").string() + kPathSeparator + search_path_of(plan.environment);
}

Result<std::string> copy_id_of(const ThreadFiles& files, bool is_made_again) {
  if (is_made_again || !path_exists(files.copy_id())) {
    SPOKE_CHECK(write_file(files.copy_id(), new_id("copy")));
  }
  return read_file(files.copy_id());
}

}  // namespace

Result<Isolation> prepare_isolation(const IsolationPlan& plan, const std::stop_token& stop) {
  if (!fs::is_directory(plan.directory)) {
    return fail(Errc::not_found, "there is no directory " + plan.directory.string());
  }
  const ThreadFiles& files = plan.files;
  const Path home = home_of(plan.environment);
  const auto repository = find_repository(plan.directory, home);
  Isolation isolation{.sandboxed = plan.sandboxed,
                      .allowed_hosts = plan.allowances.hosts,
                      .owner_directory = plan.directory,
                      .places = {home, {plan.spoke_home}},
                      .scratch = files.scratch(),
                      .state = plan.state,
                      .empty = plan.state / "empty"};
  if (!is_within(home, plan.directory)) {
    isolation.places.closed.push_back(repository.value_or(plan.directory));
  }
  isolation.also_readable.push_back(files.attachments());
  if (!plan.command.empty()) {
    SPOKE_TRY(program, find_program({plan.command, plan.directory, plan.environment}));
    isolation.program = real_path(program.parent_path()) / program.filename();
  }
  discard_tree(files.scratch());
  discard_tree(files.temporary());
  const bool is_made_again = repository && !path_exists(files.ready());
  if (is_made_again) discard_tree(files.home());  // Setup will use it.
  for (const Path& each : {files.home(), files.temporary(), files.attachments(),
                           files.scratch() / "tmp", isolation.empty}) {
    fs::create_directories(each);
  }
  SPOKE_TRY(copy_id, copy_id_of(files, is_made_again));
  isolation.copy_id = copy_id;

  SPOKE_TRY(record, find_or_begin(plan, repository, stop));
  std::optional<Checkout> checkout;
  if (record) {
    checkout.emplace(files, *record, plan.environment, stop);
    isolation.root = files.work();
    isolation.is_checkout = true;
    isolation.directory = checkout->start_directory();
    isolation.sandbox.readable = checkout->object_directories();
  } else {
    SPOKE_CHECK(choose_folder(plan, isolation));
  }
  configure_sandbox(plan, isolation);
  if (checkout) {
    std::function<Result<>()> setup;
    if (!plan.allowances.setup.empty()) setup = [&] { return run_setup(plan, isolation, stop); };
    SPOKE_CHECK(checkout->open(setup, plan.patches));
    isolation.has_earlier_work = checkout->has_earlier_work();
    // A script of the project's has to find the project around it.
    const Path copy = isolation.directory / isolation.program.lexically_relative(plan.directory);
    if (plan.command_is_inside && isolation.sandboxed && repository &&
        is_within(isolation.program, *repository) && path_exists(copy)) {
      isolation.program = copy;
    }
    SPOKE_TRY(instructions, checkout->instructions());
    isolation.instructions = instructions;
  }

  isolation.sandboxed = plan.sandboxed && plan.provider_is_confined;
  SPOKE_TRY(search_path, provider_search_path(plan));
  isolation.search_path = search_path;
  SPOKE_TRY(shells,
            write_shells(isolation, files.shells(), plan.level == Level::full, plan.environment));
  isolation.shells = shells;
  if (isolation.sandboxed) {
    SPOKE_CHECK(verify_shell_is_confined(shells.choosing));
    SPOKE_CHECK(verify_shell_is_confined(shells.approved));
  }
  return isolation;
}

}  // namespace spoke::node
