#include "hub/changes/copies.hpp"

#include "hub/changes/cleanups.hpp"
#include "hub/changes/messages.hpp"
#include "hub/changes/patches.hpp"
#include "hub/changes/runs.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/store/rows/approvals.hpp"
#include "hub/store/rows/contents.hpp"
#include "hub/store/rows/tasks.hpp"
#include "hub/store/rows/texts.hpp"
#include "hub/store/rows/tools.hpp"
#include "shared/api/mentions.hpp"
#include "shared/base/lists.hpp"

namespace spoke::hub {
namespace {

void erase_answer(Tx& tx, const RunId& id) {
  auto run = run_by_id(tx, id);
  if (!run || !run->started_at) return;
  if (const auto content = std::exchange(run->answer_content, std::nullopt))
    erase_content(tx, *content);
  save_answer_place(tx, *run);
  start_cleanup(tx, CleanupKind::answer_events, id.value);
}

// Its commands, its tool calls, its change and the words of its failure.
void erase_activity(Tx& tx, const Run& run) {
  if (!run.started_at) return;
  erase_change(tx, run.id);
  erase_run_details(tx, run.id);
  start_cleanup(tx, CleanupKind::activity_events, run.id.value);
}

bool says_the_same(Task task, std::string_view text) {
  const std::string before = posted_text(task.title, task.body);
  set_posted_text(task, text);
  return posted_text(task.title, task.body) == before;
}

void edit_task(Tx& tx, const TaskId& id, const Message& post) {
  auto task = task_by_id(tx, id);
  if (!task || says_the_same(*task, post.text)) return;
  set_posted_text(*task, post.text);
  task->signature = post.signature;
  save_task_text(tx, *task);
  save_task(tx, *task, {.event = "updated", .by = task->creator});
  start_cleanup(tx, CleanupKind::task_posts, id.value);
}

// The new run comes first, so that a task has moved on to it before the old one ends.
void ask_again(Tx& tx, const StoredMessage& message, const StoredRun& old) {
  const Chain chain{old.chain_id,  old.origin_id,     old.chain_member_ids,
                    old.depth - 1, old.parent_run_id, old.from_isolated_run};
  const StoredRun run = queue_run(tx, message, old.agent_id, chain, old.id, old.fresh);
  set_retry_signature(tx, run.id, old.retry_signature);
  if (const auto task = task_following(tx, old)) hand_to_run(tx, *task, run);
  finish_run(tx, old.id,
             {RunStatus::cancelled,
              RunError{"edited", "its request was edited, so a new run has taken its place"}});
}

}  // namespace

void update_copies(Tx& tx, const StoredMessage& message,
                   const std::vector<PrincipalId>& no_longer_mentioned) {
  const auto runs = find_runs(tx, {.message = message.id});
  for (const StoredRun& run : runs) {
    const bool is_waiting = !run.started_at && !is_final(run.status);
    if (is_waiting && contains(no_longer_mentioned, run.agent_id)) {
      finish_run(
          tx, run.id,
          {RunStatus::cancelled, RunError{"edited", "its request no longer mentions the agent"}});
    } else if (is_waiting && !approvals_of(tx, run.id).empty()) {
      ask_again(tx, message, run);
    }
    erase_request_detail(tx, run.id);
  }
  if (const auto task = runs.empty() ? std::nullopt : runs.front().task_id)
    edit_task(tx, *task, message);
}

void erase_copies(Tx& tx, const Message& message) {
  for (const StoredRun& run : find_runs(tx, {.message = message.id})) {
    erase_request(tx, run);
    if (run.task_id) erase_task(tx, *run.task_id);
  }
  if (const auto answered = message.run_id ? run_by_id(tx, *message.run_id) : std::nullopt) {
    erase_answer(tx, answered->id);
    erase_activity(tx, *answered);
  }
}

void erase_request(Tx& tx, const StoredRun& run) {
  tx.erased = true;
  erase_change(tx, run.id);
  if (!is_final(run.status)) cancel_run(tx, run);
  // Part of an answer is no message, so nobody could delete it later.
  if (run.status != RunStatus::completed) erase_answer(tx, run.id);
  erase_request_detail(tx, run.id);
  erase_activity(tx, run);
}

void erase_task(Tx& tx, const TaskId& id) {
  auto task = task_by_id(tx, id);
  if (!task || task->erased) return;
  task->erased = true;
  task->signature.reset();
  set_posted_text(*task, kDeletedText);
  if (task->error) task->error->message = kDeletedText;
  save_task_text(tx, *task);
  erase_failure_notes(tx, id);
  save_task(tx, cancelled(*task),
            {.event = is_final(task->status) ? "updated" : "", .note = "its message was deleted"});
  start_cleanup(tx, CleanupKind::task_posts, id.value);
}

bool update_task_posts(Tx& tx, const TaskId& id, Seq& reached) {
  const auto task = task_by_id(tx, id);
  return !task || for_each_run(tx, {.task = id}, reached, [&](const Run& run) {
    auto post = message_by_id(tx, run.message_id);
    if (post && task->erased) {
      delete_message(tx, *post);
    } else if (post && !says_the_same(*task, post->text)) {
      const std::string text = posted_text(task->title, task->body);
      edit_message(tx, std::move(*post), text, find_mentions(text), task->signature);
    }
  });
}

// The runs themselves stay, without their words, so that usage still adds up.
bool erase_runs_of_channel(Tx& tx, const ChannelId& channel, Seq& reached) {
  return for_each_run(tx, {.channel = channel}, reached, [&](const StoredRun& run) {
    erase_request(tx, run);
    if (is_final(run.status)) cancel_run(tx, run);  // What it asked of others may still go on.
    if (run.status == RunStatus::completed) erase_answer(tx, run.id);
    erase_tool_args(tx, run.id);
    if (run.task_id) erase_task(tx, *run.task_id);
  });
}

}  // namespace spoke::hub
