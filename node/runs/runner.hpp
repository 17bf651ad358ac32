#pragma once

#include <map>
#include <memory>
#include <set>

#include "node/runs/admission.hpp"
#include "node/runs/execution.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::node {

// Decides, for one workspace, which of the hub's runs to refuse, to put to the owner or to start.
// Runs start in order as their agent has room; one that waits for approval holds no place.
class Runner {
 public:
  explicit Runner(RunServices services) : services_(std::move(services)) {}

  void on_attached(const Attached& attached);
  void on_event(const Event& event);

  // A message or a change has reached the hub, which a run's outcome may have waited for.
  void on_delivered();

  // Looks at the queue again, as after a change of policy.
  void consider();

  void interrupt_all();

  // Interrupts all, and starts nothing more.
  void stop();
  bool has_processes() const;
  bool idle() const { return executions_.empty() && services_.changes.idle(); }

  std::optional<RunId> run_with(const std::string& token) const;
  Execution* find(const RunId& run) const;

 private:
  void track(const Run& run);
  void report_usage(const RunId& run);
  bool decide(const Run& run, const std::vector<LocalAgent>& agents);
  void ask_owner(const Run& run, const Admission& admission);
  void note_warning(const OneApproval& asked);
  Execution& execute(const Run& run, Activity activity = Activity::none);
  bool has_room_for(const Run& run, bool isolated, const AgentSettings& settings) const;

  RunServices services_;
  std::map<Seq, Run> unstarted_;
  std::map<RunId, std::string> asked_;  // With the key of the approval.
  std::set<RunId> warned_;              // Their owner has allowed them despite a warning.
  std::map<RunId, std::unique_ptr<Execution>> executions_;
  bool stopped_ = false;
};

}  // namespace spoke::node
