#include <fmt/core.h>

#include "hub/changes/earlier_work.hpp"
#include "hub/changes/runs.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/base/handle.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestLink = 2 * kKiB;
constexpr std::size_t kLongestNote = 16 * kKiB;
constexpr std::int64_t kMostLabels = 16;
constexpr std::size_t kMostWaiting = 100;  // For one task.
constexpr std::int64_t kStandardPriority = 3;
constexpr std::int64_t kLowestPriority = 1000;
constexpr std::int64_t kStandardAttempts = 3;
constexpr std::int64_t kMostAttempts = 1000;
constexpr std::chrono::seconds kStandardLease = std::chrono::minutes(5);
constexpr std::chrono::seconds kLongestLease = std::chrono::days(7);

using Text = std::optional<std::string>;

Result<LedgerTask> find_task(ReadTx& tx, const TaskId& id) {
  auto task = task_by_id(tx, id);
  if (!task) return not_found("task", id.value);
  return std::move(*task);
}

Result<> check_room(const ReadCall& call) {
  if (count_queued_tasks(call.tx) < call.tx.limits.queued_tasks) return {};
  return fail(
      Errc::conflict,
      fmt::format("the workspace has its limit of {} queued tasks", call.tx.limits.queued_tasks),
      "finish or cancel some first");
}

// An empty link takes the old one away.
Result<> set_links(Task& task, const std::optional<TaskLinks>& links) {
  if (!links) return {};
  for (const auto link : {&TaskLinks::branch, &TaskLinks::pull_request, &TaskLinks::ticket}) {
    const Text& text = (*links).*link;
    if (!text) continue;
    SPOKE_CHECK(check_size("links", *text, kLongestLink));
    task.links.*link = text->empty() ? Text() : text;
  }
  return {};
}

Result<> set_priority(Task& task, std::optional<std::int64_t> priority) {
  task.priority = priority.value_or(task.priority);
  return check_range("priority", task.priority, 1, kLowestPriority);
}

Result<> set_assignee(ReadTx& tx, Task& task, const Text& name) {
  if (!name) return {};
  if (task.agent) return fail(Errc::invalid_request, "a task with `agent` takes no `assignee`");
  task.assignee_id.reset();
  if (name->empty()) return {};
  const auto assignee = find_principal(tx, *name);
  if (!assignee || assignee->kind == PrincipalKind::system || is_trigger(assignee->id))
    return not_found("assignee", *name);
  task.assignee_id = assignee->id;
  return {};
}

Result<std::vector<std::string>> clean_labels(const std::vector<std::string>& given) {
  SPOKE_CHECK(check_range("labels", std::ssize(given), 0, kMostLabels));
  std::vector<std::string> labels;
  for (const std::string& each : given) {
    const std::string label = lower_ascii(trim(each));
    if (label.empty() || label.size() > kLongestHandle ||
        !std::ranges::all_of(label, is_handle_character)) {
      return fail(Errc::invalid_request, fmt::format("the label {} is not up to {} of a-z 0-9 - _",
                                                     quote(each), kLongestHandle));
    }
    if (!contains(labels, label)) labels.push_back(label);
  }
  return labels;
}

Result<> set_labels(Task& task, const std::vector<std::string>& given) {
  SPOKE_TRY(labels, clean_labels(given));
  task.labels = labels;
  return {};
}

Result<> set_dependencies(ReadTx& tx, Task& task, const std::vector<TaskId>& ids) {
  SPOKE_CHECK(check_range("dependsOn", std::ssize(ids), 0, std::int64_t{kMostWaiting}));
  if (task.status == TaskStatus::running || task.status == TaskStatus::completed ||
      (task.status == TaskStatus::queued && !task.ready_at)) {
    return fail(Errc::conflict, "the task has begun, so it can no longer wait for others");
  }
  task.depends_on.clear();
  task.waiting_for.clear();
  for (const TaskId& id : ids) {
    SPOKE_TRY(other, find_task(tx, id));
    if (contains(task.depends_on, id)) continue;
    task.depends_on.push_back(id);
    if (other.status == TaskStatus::completed) continue;
    const auto waiting = tasks_waiting_for(tx, id);
    if (waiting.size() >= kMostWaiting && !contains(waiting, task.id)) {
      return fail(Errc::conflict,
                  fmt::format("{} tasks already wait for {}", kMostWaiting, id.value));
    }
    task.waiting_for.push_back(id);
  }
  SPOKE_CHECK(in_dependency_order(tx, task.id, task.depends_on));
  return {};
}

