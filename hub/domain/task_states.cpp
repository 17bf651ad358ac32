#include "hub/domain/task_states.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace spoke::hub {
namespace {

constexpr Duration kFirstBackoff = std::chrono::seconds(1);
constexpr Duration kLongestBackoff = std::chrono::minutes(5);

LedgerTask ended(LedgerTask task, TaskStatus status, std::optional<RunError> error = {}) {
  if (is_final(task.status)) return task;
  task.status = status;
  task.error = std::move(error);
  task.ready_at.reset();
  task.lease.reset();
  task.lease_expires_at.reset();
  return task;
}

LedgerTask queued(LedgerTask task, TimePoint ready_at) {
  task.status = TaskStatus::queued;
  task.ready_at = ready_at;
  task.worker_id.reset();
  task.lease.reset();
  task.lease_expires_at.reset();
  return task;
}

LedgerTask attempt_lost(LedgerTask task, const RunError& why, TimePoint now) {
  const std::int64_t attempts = task.attempts;
  if (attempts >= task.max_attempts) {
    return failed(std::move(task), {"poisoned", fmt::format("attempt {0} of {0} failed: {1}",
                                                            attempts, why.message)});
  }
  task.error = why;
  return queued(std::move(task), now + task_backoff(attempts));
}

Result<> check_lease(const LedgerTask& task, const Lease& lease, TimePoint now) {
  if (task.lease == lease.token && task.worker_id == lease.worker && task.lease_expires_at > now) {
    return {};
  }
  return fail(Errc::conflict,
              fmt::format("that lease is stale or not yours; the task is {}", name_of(task.status)),
              "stop working on it, or claim it again");
}

}  // namespace

Duration task_backoff(std::int64_t attempts) {
  Duration wait = kFirstBackoff;
  for (; attempts > 1 && wait < kLongestBackoff; --attempts) wait *= 2;
  return std::min(wait, kLongestBackoff);
}

Result<bool> is_ready_for(const LedgerTask& task, const PrincipalId& worker, TimePoint now) {
  if (task.agent) {
    return fail(Errc::conflict, fmt::format("this task goes to {} as a run", *task.agent));
  }
  if (task.status != TaskStatus::queued) {
    return fail(Errc::conflict, fmt::format("this task is already {}", name_of(task.status)));
  }
  if (task.assignee_id.value_or(worker) != worker) {
    return fail(Errc::conflict, "this task is assigned to " + task.assignee.value_or("another"));
  }
  if (!task.waiting_for.empty()) {
    return fail(Errc::conflict, "this task waits for " + task.waiting_for.front().value);
  }
  return task.ready_at <= now;
}

LedgerTask claimed(LedgerTask task, const Lease& lease, TimePoint now) {
  task.status = TaskStatus::running;
  ++task.attempts;
  task.worker_id = lease.worker;
  task.lease = lease.token;
  task.lease_expires_at = now + std::chrono::seconds(task.lease_seconds);
  task.ready_at.reset();
  return task;
}

Result<LedgerTask> renewed(LedgerTask task, const Lease& lease, TimePoint now) {
  SPOKE_CHECK(check_lease(task, lease, now));
  task.lease_expires_at = now + std::chrono::seconds(task.lease_seconds);
  return task;
}

Result<LedgerTask> completed(LedgerTask task, const Lease& lease, TimePoint now) {
  SPOKE_CHECK(check_lease(task, lease, now));
  return ended(std::move(task), TaskStatus::completed);
}

Result<LedgerTask> given_up(LedgerTask task, const std::optional<Lease>& lease, TimePoint now,
                            std::string why, bool try_again) {
  if (lease) SPOKE_CHECK(check_lease(task, *lease, now));
  const RunError error{"worker_failed", std::move(why)};
  return try_again ? attempt_lost(std::move(task), error, now) : failed(std::move(task), error);
}

std::optional<LedgerTask> lapsed(LedgerTask task, TimePoint now) {
  if (!task.lease_expires_at || *task.lease_expires_at > now) return std::nullopt;
  return attempt_lost(std::move(task), {"lease_expired", "its worker let the lease expire"}, now);
}

LedgerTask cancelled(LedgerTask task) {
  return ended(std::move(task), TaskStatus::cancelled);
}

LedgerTask failed(LedgerTask task, RunError error) {
  return ended(std::move(task), TaskStatus::failed, std::move(error));
}

Result<LedgerTask> retried(LedgerTask task, TimePoint now) {
  if (task.status <= TaskStatus::completed) {
    return fail(Errc::conflict, fmt::format("this task is {}", name_of(task.status)),
                "only a task that failed, timed out or was cancelled can be retried");
  }
  task.attempts = 0;
  task.error.reset();
  return queued(std::move(task), now);
}

LedgerTask dispatched(LedgerTask task, const Run& run) {
  task.run_id = run.id;
  task.thread_id = run.thread_id;
  if (task.agent) task.ready_at.reset();
  return task;
}

std::optional<LedgerTask> following(LedgerTask task, const Run& run, TimePoint now) {
  if (!task.agent || task.run_id != run.id || task.ready_at || is_final(task.status))
    return std::nullopt;
  if (!is_final(run.status)) {
    if (!run.started_at || task.status == TaskStatus::running) return std::nullopt;
    task.status = TaskStatus::running;
    task.worker_id = run.agent_id;
    ++task.attempts;
    return task;
  }
  if (run.status == RunStatus::completed) return ended(std::move(task), TaskStatus::completed);
  if (run.status == RunStatus::cancelled) return cancelled(std::move(task));

  // A refusal would only be repeated. And a run may have done part of its work, so it is run again
  // only if the task asked for that.
  const RunError error = run.error.value_or(RunError{"provider_error", "its run failed"});
  if (run.started_at && error.code != "denied" && task.max_attempts > 1) {
    return attempt_lost(std::move(task), error, now);
  }
  return ended(std::move(task),
               run.status == RunStatus::timed_out ? TaskStatus::timed_out : TaskStatus::failed,
               error);
}

}  // namespace spoke::hub
