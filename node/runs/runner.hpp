#pragma once

#include <map>
#include <memory>
#include <set>

#include "node/runs/execution.hpp"

namespace spoke::node {

// Decides, for one workspace, which of the hub's runs to refuse, to put to the owner or to start.
// An agent does one run at a time, in order; a run that waits for approval holds no place.
class Runner {
 public:
  explicit Runner(Workplace place) : place_(std::move(place)) {}

  void on_attached(const Attached& attached);
  void on_event(const Event& event);
  void on_outbox_moved();

  // Looks at the queue again, as after a change of policy.
  void consider();

  void interrupt_all();

  // Interrupts all, and starts nothing more.
  void stop();
  bool has_processes() const;
  bool idle() const { return executions_.empty(); }

  std::optional<RunId> run_with(const std::string& token) const;
  Execution* find(const RunId& run) const;

 private:
  void track(const Run& run);
  bool decide(const Run& run, const std::vector<LocalAgent>& agents);
  void ask_owner(const Run& run);
  Execution& execute(const Run& run, Activity activity = Activity::none);
  bool is_busy(const PrincipalId& agent) const;

  Workplace place_;
  std::map<Seq, Run> unstarted_;
  std::set<RunId> asked_;
  std::map<RunId, std::unique_ptr<Execution>> executions_;
  bool stopped_ = false;
};

}  // namespace spoke::node
