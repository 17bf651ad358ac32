#pragma once

#include "hub/dispatch/call.hpp"
#include "hub/store/rows/tasks.hpp"

// Every change of a task is saved here, with its step in the timeline and its event.
namespace spoke::hub {

inline constexpr const char* kTaskChannel = "tasks";

inline constexpr std::size_t kLongestTitle = 1 * kKiB;

// A task for an agent is posted as its title, an empty line and its body.
std::string posted_text(const Task& task);
void set_posted_text(Task& task, std::string_view text);

// Its message was deleted, so nothing is left to ask with.
bool is_erased(const Task& task);

struct TaskChange {
  std::string event;  // Empty, it is named after the task's status.
  std::optional<std::string> by;
  std::optional<std::string> note;
  std::optional<Seq> seq;  // From `reserve_seq`.
};

LedgerTask save_task(Tx& tx, const LedgerTask& task, TaskChange change);

// The run has started or ended. Does nothing unless it is a task's.
void follow_run(Tx& tx, const Run& run);

// Gives each agent the tasks that it has room for, as messages in #tasks. This starts runs, so it
// must not be called while runs, agents or channels are being ended.
void dispatch_tasks(Scope& scope);

void expire_leases(Tx& tx);

}  // namespace spoke::hub
