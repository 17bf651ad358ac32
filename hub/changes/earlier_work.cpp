#include "hub/changes/earlier_work.hpp"

#include <fmt/core.h>

#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/tasks.hpp"
#include "hub/store/rows/threads.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kMostDependencies = 64;  // Direct or not.
constexpr std::size_t kLongestResult = 16 * kKiB;

std::optional<Artifact> patch_of(ReadTx& tx, const Run& run) {
  return run.change ? artifact_by_id(tx, run.change->artifact_id) : std::nullopt;
}

// A long answer is cut, and can then no longer be checked against its signature.
EarlierWork work_of(ReadTx& tx, const LedgerTask& task, bool with_result) {
  EarlierWork work{.by = task.worker.value_or(""), .task_id = task.id};
  if (const auto run = task.run_id ? run_by_id(tx, *task.run_id) : std::nullopt) {
    work.patch = patch_of(tx, *run);
    work.lacks_patch =
        run->started_at && (!run->isolated || run->change_pending || run->change_problem);
    if (with_result && run->answer_seq) work.result = message_by_seq(tx, *run->answer_seq);
  }
  if (const auto step = last_step(tx, task.id, "completed"); with_result && step && step->note) {
    work.result = Message{.text = *step->note};
  }
  if (work.result && work.result->text.size() > kLongestResult) {
    work.result->text.resize(cut_text(work.result->text, kLongestResult).size());
    work.result->truncated = true;
  }
  return work;
}

Result<> add_in_order(ReadTx& tx, const TaskId& id, const std::vector<TaskId>& depends_on,
                      std::vector<TaskId>& path, std::vector<TaskId>& ordered) {
  path.push_back(id);
  for (const TaskId& each : depends_on) {
    if (contains(path, each)) {
      return fail(Errc::conflict,
                  fmt::format("that is a cycle: {} would wait for itself", each.value));
    }
    if (contains(ordered, each)) continue;
    if (ordered.size() + path.size() > kMostDependencies) {
      return fail(Errc::too_large,
                  fmt::format("a task can depend on at most {} others, directly or not",
                              kMostDependencies));
    }
    SPOKE_CHECK(add_in_order(tx, each, dependencies_of(tx, each), path, ordered));
  }
  path.pop_back();
  ordered.push_back(id);
  return {};
}

// Any that was handed over to the thread, then each other agent's latest.
std::vector<EarlierWork> changes_in(ReadTx& tx, const ThreadId& thread,
                                    const PrincipalId& except_by) {
  std::vector<EarlierWork> found;
  if (!is_marked_with_others_words(tx, thread)) return found;  // No isolated run has been there.
  std::vector<StoredRun> latest;  // Of each agent, in the order of their first runs.
  std::int64_t seen = 0;
  scan_runs(tx, {.thread = thread}, {Order::desc}, [&](const StoredRun& run) {
    if (run.isolated && !run.change_pending && !run.change_problem && run.agent_id != except_by) {
      if (std::ranges::count(latest, run.agent_id, &StoredRun::agent_id) == 0)
        latest.push_back(run);
      const auto own = std::ranges::find(latest, run.agent_id, &StoredRun::agent_id);
      std::rotate(latest.begin(), own, own + 1);
    }
    return ++seen < kHistoryMessages;
  });
  const auto first = first_in_thread(tx, thread);
  for (const Artifact& file : first ? first->artifacts : std::vector<Artifact>()) {
    if (file.name == kHandedOverPatch && first->forwarded_from)
      found.push_back({.by = *first->forwarded_from, .patch = file});
  }
  for (const StoredRun& run : latest) {
    if (const auto patch = patch_of(tx, run)) found.push_back({.by = run.agent, .patch = patch});
  }
  return found;
}

}  // namespace

Result<std::vector<TaskId>> in_dependency_order(ReadTx& tx, const TaskId& task,
                                                const std::vector<TaskId>& depends_on) {
  std::vector<TaskId> path;
  std::vector<TaskId> ordered;
  SPOKE_CHECK(add_in_order(tx, task, depends_on, path, ordered));
  return ordered;
}

std::vector<EarlierWork> earlier_work_in(ReadTx& tx, const ThreadId& thread,
                                         const PrincipalId& agent) {
  std::vector<EarlierWork> found;
  if (const auto own = task_posted_in(tx, thread)) {
    const auto direct = dependencies_of(tx, *own);
    for (const TaskId& id : in_dependency_order(tx, *own, direct).value_or(direct)) {
      const auto task = id == own ? std::nullopt : task_by_id(tx, id);
      if (!task) continue;
      EarlierWork work = work_of(tx, *task, contains(direct, id));
      if (work.result || work.patch) found.push_back(std::move(work));
    }
  }
  std::ranges::move(changes_in(tx, thread, agent), std::back_inserter(found));
  return found;
}

}  // namespace spoke::hub
