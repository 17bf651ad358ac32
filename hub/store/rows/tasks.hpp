#pragma once

#include "hub/domain/task_states.hpp"
#include "hub/store/rows/messages.hpp"

namespace spoke::hub {

// Both return it as it now reads, with its names.
LedgerTask insert_task(Tx& tx, const LedgerTask& task);
LedgerTask update_task(Tx& tx, const LedgerTask& task);

std::optional<LedgerTask> task_by_id(Tx& tx, const TaskId& id);
std::optional<LedgerTask> task_by_run(Tx& tx, const RunId& run);
std::optional<LedgerTask> task_that_had(Tx& tx, const RunId& run);  // In any of its attempts.

// In its row and in its events.
void rewrite_task(Tx& tx, const TaskId& id, const std::string& title,
                  const std::optional<std::string>& body);

// That, and what it has copied from its runs' failures.
void erase_task_text(Tx& tx, const TaskId& id);

void scan_tasks(Tx& tx, const From& from, const Visit<LedgerTask>& visit);
std::int64_t count_queued_tasks(Tx& tx);

std::vector<PrincipalId> agents_with_ready_tasks(Tx& tx);

// The most urgent that are ready, and among those the oldest.
std::optional<LedgerTask> next_task_for(Tx& tx, const PrincipalId& worker);
std::vector<LedgerTask> next_tasks_to_dispatch(Tx& tx, const PrincipalId& agent, std::int64_t most);

std::vector<LedgerTask> tasks_past_their_lease(Tx& tx);

void insert_step(Tx& tx, const TaskId& task, const TaskStep& step);
void scan_steps(Tx& tx, const TaskId& task, Seq after, const Visit<TaskStep>& visit);

}  // namespace spoke::hub
