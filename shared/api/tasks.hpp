#pragma once

#include "shared/api/results.hpp"

// The task ledger, as the API shows it.
namespace spoke {

using TaskId = Id<struct TaskTag>;

BOOST_DEFINE_ENUM_CLASS(TaskStatus, queued, running, completed, failed, cancelled, timed_out)

constexpr bool is_final(TaskStatus status) {
  return status >= TaskStatus::completed;
}

struct TaskLinks {
  std::optional<std::string> branch;
  std::optional<std::string> pull_request;
  std::optional<std::string> ticket;
};
BOOST_DESCRIBE_STRUCT(TaskLinks, (), (branch, pull_request, ticket))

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
};
BOOST_DESCRIBE_STRUCT(Task, (),
                      (id, seq, title, status, priority, attempts, max_attempts, lease_seconds,
                       creator, creator_id, assignee, assignee_id, agent, worker, worker_id, run_id,
                       thread_id, links, error, created_at, ready_at, lease_expires_at, body))

struct TaskStep {
  Seq seq = 0;
  TimePoint at;
  std::string event;
  std::optional<std::string> by;  // Absent when time or a run's end did it.
  std::optional<RunId> run_id;
  std::optional<std::string> note;
};
BOOST_DESCRIBE_STRUCT(TaskStep, (), (seq, at, event, by, run_id, note))

struct OneTask {
  Task task;
};
BOOST_DESCRIBE_STRUCT(OneTask, (), (task))

struct TaskClaim {
  Nullable<Task> task;
  Nullable<std::string> lease;
};
BOOST_DESCRIBE_STRUCT(TaskClaim, (), (task, lease))

struct TaskDetail {
  Task task;
  std::vector<TaskStep> timeline;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(TaskDetail, (), (task, timeline, next_cursor))

struct TaskList {
  std::vector<Task> tasks;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(TaskList, (), (tasks, next_cursor))

}  // namespace spoke
