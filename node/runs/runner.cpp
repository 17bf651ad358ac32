#include "node/runs/runner.hpp"

#include <fmt/core.h>

#include "node/state/disk.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {

Runner::Runner(RunServices services)
    : services_(std::move(services)),
      warm_(services_.machine.loop, services_.machine.settings.warm,
            [this](const WarmProcess& process) { return is_wanted(process); }) {}

void Runner::on_attached(const Attached& attached) {
  queues_.clear();
  asked_.clear();
  warned_.clear();
  services_.changes.on_attached();
  std::set<RunId> unfinished;
  for (const Run& run : attached.runs) unfinished.insert(run.id);
  for (const auto& [id, execution] : executions_) {
    if (!unfinished.contains(id)) execution->on_ended_at_hub();
    execution->on_attached();
  }
  for (const Run& run : attached.runs) track(run);
  for (const RunId& run : services_.journal.unreported()) {
    if (!find(run)) report_usage(run);
  }
  for (const auto& [agent, queue] : queues_) start_ready(agent);
}

// Any event that carries a run gives its current state, whatever the event is called.
void Runner::on_event(const Event& event) {
  if (!event.payload.contains("run")) return;
  const auto about = decode_reply<OneRun>(event.payload);
  if (!about) return;
  if (event.payload.contains("approval")) {
    const auto asked = decode_reply<OneApproval>(event.payload);
    Execution* const execution = find(about->run.id);
    if (asked && execution) execution->on_decided(asked->approval);
    if (asked) note_warning(*asked);
  }
  if (event.event == api::kQuestionResolved.name) {
    const auto resolved = decode_reply<OneQuestion>(event.payload);
    Execution* const execution = find(about->run.id);
    if (resolved && execution) execution->on_resolved(resolved->question);
  }
  track(about->run);
  start_ready(about->run.agent_id);
}

void Runner::track(const Run& run) {
  queues_[run.agent_id].erase(run);
  Execution* const execution = find(run.id);
  if (has_ended(run)) {
    asked_.erase(run.id);
    warned_.erase(run.id);
    if (execution) execution->on_ended_at_hub();
    return;
  }
  if (execution) return execution->on_changed(run);
  if (run.started_at || services_.journal.has_begun(run.id)) return execute(run).resume_reporting();
  judge(run);
}

void Runner::on_delivered(const RunId& run) const {
  if (Execution* const execution = find(run)) execution->on_delivered();
}

// While the link is down there is no need: the next attach judges every run.
void Runner::reconsider(const PrincipalId& agent) {
  if (!services_.hub.is_online()) return;
  for (const Run& run : queues_[agent].all()) judge(run);
  start_ready(agent);
}

// Refuses the run or queues it. Returns the terms if it needs only room to start.
std::optional<Admission> Runner::judge(const Run& run) {
  if (stopped_) return std::nullopt;
  const auto refused = [&](const Outcome& outcome) {
    refuse(run, outcome);
    return std::nullopt;
  };
  const auto agent = services_.agents.find(run.agent_id.value);
  if (!agent) {
    return refused(
        failed_with("agent_gone", "its node has no settings for it; its owner can add it again"));
  }
  Admission admission = admit(agent->settings, services_.owner, run, services_.machine.sandbox);
  if (admission.level == Level::deny) {
    return refused(failed_with(
        "denied", fmt::format("the owner of {} does not allow this request", run.agent)));
  }
  if (const Policy& policy = agent->settings.policy; is_over_cap(run, policy)) {
    return refused(failed_with(
        "daily_cap", fmt::format("the owner of {} allows each person {} run{} in 24 hours",
                                 run.agent, *policy.daily_cap, policy.daily_cap == 1 ? "" : "s")));
  }
  if (goes_live(*agent, run)) admission = {.level = admission.level, .live = true};
  if (admission.isolated &&
      services_.hub.link().hub_capability() < api::kRunsReportChange.rules.since) {
    return refused(hub_lacks_isolation());
  }
  RunQueue& queue = queues_[run.agent_id];
  const bool needs_approval =
      admission.level == Level::ask || (admission.lacks_sandbox && !warned_.contains(run.id));
  if (run.status == RunStatus::queued && !needs_approval) {
    queue.put_ready(run, admission.isolated);
    return admission;
  }
  queue.put_waiting(run);
  if (run.status == RunStatus::queued) ask_owner(run, admission);
  return std::nullopt;
}

