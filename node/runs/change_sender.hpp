#pragma once

#include <map>

#include "node/link/hub_client.hpp"
#include "node/runs/checkouts.hpp"
#include "node/state/agents.hpp"
#include "shared/api/runs.hpp"

namespace spoke::node {

// Gets the change of each isolated run in one workspace to the hub, however the run ended and
// whatever happens to the link or the node meanwhile.
class ChangeSender {
 public:
  // `on_delivered` is called after each, which frees its thread for the next run.
  ChangeSender(net::EventLoop& loop, Checkouts& checkouts, HubClient& hub, AgentStore& agents,
               std::function<void(const RunId&, const PrincipalId& agent)> on_delivered);

  // Before the run is claimed.
  const ThreadCheckout& begin(const Run& run);
  void mark_confined(const RunId& run);

  // Call once the run's processes have ended. It does nothing for a run that owes no change.
  void collect(const RunId& run);

  // Also takes up the changes that an earlier process left.
  void on_attached();

  bool owes(const RunId& run) const { return owed_.contains(run); }
  bool is_at_work_in(const PrincipalId& agent, const ThreadId& thread) const;
  bool idle() const { return owed_.empty(); }

 private:
  struct Delivery {
    Delivery(net::EventLoop& loop, ThreadCheckout thread_work)
        : work(std::move(thread_work)), retry(loop), saving(loop) {}

    enum class Step { running, saving, saved, sending };
    Step step = Step::running;
    ThreadCheckout work;
    ChangeReport report;
    net::Timer retry;
    Background saving;
  };

  void send(Delivery& delivery);
  Async<> upload_and_report(Delivery& delivery);
  Async<ArtifactId> upload_patch(Path patch);
  void settle(Delivery& delivery);

  net::EventLoop& loop_;
  Checkouts& checkouts_;
  HubClient& hub_;
  AgentStore& agents_;
  std::function<void(const RunId&, const PrincipalId& agent)> on_delivered_;
  std::map<RunId, Delivery> owed_;
};

}  // namespace spoke::node