Result<> set_agent(ReadTx& tx, Task& task, const Text& name) {
  if (!name) return {};
  SPOKE_TRY(agent, find_agent(tx, *name));
  if (is_tool(agent)) return not_found("agent", *name);
  if (!is_active(agent)) return fail(Errc::conflict, agent.name + " is archived");
  if (agent.inbox_only) return fail(Errc::conflict, agent.name + " cannot be invoked");
  task.agent = agent.name;
  task.assignee_id = agent.id;
  return {};
}

// Those behind the task stay behind it, so a change can lower its runs' level but never raise it.
void stand_behind(const ReadCall& call, LedgerTask& task) {
  const Chain chain =
      call.caller.chain.value_or(new_chain({}, call.caller.credential.principal_id));
  task.from_isolated_run = task.from_isolated_run || chain.from_isolated_run;
  for (const PrincipalId& member : chain.members) {
    if (!contains(task.member_ids, member)) task.member_ids.push_back(member);
  }
}

void set_requester(const ReadCall& call, LedgerTask& task) {
  task.requester_id = task.creator_id;  // The words are theirs, whoever retries.
  task.parent_run_id = call.caller.run_id();
  stand_behind(call, task);
}

// A run is not its owner: it has a say only in the tasks that it made.
Result<> require_say(const ReadCall& call, const LedgerTask& task) {
  const Caller& caller = call.caller;
  const PrincipalId& self = caller.self.id;
  const auto agent = agent_by_id(call.tx, task.assignee_id.value_or(PrincipalId{}));
  if (caller.run ? task.parent_run_id == caller.run->id
                 : caller.role == Role::admin || task.creator_id == self ||
                       contains(task.member_ids, self) || task.assignee_id == self ||
                       (agent && agent->owner_id == self)) {
    return {};
  }
  return fail(Errc::forbidden,
              "only who asked for a task, its assignee, its agent's owner or an admin can do this");
}

Result<OneTask> after_dispatch(Call& call, const LedgerTask& task) {
  wake_assignee(call.tx, task);
  if (!task.agent || !task.assignee_id) return OneTask{task};
  dispatch_tasks(call.tx, *task.assignee_id);
  SPOKE_TRY(current, find_task(call.tx, task.id));
  return OneTask{current};
}

Result<OneTask> create(Call& call, const CreateTaskParams& params) {
  Tx& tx = call.tx;
  if (trim(params.title).empty()) return fail(Errc::invalid_request, "`title` must not be empty");
  SPOKE_CHECK(check_size("title", params.title, kLongestTitle));
  SPOKE_CHECK(check_size("body", params.body.value_or(""),
                         static_cast<std::size_t>(call.tx.limits.input.text_bytes)));
  LedgerTask task{
      {.id = {new_id("task", tx.now)},
       .title = params.title,
       .priority = kStandardPriority,
       .max_attempts = params.max_attempts.value_or(params.agent ? 1 : kStandardAttempts),
       .lease_seconds = params.lease_seconds.value_or(kStandardLease.count()),
       .creator_id = call.caller.self.id,
       .ready_at = tx.now,
       .body = params.body}};
  SPOKE_CHECK(check_range("maxAttempts", task.max_attempts, 1, kMostAttempts));
  SPOKE_CHECK(check_range("leaseSeconds", task.lease_seconds, 1, kLongestLease.count()));
  SPOKE_CHECK(set_priority(task, params.priority));
  SPOKE_CHECK(set_links(task, params.links));
  SPOKE_CHECK(set_agent(tx, task, params.agent));
  SPOKE_CHECK(set_assignee(tx, task, params.assignee));
  SPOKE_CHECK(set_labels(task, params.labels));
  SPOKE_CHECK(set_dependencies(tx, task, params.depends_on));
  SPOKE_CHECK(check_room(call));
  set_requester(call, task);
  task.signature = params.signature;
  task.seq = next_seq(tx);
  return after_dispatch(
      call, save_task(tx, insert_task(tx, task), {"created", call.caller.self.name, {}, task.seq}));
}

