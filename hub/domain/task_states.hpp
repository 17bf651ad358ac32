#pragma once

#include "shared/api/catalogue.hpp"
#include "shared/base/error.hpp"

//   queued --> running --> completed | failed | timed_out
//     ^-----------'        an attempt was lost and more are allowed; it waits out a backoff
//
// Both can be cancelled. Only `retried` leads out of a final state, and never out of `completed`.
// A worker takes a task by a lease. A task for an agent has none: it follows its run. An agent
// that is only the assignee is woken by a run, and is a worker like any other.
namespace spoke::hub {

struct LedgerTask : Task {
  std::optional<std::string> lease;
  PrincipalId requester_id;  // Who its runs are asked by: the creator, or who last retried it.
  std::optional<RunId> parent_run_id;
  std::vector<PrincipalId> member_ids;  // Everyone behind it. The lowest of their levels applies.
  bool from_isolated_run = false;       // One made or retried it, or came before the run that did.
  bool erased = false;                  // Its message was deleted, so nothing is left to ask with.
  Signature signature;
  Signature retry_signature;
};
BOOST_DESCRIBE_STRUCT(LedgerTask, (Task),
                      (lease, requester_id, parent_run_id, member_ids, from_isolated_run, erased,
                       signature, retry_signature))

// The token is never given twice, so a worker that has lost a task cannot act on a later attempt.
struct Lease {
  PrincipalId worker;
  std::string token;
};

// How long a task waits after this many attempts.
Duration task_backoff(std::int64_t attempts);

// A task that could be this worker's, but is waiting out its backoff, is not ready.
Result<bool> is_ready_for(const LedgerTask& task, const PrincipalId& worker, TimePoint now);

// It has to be ready.
LedgerTask claimed(LedgerTask task, const Lease& lease, TimePoint now);

// These are a conflict unless the lease is the task's present one, and unexpired.
Result<LedgerTask> renewed(LedgerTask task, const Lease& lease, TimePoint now);
Result<LedgerTask> completed(LedgerTask task, const Lease& lease, TimePoint now);

// The same. The run that a task follows has no lease to give.
Result<LedgerTask> given_up(LedgerTask task, const std::optional<Lease>& lease, TimePoint now,
                            std::string why, bool try_again);

// Nothing, unless it has a lease that has run out.
std::optional<LedgerTask> lapsed(LedgerTask task, TimePoint now);

// A finished task comes back as it was.
LedgerTask cancelled(LedgerTask task);
LedgerTask failed(LedgerTask task, RunError error);

Result<LedgerTask> retried(LedgerTask task, TimePoint now);

LedgerTask dispatched(LedgerTask task, const Run& run);

// What its run's start or end makes of it. Nothing, if that is no news.
std::optional<LedgerTask> following(LedgerTask task, const Run& run, TimePoint now);

}  // namespace spoke::hub
