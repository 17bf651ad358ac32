#pragma once

#include "hub/domain/task_states.hpp"
#include "hub/store/rows/messages.hpp"

namespace spoke::hub {

// Both return it as it now reads, with its names.
LedgerTask insert_task(Tx& tx, const LedgerTask& task);
LedgerTask update_task(Tx& tx, const LedgerTask& task);

std::optional<LedgerTask> task_by_id(ReadTx& tx, const TaskId& id);

void save_task_text(Tx& tx, const LedgerTask& task);

// The notes that its steps have copied from its runs' failures.
void erase_failure_notes(Tx& tx, const TaskId& id);

struct TaskFilter {
  std::optional<TaskStatus> status;
  std::optional<PrincipalId> assignee;
};

void scan_tasks(ReadTx& tx, const TaskFilter& filter, const From& from,
                const Visit<LedgerTask>& visit);
std::int64_t count_queued_tasks(ReadTx& tx);

std::vector<PrincipalId> agents_with_ready_tasks(ReadTx& tx);

std::optional<TaskId> task_posted_in(ReadTx& tx, const ThreadId& thread);
std::vector<TaskId> tasks_waiting_for(ReadTx& tx, const TaskId& id);
std::vector<TaskId> dependencies_of(ReadTx& tx, const TaskId& id);

// The most urgent that are ready, and among those the oldest. With `labels`, it has one of them.
std::optional<LedgerTask> next_task_for(ReadTx& tx, const PrincipalId& worker,
                                        const std::vector<std::string>& labels);
std::vector<LedgerTask> next_tasks_to_dispatch(ReadTx& tx, const PrincipalId& agent,
                                               std::int64_t most);

std::optional<LedgerTask> task_past_its_lease(ReadTx& tx);

void insert_step(Tx& tx, const TaskId& task, const TaskStep& step);
void scan_steps(ReadTx& tx, const TaskId& task, Seq after, const Visit<TaskStep>& visit);
std::optional<TaskStep> step_at(ReadTx& tx, const TaskId& task, Seq seq);
std::optional<TaskStep> last_step(ReadTx& tx, const TaskId& task, std::string_view event);
std::optional<std::string> last_failure_note(ReadTx& tx, const TaskId& task, Seq through);

}  // namespace spoke::hub
