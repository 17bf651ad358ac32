#include "hub/changes/tasks.hpp"

#include "hub/changes/messages.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/nodes.hpp"
#include "hub/store/rows/open_runs.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

// A task that has to wait does not hold up these many behind it, which may need another slot.
constexpr std::int64_t kTasksConsidered = 16;

std::string event_for(TaskStatus status) {
  if (status == TaskStatus::queued) return "requeued";
  return status == TaskStatus::running ? "started" : std::string(name_of(status));
}

bool may_ask(const std::optional<Principal>& principal) {
  return principal && principal->role >= Role::member;
}

bool comes_of_a_cancelled_run(ReadTx& tx, std::optional<RunId> id) {
  while (const auto run = id ? run_by_id(tx, *id) : std::nullopt) {
    if (run->status == RunStatus::cancelled) return true;
    id = run->parent_run_id;
  }
  return false;
}

// An older node tells its agent neither a task's id nor the results that it waited for.
bool knows_of_tasks(ReadTx& tx, const PrincipalId& agent) {
  const auto node = node_by_id(tx, agent_by_id(tx, agent).value_or(Agent{}).node_id);
  return node && node->capability >= api::kThreadsHandOver.rules.since;
}

Run post_task(Tx& tx, const LedgerTask& task, const Author& requester) {
  Post post{.channel = ensure_public_channel(tx, kTaskChannel),
            .thread_id = task.thread_id,
            .author = requester,
            .text = posted_text(task.title, task.body)};
  post.signature = task.signature;
  post.only_for = task.assignee_id;
  post.also_from = task.member_ids;
  post.from_isolated_run = task.from_isolated_run;
  if (const auto parent = task.parent_run_id ? run_by_id(tx, *task.parent_run_id) : std::nullopt) {
    post.chain = chain_after(*parent, parent->owner_id);
  }
  return post_message(tx, std::move(post)).runs.at(0);
}

// A task can wait long, so all that its creation checked is checked again.
void dispatch(Tx& tx, const LedgerTask& task) {
  const auto agent = agent_by_id(tx, task.assignee_id.value_or(PrincipalId{}));
  if (!agent || !is_active(*agent) || is_tool(*agent) || agent->inbox_only) {
    save_task(tx, failed(task, {"agent_gone", "its agent can no longer be invoked"}), {});
    return;
  }
  if (!task.depends_on.empty() && !knows_of_tasks(tx, agent->id)) {
    const std::string why =
        agent->owner + " has to upgrade spoke before " + agent->name + " can build on other tasks";
    save_task(tx, failed(task, {"denied", why}), {});
    return;
  }
  const auto requester = principal_by_id(tx, task.requester_id);
  const auto parent = task.parent_run_id ? run_by_id(tx, *task.parent_run_id) : std::nullopt;
  const auto asking_agent = agent_by_id(tx, task.requester_id);
  if (!requester || !may_ask(requester) || comes_of_a_cancelled_run(tx, task.parent_run_id) ||
      (asking_agent && !may_ask(principal_by_id(tx, asking_agent->owner_id))) ||
      (parent && !may_ask(principal_by_id(tx, parent->origin_id)))) {
    save_task(tx, cancelled(task), {.note = "who asked for it has left, or was cancelled"});
    return;
  }
  hand_to_run(tx, task, post_task(tx, task, *requester));
}

// Those that waited for it go on, or show that they are held back.
void tell_waiting_tasks(Tx& tx, const LedgerTask& ended) {
  for (const TaskId& id : tasks_waiting_for(tx, ended.id)) {
    auto task = task_by_id(tx, id);
    if (!task) continue;
    const bool completed = ended.status == TaskStatus::completed;
    if (completed) std::erase(task->waiting_for, ended.id);
    const std::string note = completed
                                 ? ended.id.value + " has completed"
                                 : "held back, because " + ended.id.value + " did not complete";
    const LedgerTask saved = save_task(tx, *task, {.event = "updated", .note = note});
    if (completed && !saved.agent) wake_assignee(tx, saved);
  }
}