// Anyone can read a lease's number, so it also counts only for the run that took it.
Lease lease_of(const Caller& caller, const std::string& number) {
  return {caller.self.id, caller.run ? number + " " + caller.run->id.value : number};
}

Result<TaskClaim> claim(Call& call, const ClaimTaskParams& params) {
  Tx& tx = call.tx;
  const Author& self = call.caller.self;
  SPOKE_TRY(labels, clean_labels(params.labels));
  const auto task =
      params.task_id ? task_by_id(tx, *params.task_id) : next_task_for(tx, self.id, labels);
  if (!task && params.task_id) return not_found("task", params.task_id->value);
  if (!task) return TaskClaim{};
  if (!labels.empty() && std::ranges::find_first_of(task->labels, labels) == task->labels.end()) {
    return fail(Errc::conflict, "this task has none of those labels");
  }
  // A sweep has yet to see a lease that has only just run out.
  SPOKE_TRY(ready, is_ready_for(lapsed(*task, tx.now).value_or(*task), self.id, tx.now));
  if (!ready) return TaskClaim{};
  const Seq seq = next_seq(tx);
  const Lease lease = lease_of(call.caller, std::to_string(seq));
  const Task held = save_task(tx, claimed(*task, lease, tx.now), {"claimed", self.name, {}, seq});
  return TaskClaim{held, std::to_string(seq)};
}

Result<OneTask> save_noted(Call& call, LedgerTask task, const TaskNoteParams& params,
                           std::string event = "") {
  SPOKE_CHECK(check_size("note", params.note.value_or(""), kLongestNote));
  SPOKE_CHECK(set_links(task, params.links));
  return OneTask{save_task(call.tx, task, {std::move(event), call.caller.self.name, params.note})};
}

// A bare heartbeat leaves no step, or they would bury the rest of the timeline.
Result<OneTask> progress(Call& call, const LeaseParams& params) {
  SPOKE_TRY(task, find_task(call.tx, params.task_id));
  SPOKE_TRY(next, renewed(task, lease_of(call.caller, params.lease), call.tx.now));
  if (!params.note && !params.links) return OneTask{update_task(call.tx, next)};
  return save_noted(call, next, params, "progress");
}

Result<OneTask> complete(Call& call, const LeaseParams& params) {
  SPOKE_TRY(task, find_task(call.tx, params.task_id));
  SPOKE_TRY(next, completed(task, lease_of(call.caller, params.lease), call.tx.now));
  return save_noted(call, next, params);
}

Result<OneTask> give_up(Call& call, const FailTaskParams& params) {
  SPOKE_TRY(task, find_task(call.tx, params.task_id));
  const bool is_its_run = task.agent && task.run_id && task.run_id == call.caller.run_id() &&
                          task.status == TaskStatus::running;
  if (!is_its_run && !params.lease) {
    return fail(Errc::invalid_request, "`lease` is required, except from the task's own run");
  }
  const auto lease =
      is_its_run ? std::nullopt : std::optional(lease_of(call.caller, params.lease.value_or("")));
  SPOKE_TRY(next, given_up(task, lease, call.tx.now, params.note.value_or("its worker gave up"),
                           params.retry));
  return save_noted(call, next, params);
}

std::optional<StoredRun> latest_run_of(ReadTx& tx, const Task& task) {
  return task.run_id ? run_by_id(tx, *task.run_id) : std::nullopt;
}

void cancel_run_of(Tx& tx, const Task& task) {
  if (const auto run = latest_run_of(tx, task)) cancel_run(tx, *run);
}

