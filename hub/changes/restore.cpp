#include "hub/changes/restore.hpp"

#include "hub/changes/runs.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/os/log.hpp"

namespace spoke::hub {

void begin_new_epoch(Tx& tx) {
  const RunError why{"restored",
                     "the hub was restored from an older copy, in which this had not "
                     "ended; it may have been done since"};
  std::size_t runs = 0;
  std::size_t tasks = 0;
  for (const Workspace& workspace : all_workspaces(tx)) {
    tx.workspace = workspace.id;
    renew_epoch(tx);
    // Tasks go first, because one whose run fails may queue another attempt.
    std::vector<TaskId> open;
    scan_tasks(tx, {}, {}, [&](const LedgerTask& task) {
      if (!is_final(task.status)) open.push_back(task.id);
      return true;
    });
    for (const TaskId& id : open) {
      if (const auto task = task_by_id(tx, id)) save_task(tx, failed(*task, why), {});
    }
    tasks += open.size();
    for (const StoredRun& run : find_runs(tx, {.unfinished = true})) {
      finish_run(tx, run.id, {RunStatus::failed, why});
      ++runs;
    }
  }
  erase_fact(tx, HubFact::is_backup);
  log::warn("starting a new epoch; unfinished runs that fail: {}, tasks: {}", runs, tasks);
}

}  // namespace spoke::hub
