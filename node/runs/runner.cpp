#include "node/runs/runner.hpp"

#include <fmt/core.h>

#include "node/state/disk.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

Outcome agent_gone() {
  return failed_with("agent_gone", "its node has no settings for it; its owner can add it again");
}

}  // namespace

Runner::Runner(RunServices services)
    : services_(std::move(services)),
      warm_(services_.machine.loop, services_.machine.settings.warm,
            [this](const WarmProcess& process) { return is_wanted(process); }) {}

void Runner::on_attached(const Attached& attached) {
  queues_.clear();
  examining_.clear();
  services_.changes.on_attached();
  std::set<RunId> unfinished;
  for (const Run& run : attached.runs) unfinished.insert(run.id);
  for (const auto& [id, execution] : executions_) {
    if (!unfinished.contains(id)) execution->on_ended_at_hub();
    execution->on_attached();
  }
  for (const Run& run : attached.runs) track(run);
  for (const RunId& run : services_.journal.unreported()) {
    if (!find(run)) report_late_end(run);
  }
  for (const auto& [agent, queue] : queues_) start_ready(agent);
}

// Any event that carries a run gives its current state, whatever the event is called.
void Runner::on_event(const Event& event) {
  if (!event.payload.contains("run")) return;
  const auto about = decode_reply<OneRun>(event.payload);
  if (!about) return;
  Execution* const execution = find(about->run.id);
  if (execution &&
      (event.event == api::kApprovalResolved.name || event.event == api::kQuestionResolved.name)) {
    execution->on_decided();
  }
  track(about->run);
  start_ready(about->run.agent_id);
}

