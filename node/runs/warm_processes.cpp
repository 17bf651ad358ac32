#include "node/runs/warm_processes.hpp"

#include "node/isolation/paths.hpp"
#include "shared/base/codec.hpp"

namespace spoke::node {
namespace {

constexpr Duration kWarmSweepPause = std::chrono::seconds(1);

// An agent's first run gives it a session, which changes nothing for that run's process.
std::string settings_but_session(AgentSettings settings) {
  settings.session.reset();
  return as_json_text(settings).text;
}

}  // namespace

WarmTerms::WarmTerms(const Run& run, const AgentSettings& agent_settings, Level run_level,
                     const std::optional<Isolation>& isolation)
    : agent(run.agent_id),
      agent_name(run.agent),
      thread(run.thread_id),
      requester(run.requester_id),
      members(run.chain_member_ids),
      level(run_level),
      settings(settings_but_session(agent_settings)) {
  if (!isolation) return;
  copy_id = isolation->copy_id;
  shell = isolation->shells.approved;
  sandboxed = isolation->sandboxed;
  readable = isolation->sandbox.readable;
  hidden = isolation->sandbox.hidden;
}

bool WarmTerms::has_settings(const AgentSettings& agent_settings) const {
  return settings == settings_but_session(agent_settings);
}

void WarmProcesses::keep(WarmProcess process) {
  idle_.push_back({std::move(process), std::chrono::steady_clock::now()});
  if (std::ssize(idle_) > limits_.count) idle_.pop_front();
  sweep();
}

std::optional<WarmProcess> WarmProcesses::take(const WarmTerms& terms, const SessionPlan& session) {
  std::optional<WarmProcess> taken;
  for (auto each = idle_.begin(); each != idle_.end();) {
    WarmProcess& process = each->process;
    const bool has_session =
        session.kind == SessionPlan::Kind::resume && process.session == session.id;
    const bool has_thread =
        process.terms.agent == terms.agent && process.terms.thread == terms.thread;
    if (has_session && process.terms == terms) taken = std::move(process);
    each = has_session || has_thread ? idle_.erase(each) : std::next(each);
  }
  return taken;
}

void WarmProcesses::sweep() {
  const auto now = std::chrono::steady_clock::now();
  idle_.remove_if([&](const Idle& idle) {
    const Path& shell = idle.process.terms.shell;
    const bool has_lost_checkout = !shell.empty() && !path_exists(shell);
    return now - idle.since >= limits_.age || !idle.process.turn->is_warm() || has_lost_checkout ||
           !is_wanted_(idle.process);
  });
  if (!idle_.empty()) sweep_.after(kWarmSweepPause, [this] { sweep(); });
}

}  // namespace spoke::node
