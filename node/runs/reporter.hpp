#pragma once

#include <functional>

#include "node/runs/event_buffer.hpp"
#include "node/runs/run_services.hpp"

namespace spoke::node {

// Gets one run's events and outcome to the hub, whatever happens to the link meanwhile.
class Reporter {
 public:
  // `on_settled` is called once the hub has a final state for the run, which may not be ours.
  Reporter(RunServices& services, RunId run, Activity activity, std::function<void()> on_settled);

  // False if the answer would pass its limit.
  bool add(RunEvent event);

  // On disk before it is sent, with the events still unacknowledged, so a crash cannot lose it.
  void finish(const Outcome& outcome);

  // Takes over what an earlier process left to send.
  void restore(const ReportParams& report);

  void on_attached();
  void flush();

  // The hub has ended the run. An outcome that it has not had stays in the journal, for its usage.
  void settle();
  bool settled() const { return settled_; }

 private:
  void on_answer(std::size_t count, bool has_outcome, const Result<Reported>& answer);

  RunServices& services_;
  RunId run_;
  EventBuffer events_;
  std::function<void()> on_settled_;
  std::optional<Outcome> outcome_;
  net::Timer soon_;
  bool refused_ = false;
  bool settled_ = false;
  bool sending_ = false;
  Lifetime connection_;  // Renewed on each attach, after which the report is sent anew.
};

}  // namespace spoke::node
