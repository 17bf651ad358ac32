#include "hub/changes/deadlines.hpp"

#include "hub/changes/agents.hpp"
#include "hub/changes/approvals.hpp"
#include "hub/changes/patches.hpp"
#include "hub/changes/questions.hpp"
#include "hub/changes/runs.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/changes/triggers.hpp"
#include "hub/store/absences.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/tasks.hpp"

namespace spoke::hub {
namespace {

// For this long, a webhook that is delivered again is known.
constexpr Duration kDeliveryRetention = std::chrono::days(30);

// Deals with one thing that is overdue. False if there is none.
bool end_something_overdue(Tx& tx, const ServedTime& served) {
  const Duration queue_timeout = tx.limits.queue_timeout;
  const Duration node_timeout = tx.limits.node_lost_timeout;
  if (const auto oldest = next_run(tx, {.unfinished = true, .unstarted = true});
      oldest && oldest->created_at < served.ago(queue_timeout)) {
    finish_run(tx, oldest->id,
               {RunStatus::timed_out,
                RunError{"expired", "it did not start within " + format_duration(queue_timeout)}});
  } else if (const auto lost = run_without_node_since(tx, served.ago(node_timeout))) {
    finish_run(
        tx, lost->id,
        failed_with("node_lost", "its node has been away for " + format_duration(node_timeout)));
  } else if (auto owing = run_owing_a_change(tx, served.ago(node_timeout))) {
    stop_expecting_change(tx, *owing);
    announce_change(tx, *owing);
  } else if (const auto approval = overdue_approval(tx)) {
    settle_approval(tx, *approval, ApprovalStatus::expired);
  } else if (auto question = overdue_question(tx)) {
    question->status = QuestionStatus::expired;
    settle_question(tx, *question);
  } else if (const auto task = task_past_its_lease(tx)) {
    save_task(tx, lapsed(*task, tx.now).value_or(*task), {});
  } else if (const auto upload = expired_upload(tx)) {
    erase_artifact(tx, *upload);
  } else if (auto trigger = due_trigger(tx)) {
    fire_on_schedule(tx, std::move(*trigger));
  } else {
    return false;
  }
  return true;
}

}  // namespace

void sweep_presence(Tx& tx, const std::vector<Presence>& connected) {
  for (const Presence& presence : renew_presences(tx, connected)) node_stayed(tx, presence);
  const TimePoint stale = tx.now - (tx.limits.heartbeat * (kMissedHeartbeats + 1));
  for (const Presence& presence : presences_unrenewed_since(tx, stale)) node_left(tx, presence);
}

bool sweep_deadlines(Tx& tx) {
  const ServedTime served(tx);
  while (end_something_overdue(tx, served)) {
    if (!tx.slice_has_room()) return true;
  }
  const bool more_to_prune = prune_events(tx, served.ago(tx.limits.event_retention)) ||
                             prune_deliveries(tx, tx.now - kDeliveryRetention);
  bool more_tasks = false;
  for (const PrincipalId& agent : agents_with_ready_tasks(tx)) {
    more_tasks = !dispatch_tasks(tx, agent) || more_tasks;
  }
  return more_to_prune || more_tasks;
}

}  // namespace spoke::hub
