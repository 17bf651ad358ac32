#include "hub/changes/copies.hpp"

#include "hub/changes/messages.hpp"
#include "hub/changes/patches.hpp"
#include "hub/changes/runs.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/idempotency.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/base/codec.hpp"

namespace spoke::hub {
namespace {

std::vector<StoredRun> runs_asked_by(Tx& tx, const Message& message) {
  auto runs = runs_in_thread(tx, message.thread_id);
  std::erase_if(runs, [&](const Run& run) { return run.message_id != message.id; });
  return runs;
}

// A task is posted once for each attempt, in one thread.
void for_each_post(Tx& tx, const LedgerTask& task, const std::function<void(StoredMessage)>& act) {
  for (const StoredRun& run : runs_in_thread(tx, task.thread_id.value_or(ThreadId{}))) {
    const auto owner = task_that_had(tx, run.id);
    if (!owner || owner->id != task.id) continue;
    if (auto message = message_by_id(tx, run.message_id)) act(std::move(*message));
  }
}

void edit_task(Scope& scope, LedgerTask task, const std::string& text) {
  const std::string before = posted_text(task);
  set_posted_text(task, text);
  if (posted_text(task) == before) return;
  rewrite_task(scope.tx, task.id, task.title, task.body);
  save_task(scope.tx, task, {.event = "updated", .by = task.creator});
  for_each_post(scope.tx, task, [&](StoredMessage post) {
    if (post.text != text) edit_message(scope, std::move(post), text);
  });
}

void erase_task(Scope& scope, const LedgerTask& task) {
  if (is_erased(task)) return;
  erase_task_text(scope.tx, task.id);
  save_task(scope.tx, cancelled(task_by_id(scope.tx, task.id).value_or(task)),
            {.event = is_final(task.status) ? "updated" : "", .note = "its message was deleted"});
  for_each_post(scope.tx, task,
                [&](const StoredMessage& post) { delete_and_announce(scope, post); });
}

void erase_request(Scope& scope, const StoredRun& run) {
  Tx& tx = scope.tx;
  erase_change(tx, run.id);
  if (!is_final(run.status)) cancel_run(scope, run);
  // Part of an answer is no message, so nobody could delete it later.
  if (run.status != RunStatus::completed) erase_answer(tx, run.id);
  erase_request_detail(tx, run.id);
  erase_activity(tx, run);
}

bool has_a_post(Tx& tx, const LedgerTask& task) {
  bool found = false;
  for_each_post(tx, task, [&](const StoredMessage&) { found = true; });
  return found;
}

// The new run comes first, so that a task has moved on to it before the old one ends.
void ask_again(Scope& scope, const StoredMessage& message, const StoredRun& old) {
  const Chain chain{old.chain_id,  old.origin_id,     old.chain_member_ids,
                    old.depth - 1, old.parent_run_id, old.from_isolated_run};
  const StoredRun run = queue_run(scope, message, old.agent_id, chain, old.id);
  if (const auto task = task_by_run(scope.tx, old.id)) {
    save_task(scope.tx, dispatched(*task, run), {.event = "dispatched"});
    follow_run(scope.tx, run);
  }
  finish_run(scope, old.id,
             {RunStatus::cancelled,
              RunError{"edited", "its request was edited, so a new run has taken its place"}});
}

void erase_old_copies_in_workspace(Scope& scope) {
  Tx& tx = scope.tx;
  std::vector<RunId> orphans;
  scan_runs(tx, {}, [&](const StoredRun& run) {
    if (!request_of(tx, run)) orphans.push_back(run.id);
    return true;
  });
  for (const RunId& id : orphans) {
    if (const auto run = run_by_id(tx, id)) erase_request(scope, *run);
    // Such a task could be retried, and is then in use with a new post.
    const auto task = task_that_had(tx, id);
    if (task && !has_a_post(tx, *task)) erase_task(scope, *task);
  }
  for (const MessageId& id : edited_messages(tx)) {
    if (const auto message = message_by_id(tx, id)) update_copies(scope, *message, {});
  }
  erase_earlier_settings(tx);
}

}  // namespace

void update_copies(Scope& scope, const StoredMessage& message,
                   const std::vector<PrincipalId>& no_longer_mentioned) {
  Tx& tx = scope.tx;
  rewrite_payload(tx, message.seq, [&](Json& created) {
    created["message"].update({{"text", message.text},
                               {"mentions", message.mentions},
                               {"editedAt", encode(message.edited_at)}});
  });
  const auto runs = runs_asked_by(tx, message);
  for (const StoredRun& run : runs) {
    const bool is_waiting = !run.started_at && !is_final(run.status);
    if (is_waiting && contains(no_longer_mentioned, run.agent_id)) {
      finish_run(
          scope, run.id,
          {RunStatus::cancelled, RunError{"edited", "its request no longer mentions the agent"}});
    } else if (is_waiting && !approvals_of(tx, run.id).empty()) {
      ask_again(scope, message, run);
    }
    erase_request_detail(tx, run.id);
  }
  if (const auto task = runs.empty() ? std::nullopt : task_that_had(tx, runs.front().id)) {
    edit_task(scope, *task, message.text);
  }
}

void erase_copies(Scope& scope, const Message& message) {
  Tx& tx = scope.tx;
  for (const StoredRun& run : runs_asked_by(tx, message)) {
    erase_request(scope, run);
    if (const auto task = task_that_had(tx, run.id)) erase_task(scope, *task);
  }
  if (const auto answered = message.run_id ? run_by_id(tx, *message.run_id) : std::nullopt) {
    erase_answer(tx, answered->id);
    erase_activity(tx, *answered);
    erase_change(tx, answered->id);
  }
}

void erase_old_copies(Scope scope) {
  Tx& tx = scope.tx;
  if (!load_fact(tx, HubFact::holds_old_text)) return;
  for (const Workspace& workspace : all_workspaces(tx)) {
    tx.workspace = workspace.id;
    erase_old_copies_in_workspace(scope);
  }
  erase_texts_of_results(tx);
  erase_fact(tx, HubFact::holds_old_text);
}

}  // namespace spoke::hub