void Runner::track(const Run& run) {
  if (!is_plain_id(run.id.value)) return log::warn("the hub has sent a run with a malformed id");
  queues_[run.agent_id].erase(run);
  examining_.erase(run.id);
  Execution* const execution = find(run.id);
  if (has_ended(run)) {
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

std::optional<Outcome> Runner::refusal_of(const LocalAgent& agent, const Run& run,
                                          Level level) const {
  if (level == Level::deny) {
    return failed_with("denied",
                       fmt::format("the owner of {} does not allow this request", run.agent));
  }
  const auto cap = cap_reached_by(run, agent.settings.policy);
  if (!cap) return std::nullopt;
  return failed_with("daily_cap", fmt::format("the owner of {} allows each person {} in 24 hours",
                                              run.agent, *cap));
}

void Runner::judge(const Run& run) {
  examining_.erase(run.id);
  if (stopped_) return;
  const auto agent = services_.agents.find(run.agent_id.value);
  if (!agent) return refuse(run, agent_gone());
  // A hub could otherwise get round the signatures by claiming to be old.
  if (services_.hub.link().hub_capability() < api::kRunsEvidence.rules.since) {
    const Error old =
        hub_too_old("signed requests, without which this machine runs nothing").value();
    return refuse(run, failed_with("hub_too_old", old.message + "; " + old.hint.value_or("")));
  }
  const Admission admission =
      admit(agent->settings, services_.owner, run, services_.machine.sandbox);
  if (const auto refusal = refusal_of(*agent, run, admission.level)) return refuse(run, *refusal);
  RunQueue& queue = queues_[run.agent_id];
  if (run.status != RunStatus::queued) return queue.put_waiting(run);
  if (admission.level == Level::ask) {
    queue.put_waiting(run);
  } else {
    queue.put_ready(run, admission.isolated && !goes_live(*agent, run));
  }
  // An approval may be for the whole thread, which the node has to know even if this run never
  // starts.
  if (admission.level == Level::ask || run.approved_level) examine(run, false);
}

void Runner::start_ready(const PrincipalId& agent_id) {
  const auto agent = services_.agents.find(agent_id.value);
  if (!agent || stopped_ || !services_.hub.is_online() || examining_.contains(next_[agent_id]))
    return;
  const Run* const next =
      queues_[agent_id].next([&](const Slot& slot) { return has_room_for(*agent, slot); });
  next_[agent_id] = next == nullptr ? RunId{} : next->id;
  if (next != nullptr) examine(Run(*next), true);
}

void Runner::examine(const Run& run, bool is_next) {
  Lifetime& examination = examining_[run.id];
  examination.renew();
  const auto on_fetched = [this, run, is_next](const Result<Evidence>& evidence) {
    examining_.erase(run.id);
    if (stopped_) return;
    on_examined(run, is_next, evidence);
    start_ready(run.agent_id);
  };
  services_.hub.call_or_resync(api::kRunsEvidence, {run.id}, examination.guard(on_fetched));
}

void Runner::on_examined(const Run& run, bool is_next, const Result<Evidence>& evidence) {
  const auto agent = services_.agents.find(run.agent_id.value);
  if (!agent) return refuse(run, agent_gone());
  if (!evidence) return refuse(run, failed_with("interrupted", evidence.error().message));
  if (services_.devices.learn(evidence->devices)) {
    services_.hub.notify(api::kDevicesRegister, services_.devices.registration());
  }
  Terms terms = terms_for(services_, *agent, run, *evidence);
  Admission& admission = terms.admission;
  if (auto refusal = refusal_of(*agent, terms.verified.run, admission.level)) {
    if (terms.unverified) refusal->error->message += ". " + *terms.unverified;
    return refuse(run, *refusal);
  }
  if (admission.level == Level::ask) return ask_owner(run, *evidence, terms);
  if (goes_live(*agent, terms.verified.run)) admission = {.level = admission.level, .live = true};
  if (!is_next || !has_room_for(*agent, {run.thread_id, admission.isolated})) {
    return queues_[run.agent_id].put_ready(run, admission.isolated);
  }
  start(*agent, run, *evidence, terms);
}

bool Runner::record_start(const LocalAgent& agent, const Verified& verified) try {
  sql::Transaction transaction(services_.machine.db, sql::Transaction::Mode::write);
  services_.journal.begin(verified.run);
  for (const std::string& nonce : verified.nonces)
    services_.receipts.add(nonce, agent, verified.run);
  transaction.commit();
  return true;
} catch (const sql::DatabaseError& error) {
  log::warn("{} cannot be journalled: {}", verified.run.id.value, error.what());
  return false;
}

void Runner::start(const LocalAgent& agent, const Run& run, const Evidence& evidence,
                   const Terms& terms) {
  if (!check_disk(services_.machine.home, services_.machine.db) ||
      !record_start(agent, terms.verified)) {
    return refuse(run,
                  failed_with("disk_full",
                              "the disk of its machine is full or failing, so nothing ran; ask "
                              "again once its owner has made room"));
  }
  queues_[agent.id].erase(run);
  started_[run.id] = {agent.id, {run.thread_id, terms.admission.isolated}};
  execute(run, agent.settings.activity).start(evidence, terms);
  // If that run used up its asker's daily cap, their other queued runs are refused now.
  if (cap_reached_by(terms.verified.run, agent.settings.policy)) reconsider(agent.id);
}

void Runner::refuse(const Run& run, const Outcome& outcome) {
  log::info("{} refused {} for {}: {}", run.agent, run.id.value, run.requester,
            outcome.error->code);
  queues_[run.agent_id].erase(run);
  execute(run).refuse(outcome);
}

bool Runner::goes_live(const LocalAgent& agent, const Run& run) const {
  return live_words(agent.settings, services_.owner, run) != LiveWords::none &&
         services_.terminals.session_for(run);
}

bool Runner::is_wanted(const WarmProcess& process) const {
  const auto agent = services_.agents.find(process.run.agent_id.value);
  return agent && process.terms.has_settings(agent->settings) &&
         services_.terminals.session_for(process.run) != process.session;
}

std::optional<std::string> Runner::cap_reached_by(const Run& run, const Policy& policy) const {
  if (run.origin_id == services_.owner) return std::nullopt;
  if (policy.daily_cap && services_.journal.runs_today_like(run) >= *policy.daily_cap) {
    return fmt::format("{} run{}", *policy.daily_cap, policy.daily_cap == 1 ? "" : "s");
  }
  if (policy.daily_cost && services_.journal.cost_today_like(run) >= *policy.daily_cost) {
    return fmt::format("${}", *policy.daily_cost);
  }
  return std::nullopt;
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

// The hub then announces that the run waits, and later what was decided.
void Runner::ask_owner(const Run& run, const Evidence& evidence, const Terms& terms) {
  queues_[run.agent_id].put_waiting(run);
  const auto& earlier = evidence.approvals;
  if (!earlier.empty() && earlier.back().status != ApprovalStatus::allowed) return;
  if (std::ssize(earlier) >= kMostTimesAsked) {
    return refuse(
        run, failed_with("denied", "no approval of it counted. " + terms.warning.value_or("")));
  }
  const auto on_asked = [](const Result<RequestedApproval>& asked) {
    if (!asked || asked->approval.status != ApprovalStatus::pending) return;
    log::info("{0} asks to run {1}: answer with `spoke approve {2}` or `spoke deny {2}`",
              asked->run.requester, asked->run.agent, asked->approval.id.value);
  };
  services_.hub.call_or_resync(api::kApprovalsRequest,
                               {.run_id = run.id,
                                .key = fmt::format("start {}", earlier.size() + 1),
                                .warning = terms.warning},
                               on_asked);
}

// The hub ends a stopped run at once, before its provider has stopped and said what it used.
void Runner::report_late_end(const RunId& run) {
  const auto last = services_.journal.last_report(run);
  if (!last) return;
  if (!last->outcome) return services_.journal.clear_last_report(run);
  services_.hub.call_or_resync(
      api::kRunsReport, {.run_id = run, .outcome = last->outcome},
      [this, run](const Result<Reported>&) { services_.journal.clear_last_report(run); });
}

Execution& Runner::execute(const Run& run, Activity activity) {
  const auto on_done = [this, id = run.id, agent = run.agent_id] {
    report_late_end(id);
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
