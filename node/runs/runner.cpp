#include "node/runs/runner.hpp"

#include <fmt/core.h>

#include "node/state/disk.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/api/scheduling.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {

void Runner::on_attached(const Attached& attached) {
  unstarted_.clear();
  asked_.clear();
  warned_.clear();
  services_.changes.on_attached();
  for (const auto& [id, execution] : executions_) {
    if (std::ranges::find(attached.runs, id, &Run::id) == attached.runs.end()) {
      execution->on_ended_at_hub();
    }
    execution->on_attached();
  }
  for (const Run& run : attached.runs) track(run);
  for (const RunId& run : services_.journal.unreported()) {
    if (!find(run)) report_usage(run);
  }
  consider();
}

// The hub ends a stopped run at once, before its provider has said what it used.
void Runner::report_usage(const RunId& run) {
  const auto last = services_.journal.last_report(run);
  if (!last) return;
  if (!last->outcome || !last->outcome->usage) return services_.journal.clear_last_report(run);
  if (services_.hub.link().state() != LinkState::online) return;
  services_.hub.call_or_resync(
      {"runs.report", encode(ReportParams{.run_id = run, .outcome = last->outcome})},
      [this, run](const Result<Json>&) { services_.journal.clear_last_report(run); });
}

void Runner::on_event(const Event& event) {
  const auto about = decode<OneRun>(event.payload);
  if (!about) return;
  const auto asked = decode<OneApproval>(event.payload);
  if (Execution* execution = asked ? find(about->run.id) : nullptr)
    execution->on_decided(asked->approval);
  if (asked) note_warning(*asked);
  track(about->run);
  consider();
}

void Runner::track(const Run& run) {
  unstarted_.erase(run.seq);
  Execution* const execution = find(run.id);
  if (is_final(run.status)) {
    asked_.erase(run.id);
    warned_.erase(run.id);
  }
  if (is_final(run.status) && execution) execution->on_ended_at_hub();
  if (is_final(run.status) || execution) return;
  if (run.started_at || services_.journal.has_begun(run.id)) return execute(run).resume_reporting();
  unstarted_.emplace(run.seq, run);
}

void Runner::on_delivered() {
  for (const auto& [id, execution] : executions_) execution->on_delivered();
}

void Runner::consider() {
  if (stopped_ || services_.hub.link().state() != LinkState::online) return;
  if (unstarted_.empty()) return;
  const auto agents = services_.agents.all();
  std::erase_if(unstarted_, [&](const auto& entry) { return decide(entry.second, agents); });
}

// True once the run has left the queue.
bool Runner::decide(const Run& run, const std::vector<LocalAgent>& agents) {
  const auto refuse = [&](std::string code, std::string message) {
    log::info("{} refused {} for {}: {}", run.agent, run.id.value, run.requester, code);
    execute(run).refuse(failed_with(std::move(code), std::move(message)));
    return true;
  };
  const auto agent = std::ranges::find(agents, run.agent_id, &LocalAgent::id);
  if (agent == agents.end()) {
    return refuse("agent_gone", "its node has no settings for it; its owner can add it again");
  }
  const Admission admission =
      admit(agent->settings, services_.owner, run, services_.machine.sandbox);
  if (admission.level == Level::deny) {
    return refuse("denied", fmt::format("the owner of {} does not allow this request", run.agent));
  }
  const auto cap = agent->settings.policy.daily_cap;
  if (cap && run.origin_id != services_.owner && services_.journal.runs_today_like(run) >= *cap) {
    return refuse("daily_cap",
                  fmt::format("the owner of {} allows each person {} run{} in 24 hours", run.agent,
                              *cap, *cap == 1 ? "" : "s"));
  }
  if (run.status != RunStatus::queued) return false;
  const bool is_warned = warned_.contains(run.id);
  if (admission.level == Level::ask || (admission.lacks_sandbox && !is_warned)) {
    ask_owner(run, admission);
    return false;
  }
  if (!has_room_for(run, admission.isolated, agent->settings)) return false;
  if (!check_disk(services_.machine.home, services_.machine.db)) {
    return refuse("disk_full",
                  "the disk of its machine is full or failing, so nothing ran; ask "
                  "again once its owner has made room");
  }
  execute(run, agent->settings.activity).start({admission.isolated, is_warned});
  return true;
}

void Runner::note_warning(const OneApproval& asked) {
  const Approval& approval = asked.approval;
  if (approval.warning && approval.status == ApprovalStatus::allowed &&
      !is_final(asked.run.status)) {
    warned_.insert(approval.run_id);
  }
}

void Runner::ask_owner(const Run& run, const Admission& admission) {
  const std::string key = admission.lacks_sandbox ? "start without a sandbox" : "start";
  if (std::exchange(asked_[run.id], key) == key) return;
  services_.hub.call_or_resync(
      {"approvals.request",
       encode(ApprovalRequest{.run_id = run.id, .key = key, .warning = admission.warning})},
      [this](const Result<Json>& answer) {
        const auto asked = decode<OneApproval>(answer);
        if (asked && asked->approval.status == ApprovalStatus::allowed) {
          note_warning(*asked);
          return consider();
        }
        if (!asked || asked->approval.status != ApprovalStatus::pending) return;
        log::info("{} asks to run {}: answer with `spoke approve {}` or `spoke deny {}`",
                  asked->run.requester, asked->run.agent, asked->approval.id.value,
                  asked->approval.id.value);
      });
}

Execution& Runner::execute(const Run& run, Activity activity) {
  auto& execution = executions_[run.id];
  execution = std::make_unique<Execution>(services_, run, activity, [this, id = run.id] {
    report_usage(id);
    executions_.erase(id);
    consider();
  });
  return *execution;
}

bool Runner::has_room_for(const Run& run, bool isolated, const AgentSettings& settings) const {
  std::vector<Slot> taken;
  for (const auto& [id, execution] : executions_) {
    const auto& slot = execution->slot();
    if (slot && execution->run().agent_id == run.agent_id) taken.push_back(*slot);
  }
  // A run that the hub has ended may still be saving its change.
  return has_room({run.thread_id, isolated}, taken, parallel_of(settings)) &&
         !services_.changes.is_at_work_in(run.agent_id, run.thread_id);
}

void Runner::interrupt_all() {
  for (const auto& [id, execution] : executions_) execution->abort(interrupted());
}

void Runner::stop() {
  stopped_ = true;
  interrupt_all();
}

bool Runner::has_processes() const {
  return std::ranges::any_of(executions_,
                             [](const auto& entry) { return entry.second->has_processes(); });
}

std::optional<RunId> Runner::run_with(const std::string& token) const {
  for (const auto& [id, execution] : executions_) {
    if (execution->accepts(token)) return id;
  }
  return std::nullopt;
}

Execution* Runner::find(const RunId& run) const {
  const auto found = executions_.find(run);
  return found == executions_.end() ? nullptr : found->second.get();
}

}  // namespace spoke::node