Result<OneTask> update(Call& call, const UpdateTaskParams& params) {
  SPOKE_TRY(task, find_task(call.tx, params.task_id));
  if (params.priority || params.assignee || params.labels || params.depends_on) {
    SPOKE_CHECK(require_say(call, task));
  }
  const LedgerTask before = task;
  SPOKE_CHECK(set_priority(task, params.priority));
  SPOKE_CHECK(set_assignee(call.tx, task, params.assignee));
  if (params.labels) SPOKE_CHECK(set_labels(task, *params.labels));
  if (params.depends_on) SPOKE_CHECK(set_dependencies(call.tx, task, *params.depends_on));
  const bool is_reassigned = task.assignee_id != before.assignee_id;
  // Whoever wakes an agent, or chooses its branch or what it builds on, stands behind its run.
  const bool names_branch =
      params.links && params.links->branch && params.links->branch != task.links.branch;
  if (is_reassigned || names_branch || task.depends_on != before.depends_on)
    stand_behind(call, task);
  SPOKE_TRY(saved, save_noted(call, task, params, "updated"));
  if (is_reassigned && task.status == TaskStatus::queued) cancel_run_of(call.tx, task);
  const bool is_released = !before.waiting_for.empty() && task.waiting_for.empty();
  if ((is_reassigned || is_released) && task.assignee_id != call.caller.self.id)
    wake_assignee(call.tx, task);
  return saved;
}

Result<OneTask> cancel(Call& call, const TaskNoteParams& params) {
  SPOKE_TRY(task, find_task(call.tx, params.task_id));
  if (is_final(task.status)) return OneTask{task};
  SPOKE_CHECK(require_say(call, task));
  SPOKE_TRY(ended, save_noted(call, cancelled(task), params));
  cancel_run_of(call.tx, task);
  return ended;
}

Result<OneTask> retry(Call& call, const RetryTaskParams& params) {
  SPOKE_TRY(task, find_task(call.tx, params.task_id));
  SPOKE_CHECK(require_say(call, task));
  if (task.erased) {
    return fail(Errc::conflict, "the task's message has been deleted", "create a new task");
  }
  const auto run = latest_run_of(call.tx, task);
  const bool was_left =
      !task.agent && task.status == TaskStatus::queued && run && is_final(run->status);
  SPOKE_TRY(next, was_left ? task : retried(task, call.tx.now));
  SPOKE_CHECK(check_room(call));
  set_requester(call, next);
  next.retry_signature = params.signature;
  SPOKE_TRY(saved, save_noted(call, next, params, "retried"));
  wake_assignee(call.tx, next);
  return task.agent ? after_dispatch(call, task) : saved;
}

Result<TaskDetail> get(ReadCall& call, const GetTaskParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  SPOKE_TRY(after, seq_cursor(params.cursor));
  SPOKE_TRY(task, find_task(call.tx, params.task_id));
  Page<TaskStep> page(limit);
  scan_steps(call.tx, task.id, after.value_or(0), [&](const TaskStep& step) {
    return page.add(step, std::to_string(step.seq), step.note ? step.note->size() : 0);
  });
  TaskDetail detail{task, page.take(), page.next()};
  if (auto run = latest_run_of(call.tx, task)) {
    detail.run = with_short_answer(call.tx, std::move(*run));
  }
  return detail;
}

Result<TaskList> list(ReadCall& call, const ListTasksParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  SPOKE_TRY(from, page_start(params));
  Task like;
  SPOKE_CHECK(set_assignee(call.tx, like, params.agent ? params.agent : params.assignee));
  Page<Task> page(limit);
  scan_tasks(call.tx, {params.status, like.assignee_id}, from, [&](const LedgerTask& task) {
    return page.add(task, std::to_string(task.seq), task.body ? task.body->size() : 0);
  });
  return page.as<TaskList>();
}

}  // namespace

Methods task_methods() {
  return {
      method(api::kTasksCreate, create),     method(api::kTasksList, list),
      method(api::kTasksGet, get),           method(api::kTasksClaim, claim),
      method(api::kTasksProgress, progress), method(api::kTasksComplete, complete),
      method(api::kTasksFail, give_up),      method(api::kTasksUpdate, update),
      method(api::kTasksCancel, cancel),     method(api::kTasksRetry, retry),
  };
}

}  // namespace spoke::hub