void Runner::start_ready(const PrincipalId& agent_id) {
  const auto agent = services_.agents.find(agent_id.value);
  if (!agent) return;
  RunQueue& queue = queues_[agent_id];
  const auto has_room = [&](const Slot& slot) { return has_room_for(*agent, slot); };
  while (!stopped_ && services_.hub.is_online()) {
    const Run* const next = queue.next(has_room);
    if (next == nullptr) return;
    const Run run = *next;
    const auto admission = judge(run);
    if (!admission || !has_room({run.thread_id, admission->isolated})) continue;
    if (!check_disk(services_.machine.home, services_.machine.db)) {
      refuse(run, failed_with("disk_full",
                              "the disk of its machine is full or failing, so nothing ran; ask "
                              "again once its owner has made room"));
      continue;
    }
    queue.erase(run);
    started_[run.id] = {agent_id, {run.thread_id, admission->isolated}};
    execute(run, agent->settings.activity)
        .start({admission->isolated, warned_.contains(run.id), admission->live});
    // If that run used up its asker's daily cap, their other queued runs are refused now.
    if (is_over_cap(run, agent->settings.policy)) return reconsider(agent_id);
  }
}

void Runner::refuse(const Run& run, const Outcome& outcome) {
  log::info("{} refused {} for {}: {}", run.agent, run.id.value, run.requester,
            outcome.error->code);
  queues_[run.agent_id].erase(run);
  execute(run).refuse(outcome);
}

bool Runner::goes_live(const LocalAgent& agent, const Run& run) const {
  return services_.hub.link().hub_capability() >= kLiveCapability &&
         live_words(agent.settings, services_.owner, run) != LiveWords::none &&
         services_.terminals.session_for(run);
}

bool Runner::is_wanted(const WarmProcess& process) const {
  const auto agent = services_.agents.find(process.run.agent_id.value);
  return agent && process.terms.has_settings(agent->settings) &&
         services_.terminals.session_for(process.run) != process.session;
}

bool Runner::is_over_cap(const Run& run, const Policy& policy) const {
  return policy.daily_cap && run.origin_id != services_.owner &&
         services_.journal.runs_today_like(run) >= *policy.daily_cap;
}

bool Runner::has_room_for(const LocalAgent& agent, const Slot& slot) const {
  std::vector<Slot> taken;
  for (const auto& [id, started] : started_) {
    if (started.agent == agent.id) taken.push_back(started.slot);
  }
  // A run that the hub has ended may still be saving its change.
  return has_room(slot, taken, parallel_of(agent.settings)) &&
         !services_.changes.is_at_work_in(agent.id, slot.thread);
}

void Runner::note_warning(const OneApproval& asked) {
  const Approval& approval = asked.approval;
  if (approval.warning && approval.status == ApprovalStatus::allowed && !has_ended(asked.run)) {
    warned_.insert(approval.run_id);
  }
}

void Runner::ask_owner(const Run& run, const Admission& admission) {
  const std::string key = admission.lacks_sandbox ? "start without a sandbox" : "start";
  if (std::exchange(asked_[run.id], key) == key) return;
  const auto on_asked = [this](const Result<OneApproval>& asked) {
    if (!asked) return;
    const Approval& approval = asked->approval;
    if (approval.status == ApprovalStatus::pending) {
      log::info("{} asks to run {}: answer with `spoke approve {}` or `spoke deny {}`",
                asked->run.requester, asked->run.agent, approval.id.value, approval.id.value);
    }
    if (approval.status != ApprovalStatus::allowed) return;
    note_warning(*asked);
    RunQueue& queue = queues_[asked->run.agent_id];
    if (const Run* const queued = queue.find(asked->run.seq)) judge(Run(*queued));
    start_ready(asked->run.agent_id);
  };
  services_.hub.call_or_resync(api::kApprovalsRequest,
                               {.run_id = run.id, .key = key, .warning = admission.warning},
                               on_asked);
}

// The hub ends a stopped run at once, before its provider has said what it used.
void Runner::report_usage(const RunId& run) {
  const auto last = services_.journal.last_report(run);
  if (!last) return;
  if (!last->outcome || !last->outcome->usage) return services_.journal.clear_last_report(run);
  services_.hub.call_or_resync(
      api::kRunsReport, {.run_id = run, .outcome = last->outcome},
      [this, run](const Result<Reported>&) { services_.journal.clear_last_report(run); });
}

Execution& Runner::execute(const Run& run, Activity activity) {
  const auto on_done = [this, id = run.id, agent = run.agent_id] {
    report_usage(id);
    executions_.erase(id);
    if (started_.erase(id) > 0) start_ready(agent);
  };
  return *(executions_[run.id] =
               std::make_unique<Execution>(services_, warm_, run, activity, on_done));
}

void Runner::interrupt_all() {
  warm_.clear();
  for (const auto& [id, started] : started_) find(id)->abort(interrupted());
}

void Runner::stop() {
  stopped_ = true;
  interrupt_all();
}

bool Runner::has_processes() const {
  return std::ranges::any_of(
      started_, [this](const auto& entry) { return find(entry.first)->has_processes(); });
}

std::optional<RunId> Runner::run_with(const std::string& token) const {
  for (const auto& [id, started] : started_) {
    if (find(id)->accepts(token)) return id;
  }
  return std::nullopt;
}

Execution* Runner::find(const RunId& run) const {
  const auto found = executions_.find(run);
  return found == executions_.end() ? nullptr : found->second.get();
}

}  // namespace spoke::node
