#include "node/daemon/workspace.hpp"

#include <cstdlib>

#include "node/daemon/agent_admin.hpp"
#include "node/daemon/desktop.hpp"
#include "node/daemon/device_admin.hpp"
#include "node/isolation/mirror.hpp"
#include "node/link/install_line.hpp"
#include "node/runs/policy.hpp"
#include "node/state/schema.hpp"
#include "shared/base/text.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

TerminalAccess access_to(OpenTerminals& terminals) {
  const auto session_for = [&terminals](const Run& run) {
    const auto session = terminals.session_of(run.agent_id);
    return session ? std::optional(*session) : std::nullopt;
  };
  return {session_for, std::bind_front(&OpenTerminals::start, &terminals)};
}

std::vector<long> version_numbers(const std::string& version) {
  std::vector<long> numbers;
  for (const std::string& part : split(version, ".")) {
    numbers.push_back(std::strtol(part.c_str(), nullptr, 10));
  }
  return numbers;
}

}  // namespace

Workspace::Workspace(const Machine& machine, const Membership& membership)
    : machine_(machine),
      membership_(membership),
      agents_(machine.db, membership.node_id),
      hub_(machine.loop, membership, machine.settings.heartbeat,
           {.on_attached = [this](const Attached& attached) { on_attached(attached); },
            .on_event = [this](const Event& event) { on_event(event); },
            .on_offline = [this] { on_offline(); }}),
      outbox_(
          machine.loop, OutboxStore(machine.db, membership.node_id), hub_,
          [this](const RunId& run) { runner_.on_delivered(run); },
          [this](const Request& request, const Result<Json>& answer) {
            wake_ups_.on_answered(request, answer);
          }),
      changes_(machine.loop, machine.checkouts, hub_, agents_,
               [this](const RunId& run, const PrincipalId& agent) {
                 runner_.on_delivered(run);
                 runner_.start_ready(agent);
               }),
      presence_(machine.loop, hub_),
      terminals_(machine.loop, kSessionHeartbeat * kMissedHeartbeats),
      runner_(
          {machine, membership.member_id, membership.member, hub_, outbox_, agents_, changes_,
           devices_, receipts_, verifier_, Journal(machine.db, membership.node_id),
           [this](const PrincipalId& agent) { return presence_.connection_of(agent).has_value(); },
           access_to(terminals_)}) {}

void Workspace::update(const Membership& membership) {
  membership_ = membership;
  hub_.update(membership);
}

// An agent is erased only if the hub says that it is deleted. One that the hub merely does not know
// may come back, as after a restore.
void Workspace::follow_hub(const Agent& agent) {
  auto local = agents_.find(agent.id.value);
  if (agent.status == AgentStatus::deleted) {
    agents_.erase(agent.id);
    if (local) machine_.checkouts.sweep();
    // A session may register it again, and an admin must not reset its limits that way.
    if (!local || !local->settings.discovered) return;
    local->settings.archived = true;
    local->settings.removed = true;
    drop_privileges(local->settings.policy);
    local->settings.isolation.reset();
    return agents_.save(*local);
  }
  const bool archived = agent.status == AgentStatus::archived;
  if (!local || (local->name == agent.name && local->settings.archived == archived)) return;
  if (local->name != agent.name) local->settings.named_at = current_time();
  local->name = agent.name;
  local->settings.archived = archived;
  agents_.save(*local);
}

// If the link is down, the next attach reports them.
void Workspace::report_terms(const LocalAgent& agent) {
  if (agent.settings.archived) return;
  codex_terminals_.watch(agent);
  const Path directory = agent.settings.directory;
  const auto repository =
      directory.empty() ? std::nullopt : find_repository(directory, user_home_directory());
  hub_.notify(api::kAgentsReport,
              {.agent = agent.id.value,
               .terms = terms_of(agent.settings, membership_.member_id, machine_.sandbox),
               .repository = printable_line(repository.value_or("").filename().string()),
               .installed = is_installed(agent.settings)});
}

void Workspace::report_agents() {
  for (const LocalAgent& local : agents_.all()) report_terms(local);
}

void Workspace::register_device() {
  hub_.notify(api::kDevicesRegister, devices_.registration());
}

// A device that has opened one of this node's links waits for its vouch.
void Workspace::answer_pairings() {
  refresh_devices(*this, membership_.member_id).then([](const Result<std::vector<Device>>&) {});
}

void Workspace::refresh_beacon() {
  hub_.call_or_resync(api::kHubBeacon, {}, [this](const Result<OneBeacon>& found) {
    if (found) finder_.remember(found->beacon);
  });
}

// The one before it is stopped, so a hub cannot have programs pile up.
void Workspace::show(const Notification& notification) {
  constexpr std::size_t kLongest = 300;
  if (!wants_desktop_notifications(machine_.db)) return;
  const Launch launch =
      notification_command({printable_line(cut_text(notification.text, kLongest)),
                            printable_line(cut_text(notification.url, kLongest))});
  auto process = Process::start(machine_.loop, launch, {});
  if (!process) return log::warn("cannot show a notification: {}", process.error().message);
  notifying_ = std::move(*process);
}

