#pragma once

#include "hub/store/rows/runs.hpp"
#include "hub/store/rows/tasks.hpp"
#include "hub/store/tx.hpp"

// Every change of a task is saved here, with its step in the timeline and its event.
namespace spoke::hub {

inline constexpr const char* kTaskChannel = "tasks";

inline constexpr std::size_t kLongestTitle = 1 * kKiB;

// The reverse of `posted_text`.
void set_posted_text(Task& task, std::string_view text);

struct TaskChange {
  std::string event;  // Empty, it is named after the task's status.
  std::optional<std::string> by;
  std::optional<std::string> note;
  std::optional<Seq> seq;  // From `next_seq`.
};

LedgerTask save_task(Tx& tx, const LedgerTask& task, TaskChange change);

// Asks an agent to claim the task that is assigned to it, once that waits for no other. It does
// nothing for any other assignee.
void wake_assignee(Tx& tx, const LedgerTask& task);

// The task whose latest run this is.
std::optional<LedgerTask> task_following(ReadTx& tx, const StoredRun& run);

// From now on the task follows this run.
void hand_to_run(Tx& tx, const LedgerTask& task, const Run& run);

// The run has started or ended. Does nothing unless it is a task's.
void follow_run(Tx& tx, const StoredRun& run);

// Gives the agent the tasks that it has room for, as messages in #tasks. False if the slice ended
// first. This starts runs, so it must not be called while runs, agents or channels are being ended.
bool dispatch_tasks(Tx& tx, const PrincipalId& agent);

}  // namespace spoke::hub
