#pragma once

#include <map>
#include <memory>
#include <set>

#include "node/runs/execution.hpp"
#include "node/runs/run_queue.hpp"

namespace spoke::node {

// Decides, for one workspace, which of the hub's runs to refuse, to put to the owner or to start.
// Runs start in order as their agent has room; one that waits for approval holds no place.
//
// A run is first judged on the hub's word, when it arrives or changes. That can refuse it or give
// it a place in the queue, and no more. Before its owner is asked and before it starts, it is
// examined: the node fetches its signatures and judges it on those. Only an attach, a change of an
// agent's settings or a daily cap being reached goes through a whole queue.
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
  void judge(const Run& run);
  void examine(const Run& run, bool is_next);
  void on_examined(const Run& run, bool is_next, const Result<Evidence>& evidence);
  bool record_start(const LocalAgent& agent, const Verified& verified);
  void start(const LocalAgent& agent, const Run& run, const Evidence& evidence, const Terms& terms);
  std::optional<Outcome> refusal_of(const LocalAgent& agent, const Run& run, Level level) const;
  void refuse(const Run& run, const Outcome& outcome);
  bool goes_live(const LocalAgent& agent, const Run& run) const;
  bool is_wanted(const WarmProcess& process) const;
  std::optional<std::string> cap_reached_by(const Run& run, const Policy& policy) const;
  bool has_room_for(const LocalAgent& agent, const Slot& slot) const;
  void ask_owner(const Run& run, const Evidence& evidence, const Terms& terms);
  void report_late_end(const RunId& run);
  Execution& execute(const Run& run, Activity activity = Activity::none);

  RunServices services_;
  WarmProcesses warm_;
  std::map<PrincipalId, RunQueue> queues_;  // By agent.
  std::map<RunId, Lifetime> examining_;     // Erasing one drops the result that is on its way.
  std::map<PrincipalId, RunId> next_;  // While this run is examined, its agent starts no other.
  std::map<RunId, Started> started_;   // The executions that take room, unlike a refusal.
  std::map<RunId, std::unique_ptr<Execution>> executions_;
  bool stopped_ = false;
};

}  // namespace spoke::node
