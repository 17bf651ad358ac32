#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// The task ledger.
namespace spoke {

struct TaskLinks {
  std::optional<std::string> branch;
  std::optional<std::string> pull_request;
  std::optional<std::string> ticket;
};
BOOST_DESCRIBE_STRUCT(TaskLinks, (), (branch, pull_request, ticket))

struct CreateTaskParams {
  std::string title;
  std::optional<std::string> body;
  std::optional<std::int64_t> priority;
  std::optional<std::string> agent;
  std::optional<std::string> assignee;
  std::optional<TaskLinks> links;
  std::optional<std::int64_t> max_attempts;
  std::optional<std::int64_t> lease_seconds;
  std::optional<std::string> idempotency_key;
  Signature signature;
  std::vector<TaskId> depends_on;
  std::vector<std::string> labels;
};
BOOST_DESCRIBE_STRUCT(CreateTaskParams, (),
                      (title, body, priority, agent, assignee, links, max_attempts, lease_seconds,
                       idempotency_key, signature, depends_on, labels))

BOOST_DEFINE_ENUM_CLASS(TaskStatus, queued, running, completed, failed, cancelled, timed_out)

constexpr bool is_final(TaskStatus status) {
  return status >= TaskStatus::completed;
}

struct Task {
  TaskId id;
  Seq seq = 0;
  std::string title;
  TaskStatus status = TaskStatus::queued;
  std::int64_t priority = 0;  // 1 goes first.
  std::int64_t attempts = 0;
  std::int64_t max_attempts = 0;
  std::int64_t lease_seconds = 0;
  std::string creator;
  PrincipalId creator_id;
  std::optional<std::string> assignee;  // Nobody else gets it.
  std::optional<PrincipalId> assignee_id;
  std::optional<std::string> agent;   // The assignee, if it is given the task as a run.
  std::optional<std::string> worker;  // Who has it, or had it when it ended.
  std::optional<PrincipalId> worker_id;
  std::optional<RunId> run_id;  // The latest.
  std::optional<ThreadId> thread_id;
  TaskLinks links;
  std::optional<RunError> error;  // Why it failed, or why its last attempt did.
  TimePoint created_at;
  std::optional<TimePoint> ready_at;  // Present while it waits to be claimed or dispatched.
  std::optional<TimePoint> lease_expires_at;
  std::optional<std::string> body;  // Events leave it out.
  std::vector<std::string> labels;
  std::vector<TaskId> depends_on;
  std::vector<TaskId> waiting_for;  // Those of them that have not completed.
  std::optional<TaskId> held_by;  // One of those that has ended, and has to be retried or dropped.
};
BOOST_DESCRIBE_STRUCT(Task, (),
                      (id, seq, title, status, priority, attempts, max_attempts, lease_seconds,
                       creator, creator_id, assignee, assignee_id, agent, worker, worker_id, run_id,
                       thread_id, links, error, created_at, ready_at, lease_expires_at, body,
                       labels, depends_on, waiting_for, held_by))

struct OneTask {
  Task task;
};
BOOST_DESCRIBE_STRUCT(OneTask, (), (task))

struct ListTasksParams : OrderedPageParams {
  std::optional<TaskStatus> status;
  std::optional<std::string> agent;
  std::optional<std::string> assignee;
};
BOOST_DESCRIBE_STRUCT(ListTasksParams, (OrderedPageParams), (status, agent, assignee))

struct TaskList {
  std::vector<Task> tasks;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(TaskList, (), (tasks, next_cursor))

struct TaskParams {
  TaskId task_id;
};
BOOST_DESCRIBE_STRUCT(TaskParams, (), (task_id))

struct GetTaskParams : TaskParams, PageParams {};
BOOST_DESCRIBE_STRUCT(GetTaskParams, (TaskParams, PageParams), ())

struct TaskStep {
  Seq seq = 0;
  TimePoint at;
  std::string event;
  std::optional<std::string> by;  // Absent when time or a run's end did it.
  std::optional<RunId> run_id;
  std::optional<std::string> note;
};
BOOST_DESCRIBE_STRUCT(TaskStep, (), (seq, at, event, by, run_id, note))

struct TaskDetail {
  Task task;
  std::vector<TaskStep> timeline;
  Cursor next_cursor;
  std::optional<Run> run;  // The latest, with its answer and its change.
};
BOOST_DESCRIBE_STRUCT(TaskDetail, (), (task, timeline, next_cursor, run))

struct ClaimTaskParams {
  std::optional<TaskId> task_id;
  std::optional<std::string> idempotency_key;
  std::vector<std::string> labels;  // Only a task that has one of these.
};
BOOST_DESCRIBE_STRUCT(ClaimTaskParams, (), (task_id, idempotency_key, labels))

struct TaskClaim {
  Nullable<Task> task;
  Nullable<std::string> lease;
};
BOOST_DESCRIBE_STRUCT(TaskClaim, (), (task, lease))

struct TaskNoteParams : TaskParams {
  std::optional<std::string> note;
  std::optional<TaskLinks> links;
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(TaskNoteParams, (TaskParams), (note, links, idempotency_key))

struct RetryTaskParams : TaskNoteParams {
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(RetryTaskParams, (TaskNoteParams), (signature))

struct LeaseParams : TaskNoteParams {
  std::string lease;
};
BOOST_DESCRIBE_STRUCT(LeaseParams, (TaskNoteParams), (lease))

struct FailTaskParams : TaskNoteParams {
  std::optional<std::string> lease;  // The task's own run needs none.
  bool retry = false;
};
BOOST_DESCRIBE_STRUCT(FailTaskParams, (TaskNoteParams), (lease, retry))

struct UpdateTaskParams : TaskNoteParams {
  std::optional<std::int64_t> priority;
  std::optional<std::string> assignee;
  std::optional<std::vector<TaskId>> depends_on;
  std::optional<std::vector<std::string>> labels;
};
BOOST_DESCRIBE_STRUCT(UpdateTaskParams, (TaskNoteParams), (priority, assignee, depends_on, labels))

struct TaskEvent : OneTask {
  TaskStep step;
};
BOOST_DESCRIBE_STRUCT(TaskEvent, (OneTask), (step))

// The message that asks a task's agent.
inline std::string posted_text(const std::string& title, const std::optional<std::string>& body) {
  return body ? title + "\n\n" + *body : title;
}

// What a task's signature covers of its links. Nothing, if it has none.
inline std::optional<std::vector<std::string>> signed_links(const TaskLinks& links) {
  const std::vector all{links.branch.value_or(""), links.pull_request.value_or(""),
                        links.ticket.value_or("")};
  return std::ranges::all_of(all, &std::string::empty) ? std::nullopt : std::optional(all);
}

namespace api {

inline constexpr Write<CreateTaskParams, OneTask> kTasksCreate{
    "tasks.create",
    {.role = Role::member, .agents = true},
    "Add a task. With `agent` it is run by that agent; otherwise a worker claims it."};

inline constexpr Read<ListTasksParams, TaskList> kTasksList{
    "tasks.list", {.agents = true}, "Tasks, by status or assignee."};

inline constexpr Read<GetTaskParams, TaskDetail> kTasksGet{
    "tasks.get", {.agents = true}, "One task, its timeline and its latest run."};

inline constexpr Write<ClaimTaskParams, TaskClaim> kTasksClaim{
    "tasks.claim",
    {.role = Role::member, .agents = true},
    "Lease this task, or the most urgent one. Both results are null if none is ready."};

inline constexpr Write<LeaseParams, OneTask> kTasksProgress{
    "tasks.progress",
    {.role = Role::member, .agents = true},
    "Renew a lease. A stale one is a `conflict`."};

inline constexpr Write<LeaseParams, OneTask> kTasksComplete{
    "tasks.complete", {.role = Role::member, .agents = true}, "End a leased task as done."};

inline constexpr Write<FailTaskParams, OneTask> kTasksFail{
    "tasks.fail",
    {.role = Role::member, .agents = true},
    "End a leased task, or the calling run's own, as failed; or with `retry` give it back for "
    "another attempt."};

inline constexpr Write<UpdateTaskParams, OneTask> kTasksUpdate{
    "tasks.update",
    {.role = Role::member, .agents = true},
    "Add a note or links to a task, or change its priority, assignee, labels or the tasks that it "
    "waits for."};

inline constexpr Write<TaskNoteParams, OneTask> kTasksCancel{
    "tasks.cancel",
    {.role = Role::member, .agents = true},
    "Cancel a task and its run. A finished task comes back unchanged."};

inline constexpr Write<RetryTaskParams, OneTask> kTasksRetry{
    "tasks.retry",
    {.role = Role::member, .agents = true},
    "Queue a task that failed, timed out or was cancelled, with all its attempts."};

inline constexpr Event<TaskEvent> kTaskCreated{"task.created"};
inline constexpr Event<TaskEvent> kTaskClaimed{"task.claimed"};
inline constexpr Event<TaskEvent> kTaskDispatched{"task.dispatched"};
inline constexpr Event<TaskEvent> kTaskStarted{"task.started"};
inline constexpr Event<TaskEvent> kTaskProgress{"task.progress"};
inline constexpr Event<TaskEvent> kTaskUpdated{"task.updated"};
inline constexpr Event<TaskEvent> kTaskRequeued{"task.requeued"};
inline constexpr Event<TaskEvent> kTaskRetried{"task.retried"};
inline constexpr Event<TaskEvent> kTaskCompleted{"task.completed"};
inline constexpr Event<TaskEvent> kTaskFailed{"task.failed"};
inline constexpr Event<TaskEvent> kTaskCancelled{"task.cancelled"};
inline constexpr Event<TaskEvent> kTaskTimedOut{"task.timed_out"};

}  // namespace api
}  // namespace spoke
