#pragma once

#include "hub/store/rows/runs.hpp"
#include "shared/api/hand_over.hpp"

// What a run builds on, beside the messages of its thread.
namespace spoke::hub {

// For an agent that is asked in the thread: the results of the tasks that the thread's own task
// waited for, then the other agents' changes there.
std::vector<EarlierWork> earlier_work_in(ReadTx& tx, const ThreadId& thread,
                                         const PrincipalId& agent);

// A task and all that it depends on, directly or not, each after those that it depends on. It
// fails on a cycle, and past the limit.
Result<std::vector<TaskId>> in_dependency_order(ReadTx& tx, const TaskId& task,
                                                const std::vector<TaskId>& depends_on);

}  // namespace spoke::hub
