#include "hub/changes/patches.hpp"

#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/events.hpp"

namespace spoke::hub {

// The event has no run id, so that a run's last event stays its final one.
void announce_change(Tx& tx, const StoredRun& run) {
  save_change(tx, run);
  append_event(tx, api::kChangeReported, {with_short_answer(tx, run)},
               {.audience = run.audience, .thread_id = run.thread_id, .latest_of = run.id.value});
}

void stop_expecting_change(Tx& tx, StoredRun& run) {
  if (!run.change_pending) return;
  run.change_pending = false;
  run.change_problem = "its node has not said what the run changed";
  save_change(tx, run);
}

void erase_change(Tx& tx, const RunId& id) {
  auto run = run_by_id(tx, id);
  if (!run || !run->isolated) return;
  if (run->change) erase_artifact(tx, run->change->artifact_id);
  erase_latest_event(tx, id.value);
  run->change.reset();
  run->change_problem.reset();
  run->change_pending = false;
  run->change_settled = true;
  save_change(tx, *run);
}

}  // namespace spoke::hub
