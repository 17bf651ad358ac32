#pragma once

#include <map>
#include <memory>
#include <set>

#include "node/runs/admission.hpp"
#include "node/runs/execution.hpp"
#include "node/runs/run_queue.hpp"

namespace spoke::node {

// Decides, for one workspace, which of the hub's runs to refuse, to put to the owner or to start.
// Runs start in order as their agent has room; one that waits for approval holds no place.
//
// A run is judged when it arrives or changes, and once more when it is about to start. Only an
// attach, a change of an agent's settings or a daily cap being reached goes through a whole queue.
class Runner {
 public:
  explicit Runner(RunServices services);

  void on_attached(const Attached& attached);
  void on_event(const Event& event);

  // One of the run's messages, or its change, has reached the hub. Its outcome waits for those.
  void on_delivered(const RunId& run) const;

  // Judges all of the agent's queued runs again, as after a change of its policy.
  void reconsider(const PrincipalId& agent);

  // Starts the agent's runs that have room.
  void start_ready(const PrincipalId& agent);

  // Also ends the warm processes.
  void interrupt_all();

  // Interrupts all, and starts nothing more.
  void stop();
  bool has_processes() const;
  bool idle() const { return executions_.empty() && services_.changes.idle(); }

  std::optional<RunId> run_with(const std::string& token) const;
  Execution* find(const RunId& run) const;

 private:
  struct Started {
    PrincipalId agent;
    Slot slot;
  };

  void track(const Run& run);
  std::optional<Admission> judge(const Run& run);
  void refuse(const Run& run, const Outcome& outcome);
  bool goes_live(const LocalAgent& agent, const Run& run) const;
  bool is_wanted(const WarmProcess& process) const;
  bool is_over_cap(const Run& run, const Policy& policy) const;
  bool has_room_for(const LocalAgent& agent, const Slot& slot) const;
  void ask_owner(const Run& run, const Admission& admission);
  void note_warning(const OneApproval& asked);
  void report_usage(const RunId& run);
  Execution& execute(const Run& run, Activity activity = Activity::none);

  RunServices services_;
  WarmProcesses warm_;
  std::map<PrincipalId, RunQueue> queues_;  // By agent.
  std::map<RunId, std::string> asked_;      // With the key of the approval.
  std::set<RunId> warned_;                  // Their owner has allowed them despite a warning.
  std::map<RunId, Started> started_;        // The executions that take room, unlike a refusal.
  std::map<RunId, std::unique_ptr<Execution>> executions_;
  bool stopped_ = false;
};

}  // namespace spoke::node
