#include <fmt/format.h>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/cli/service.hpp"
#include "node/process/process.hpp"
#include "node/setup/lasting_path.hpp"
#include "node/setup/service.hpp"
#include "node/state/memberships.hpp"
#include "node/state/schema.hpp"
#include "shared/base/text.hpp"

// Commands that have the system run the node.
namespace spoke::node {
namespace {

constexpr Duration kStartTimeout = std::chrono::seconds(30);

Result<ServiceDefinition> define_here(const Context& context) {
  SPOKE_CHECK(require_owner());
  return define_service(own_service_manager(),
                        {.program = lasting_path(current_environment()).string(),
                         .home = context.home.root().string(),
                         .log = context.home.node_log().string(),
                         .user_home = user_home_directory().string(),
                         .environment = current_environment()});
}

Result<> run_each(const ServiceDefinition::Commands& commands) {
  for (const auto& command : commands) {
    SPOKE_TRY(printed, run_briefly(command, current_environment()));
    if (printed.code == 0) continue;
    return fail(Errc::unavailable,
                fmt::format("`{}` failed: {}", fmt::join(command, " "), trim(printed.err)));
  }
  return {};
}

bool is_installed(const ServiceDefinition& service) {
  return std::filesystem::exists(service.files.front().path);
}

void remove_files(const ServiceDefinition& service) {
  for (const ServiceFile& file : service.files) std::filesystem::remove(file.path);
}

Result<> enable(const ServiceDefinition& service) {
  for (const ServiceFile& file : service.files) {
    std::filesystem::create_directories(Path(file.path).parent_path());
    SPOKE_CHECK(write_file(file.path, file.text));
  }
  return run_each(service.enable);
}

Result<> show(const Context& context) {
  SPOKE_TRY(service, define_here(context));
  Json files = Json::object();
  std::string text;
  for (const ServiceFile& file : service.files) {
    files[file.path] = file.text;
    text += fmt::format("==> {}\n{}\n", file.path, file.text);
  }
  return report(context, {{"files", files}}, trim(text));
}

Result<> install(const Context& context) {
  SPOKE_TRY(service, define_here(context));
  SPOKE_TRY(db, open_state(context.home));
  if (load_memberships(*db).empty()) return not_joined();
  if (FileLock::is_held(context.home.hub_lock())) {
    return fail(Errc::conflict, "this node is part of a `spoke up` or `spoke share`",
                "stop that first; a service runs only the node, and not its hub");
  }
  const bool replaces = is_installed(service);
  if (auto enabled = enable(service); !enabled) {
    if (!replaces) remove_files(service);
    enabled.error().hint = "any other supervisor can run `spoke node`";
    return enabled;
  }
  SPOKE_CHECK(stop_node(context));
  SPOKE_CHECK(run_each(service.start));
  if (!wait_until([&] { return FileLock::is_held(context.home.node_lock()); }, kStartTimeout)) {
    return fail(Errc::unavailable, "the service is installed, but its node has not started",
                service.advice);
  }
  return report(context, {{"installed", true}, {"file", service.files.front().path}},
                "The node is running, and starts whenever you log in.\n" + service.advice);
}

Result<> uninstall(const Context& context) {
  SPOKE_TRY(removed, remove_service(context));
  return report(context, {{"removed", removed}},
                removed ? "The service is removed. The next command that needs the node starts it."
                        : "The service is not installed.");
}

}  // namespace

Result<bool> remove_service(const Context& context) {
  SPOKE_TRY(service, define_here(context));
  if (!is_installed(service)) return false;
  SPOKE_CHECK(run_each(service.disable));
  // Deleting a task leaves its program running. The node of a `spoke up` is not the service's.
  if (!FileLock::is_held(context.home.hub_lock())) SPOKE_CHECK(stop_node(context));
  remove_files(service);
  return true;
}

void add_service_commands(Command& program, const Context& context) {
  const auto dry_run = std::make_shared<bool>(false);
  Command service = program.add("service", "Have the system start the node when you log in");
  service.group(kMachine);
  service.add("install", "Install the service, and restart the node under it")
      .flag("--dry-run", *dry_run, "Print its files, and change nothing")
      .examples("Runs in progress end as interrupted. It keeps this shell's PATH and SPOKE_HOME.")
      .action([&context, dry_run] { return *dry_run ? show(context) : install(context); });
  service.add("uninstall", "Stop the node and remove the service").action([&context] {
    return uninstall(context);
  });
}

}  // namespace spoke::node