// Tasks stay in the ledger until the agent has room, so that a later, more urgent one can still go
// first. Only other tasks count, or a busy chat would starve them.
std::optional<LedgerTask> next_with_room(ReadTx& tx, const PrincipalId& agent_id) {
  const Agent agent = agent_by_id(tx, agent_id).value_or(Agent{});
  const auto ahead = open_task_runs(tx, agent_id);
  for (LedgerTask& task : next_tasks_to_dispatch(tx, agent_id, kTasksConsidered)) {
    const Chain chain{.members = task.member_ids, .from_isolated_run = task.from_isolated_run};
    const OpenRun wanted{.thread = task.thread_id.value_or(ThreadId{}),
                         .others_words = has_others_words(chain, agent.owner_id),
                         .isolate = agent.isolate.value_or(Isolate::none),
                         .parallel = agent.parallel.value_or(1)};
    if (has_room_after(wanted, ahead)) return std::move(task);
  }
  return std::nullopt;
}

}  // namespace

void set_posted_text(Task& task, std::string_view text) {
  text = trim(text);
  task.title = cut_text(text.substr(0, text.find("\n\n")), kLongestTitle);
  text.remove_prefix(task.title.size());
  if (text.starts_with("\n\n")) text.remove_prefix(2);
  task.body = text.empty() ? std::nullopt : std::optional<std::string>(text);
}

LedgerTask save_task(Tx& tx, const LedgerTask& task, TaskChange change) {
  LedgerTask saved = update_task(tx, task);
  if (change.event.empty() && !change.note && task.error) change.note = task.error->message;
  TaskEvent event{{saved},
                  {.seq = change.seq ? *change.seq : next_seq(tx),
                   .at = tx.now,
                   .event = change.event.empty() ? event_for(task.status) : change.event,
                   .by = std::move(change.by),
                   .run_id = task.run_id,
                   .note = std::move(change.note)}};
  event.task.body.reset();
  insert_step(tx, task.id, event.step);
  append_event(tx, "task." + event.step.event, as_json_text(event), {.seq = event.step.seq});
  if (change.event.empty() && is_final(task.status)) tell_waiting_tasks(tx, saved);
  return saved;
}

void wake_assignee(Tx& tx, const LedgerTask& task) {
  const PrincipalId assignee = task.assignee_id.value_or(PrincipalId{});
  const auto creator = principal_by_id(tx, task.creator_id);
  if (task.agent || task.erased || task.status != TaskStatus::queued || !task.waiting_for.empty() ||
      assignee == task.creator_id || !creator || !may_ask(creator) || !is_invocable(tx, assignee)) {
    return;
  }
  if (knows_of_tasks(tx, assignee)) hand_to_run(tx, task, post_task(tx, task, *creator));
}

std::optional<LedgerTask> task_following(ReadTx& tx, const StoredRun& run) {
  auto task = run.task_id ? task_by_id(tx, *run.task_id) : std::nullopt;
  return task && task->run_id == run.id ? task : std::nullopt;
}

void hand_to_run(Tx& tx, const LedgerTask& task, const Run& run) {
  set_task_of_run(tx, run.id, task.id);
  set_retry_signature(tx, run.id, task.retry_signature);
  const LedgerTask saved = save_task(tx, dispatched(task, run), {.event = "dispatched"});
  // The chain's budget may have ended the run at once.
  if (const auto next = following(saved, run, tx.now)) save_task(tx, *next, {});
}

void follow_run(Tx& tx, const StoredRun& run) {
  const auto task = task_following(tx, run);
  if (const auto next = task ? following(*task, run, tx.now) : std::nullopt)
    save_task(tx, *next, {});
}

bool dispatch_tasks(Tx& tx, const PrincipalId& agent) {
  while (const auto task = next_with_room(tx, agent)) {
    dispatch(tx, *task);
    if (!tx.slice_has_room()) return false;
  }
  return true;
}

}  // namespace spoke::hub
