#include "node/runs/isolated_run.hpp"

#include "node/isolation/outside.hpp"
#include "node/isolation/paths.hpp"
#include "node/isolation/prepare.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/os/log.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

// Not in SPOKE_HOME or TMPDIR: the path of a socket holds only about 100 bytes.
Path sockets_of(const RunId& run) {
  return real_path("/tmp") / ("spoke-sockets-" + safe_file_name(run.value));
}

}  // namespace

IsolatedRun::IsolatedRun(RunServices& services, const Run& run)
    : services_(services),
      run_(run.id),
      work_(services.changes.begin(run)),
      background_(services.machine.loop) {}

Level IsolatedRun::cap(Level level, const Provider& provider) const {
  if (level < Level::full || !work_.confined) return level;
  return provider.check_level(Level::write) ? Level::write : Level::read;
}

Result<> IsolatedRun::prepare(const Needs& needs, Background::Done done) {
  const Machine& machine = services_.machine;
  const AgentSettings& settings = needs.settings;
  const IsolationSettings widened = settings.isolation.value_or(IsolationSettings{});
  IsolationPlan plan{
      .directory = real_path(settings.directory),
      .environment = environment_of(settings),
      .level = needs.level,
      .with_uncommitted = settings.context == SessionContext::fork,
      .base = needs.base,
      .needs_base = needs.needs_base,
      .allowances = {widened.expose, widened.allow_hosts, widened.env, widened.setup.value_or("")},
      .run_variables = needs.run_variables,
      .command = settings.command,
      .command_is_inside = !needs.provider.has_sessions,
      .spoke_home = real_path(machine.home.root()),
      .files = files(),
      .state = machine.checkouts.state_of(work_.node_id, work_.agent_id),
      .mirrors = machine.checkouts.mirrors(),
      .mirrors_mutex = &machine.checkouts.mirrors_mutex(),
      .setup_log = machine.home.raw_output(run_)};
  drop_relative_entries(plan.environment);
  if (needs.level < Level::full) {
    services_.changes.mark_confined(run_);
    const auto sandbox = machine.sandbox.check(plan.environment);
    if (!sandbox) log::warn("{} has no sandbox: {}", run_.value, sandbox.error().message);
    plan.sandboxed = sandbox.has_value();
    plan.provider_is_confined = needs.provider.confinement != Confinement::never;
    // A patch can bring hooks and settings, which only a confined agent may find among its files.
    const Confinement confinement = needs.provider.confinement;
    if (confinement == Confinement::always ||
        (confinement == Confinement::with_sandbox && plan.sandboxed)) {
      plan.patches = needs.patches;
    }
  }
  if (plan.sandboxed) {
    SPOKE_TRY(node, net::parse_url(machine.local_url));
    SPOKE_TRY(relays, Relays::open(machine.loop, sockets_of(run_), node.endpoint.port,
                                   widened.allow_hosts));
    relays_ = std::move(relays);
    plan.node_socket = relays_->node_socket();
    plan.proxy = relays_->proxy();
  }
  background_.start(
      [this, plan](const std::stop_token& stop) -> Result<> {
        SPOKE_TRY(isolation, prepare_isolation(plan, stop));
        isolation_ = std::move(isolation);
        return {};
      },
      std::move(done));
  return {};
}

void IsolatedRun::sync(Background::Done done) {
  background_.start([root = files().root](const std::stop_token&) { return sync_disk(root); },
                    std::move(done));
}

void remove_leftovers(const RunId& run, const ThreadFiles& files) {
  remove_tree(sockets_of(run));
  discard_tree(files.scratch());
  discard_tree(files.temporary());
  discard_tree(files.attachments());
}

}  // namespace spoke::node
