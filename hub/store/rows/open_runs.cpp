#include "hub/store/rows/open_runs.hpp"

#include <fmt/core.h>

namespace spoke::hub {
namespace {

// Of the started runs, and of the queued ones: one more than can go on at once.
constexpr std::int64_t kMostConsidered = kMostParallel + 2;

std::string open_runs(std::string_view awaited_by) {
  return fmt::format(
      "SELECT r.id, r.agent_id AS agent, r.thread_id AS thread, r.started_at IS NOT NULL AS "
      "started, "
      "r.isolated, r.others_words, a.isolate, a.parallel, {} AS awaited_by "
      "FROM runs r CROSS JOIN agents a WHERE a.id = r.agent_id AND r.finished_at IS NULL ",
      awaited_by);
}

const std::string kOpenRuns = open_runs("NULL");
const std::string kStarted = kOpenRuns + "AND r.agent_id = $1 AND r.started_at IS NOT NULL ";
const std::string kQueued = kOpenRuns + "AND r.agent_id = $1 AND r.status = 'queued' ";

// A run is awaited by a started run of its chain.
const std::string kStartedAndAwaited =
    open_runs("CASE WHEN r.awaited_until >= $2 THEN r.parent_run_id END") +
    "AND (r.started_at IS NOT NULL OR r.awaited_until >= $2) AND r.chain_id IN ("
    "SELECT s.chain_id FROM agents g CROSS JOIN runs s WHERE g.workspace = $1 "
    "AND s.agent_id = g.id AND s.finished_at IS NULL AND s.started_at IS NOT NULL)";

}  // namespace

bool lacks_room(ReadTx& tx, const Run& run) {
  const auto wanted = tx.one<OpenRun>(kOpenRuns + "AND r.id = $1", run.id);
  if (!wanted) return false;
  auto ahead = tx.all<OpenRun>(kStarted + "LIMIT $2", run.agent_id, kMostConsidered);
  if (!has_room_after(*wanted, ahead)) return true;
  const auto queued = tx.all<OpenRun>(kQueued + "AND r.seq < $2 ORDER BY r.seq LIMIT $3",
                                      run.agent_id, run.seq, kMostConsidered);
  ahead.insert(ahead.end(), queued.begin(), queued.end());
  return !has_room_after(*wanted, ahead);
}

std::vector<OpenRun> open_task_runs(ReadTx& tx, const PrincipalId& agent) {
  auto runs = tx.all<OpenRun>(kStarted + "AND r.task_id IS NOT NULL", agent);
  const auto queued = tx.all<OpenRun>(kQueued + "AND r.task_id IS NOT NULL ORDER BY r.seq", agent);
  runs.insert(runs.end(), queued.begin(), queued.end());
  return runs;
}

void mark_awaited(Tx& tx, const RunId& id, TimePoint until) {
  tx.run("UPDATE runs SET awaited_until = $2 WHERE id = $1", id, until);
}

std::vector<OpenRun> started_and_awaited_runs(ReadTx& tx) {
  return tx.all<OpenRun>(kStartedAndAwaited, tx.workspace, tx.now);
}

}  // namespace spoke::hub