void Workspace::ask_hub_version() {
  hub_version_.reset();
  hub_.link().call(make_call(api::kHubStatus, {}), [this](const Result<Json>& answer) {
    if (const auto hub = read_result<HubHealth>(answer))
      hub_version_ = printable_line(hub->version);
  });
}

void Workspace::on_attached(const Attached& attached) {
  log::info("{}: connected to {} as {}", membership_.label, hub_.address(), membership_.member);
  logged_problem_.clear();
  if (!epoch_.empty() && epoch_ != attached.epoch) {
    log::warn("{}: the hub was restored from an older copy", membership_.label);
  }
  epoch_ = attached.epoch;
  set_revoked(machine_.db, membership_.node_id, false);
  finder_.end_search();
  finder_.remember(attached.beacon);
  if (wants_desktop_notifications(machine_.db) && check_desktop()) {
    hub_.notify(api::kNotificationsSet, {.desktop = true});
  }
  for (const Agent& agent : attached.agents) follow_hub(agent);
  for (LocalAgent& local : agents_.all()) {
    const bool is_known = std::ranges::count(attached.agents, local.id, &Agent::id) > 0;
    if (is_known || std::exchange(local.settings.archived, true)) continue;
    log::warn("{}: the hub does not know {}, so it is archived; add it again", membership_.label,
              local.name);
    agents_.save(local);
  }
  if (!std::exchange(reconciled_, true)) forget_lost_sessions(*this);
  report_agents();
  hub_.notify(api::kInstructionsReport, {accepted_instructions(machine_.db, membership_.node_id)});
  ask_hub_version();
  register_device();
  answer_pairings();
  presence_.on_attached(attached.agents);
  outbox_.on_link_changed();
  runner_.on_attached(attached);
}

void Workspace::on_event(const Event& event) {
  // An agent's program may have been installed or removed since the last report.
  if (event.event == api::kNodeReconcile.name) report_agents();
  if (event.event == api::kRunFailed.name) {
    const Run run = decode_reply<OneRun>(event.payload).value_or(OneRun{}).run;
    const auto agent = agents_.find(run.agent_id.value);
    if (agent && !is_installed(agent->settings)) report_terms(*agent);
  }
  if (event.run_id) return runner_.on_event(event);
  if (event.event == api::kDeviceUpdated.name) return answer_pairings();
  if (event.event == api::kMemberRemoved.name || event.event == api::kBeaconUpdated.name)
    return refresh_beacon();
  if (event.event == api::kNotificationSent.name) {
    return show(decode_reply<Notification>(event.payload).value_or(Notification{}));
  }
  if (event.event == api::kNodeReconcile.name) return reconcile_agents(*this);
  if (const auto about = decode_reply<OneAgent>(event.payload)) follow_hub(about->agent);
}

void Workspace::on_offline() {
  const Link& link = hub_.link();
  const Error& problem = link.problem();
  if (std::exchange(logged_problem_, problem.message) != problem.message) {
    log::warn("{}: {}; {}", membership_.label, problem.message,
              problem.hint.value_or("trying again"));
  }
  if (link.state() == LinkState::revoked) set_revoked(machine_.db, membership_.node_id, true);
  if (link.state() > LinkState::online) runner_.interrupt_all();
  link.state() == LinkState::offline ? finder_.begin_search() : finder_.end_search();
  outbox_.on_link_changed();
}

WorkspaceStatus Workspace::status() {
  WorkspaceStatus status = stored_status(machine_.db, membership_);
  status.state = hub_.link().state();
  if (status.state == LinkState::online) status.url = hub_.address();
  if (status.state != LinkState::online) status.problem = hub_.link().problem();
  status.hub_version = hub_version_;
  const bool hub_is_newer =
      hub_.link().hub_capability() > kCapability ||
      version_numbers(hub_version_.value_or("")) > version_numbers(spoke_version());
  if (const auto hub = net::parse_url(status.url); hub && hub_is_newer) {
    const Syntax syntax = kPathSeparator == ';' ? Syntax::powershell : Syntax::posix;
    status.upgrade = install_line(syntax, *hub, pins_of(membership_));
  }
  return status;
}

WorkspaceStatus stored_status(sql::Database& db, const Membership& membership) {
  WorkspaceStatus status{.workspace = membership.label,
                         .url = membership.url,
                         .member = membership.member,
                         .node_id = membership.node_id,
                         .state = membership.revoked ? LinkState::revoked : LinkState::offline};
  for (const LocalAgent& agent : AgentStore(db, membership.node_id).all()) {
    if (!agent.settings.archived) status.agents.push_back(agent.name);
  }
  const OutboxStore outbox(db, membership.node_id);
  status.queued = outbox.count_queued();
  status.refused = outbox.size() - status.queued;
  return status;
}

}  // namespace spoke::node
