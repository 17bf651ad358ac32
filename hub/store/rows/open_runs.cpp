#include "hub/store/rows/open_runs.hpp"

#include <fmt/core.h>

namespace spoke::hub {
namespace {

// Of the started runs, and of the queued ones: one more than can go on at once.
constexpr std::int64_t kMostConsidered = kMostParallel + 2;

std::string open_runs(std::string_view awaited_by) {
  return fmt::format(
      "SELECT r.id, r.agent_id, r.thread_id, CASE WHEN r.started_at IS NULL THEN 0 ELSE 1 END, "
      "r.isolated, r.others_words, COALESCE(a.isolate, 'none'), COALESCE(a.parallel, 1), {} "
      "FROM runs r CROSS JOIN agents a WHERE a.id = r.agent_id AND r.finished_at IS NULL ",
      awaited_by);
}

const std::string kOpenRuns = open_runs("NULL");

const std::string kStartedAndAwaited =
    open_runs("CASE WHEN r.awaited_until > $2 OR r.id = $3 THEN r.parent_run_id END") +
    "AND a.workspace = $1 AND (r.started_at IS NOT NULL OR r.awaited_until > $2 OR r.id = $3)";

}  // namespace

bool lacks_room(Tx& tx, const Run& run) {
  const auto wanted = tx.db.one<OpenRun>(kOpenRuns + "AND r.id = $1", run.id);
  if (!wanted) return false;
  auto ahead =
      tx.db.all<OpenRun>(kOpenRuns + "AND r.agent_id = $1 AND r.started_at IS NOT NULL LIMIT $2",
                         run.agent_id, kMostConsidered);
  if (!has_room_after(*wanted, ahead)) return true;
  const auto queued = tx.db.all<OpenRun>(
      kOpenRuns +
          "AND r.agent_id = $1 AND r.status = 'queued' AND r.seq < $2 ORDER BY r.seq LIMIT $3",
      run.agent_id, run.seq, kMostConsidered);
  ahead.insert(ahead.end(), queued.begin(), queued.end());
  return !has_room_after(*wanted, ahead);
}

std::vector<OpenRun> open_task_runs(Tx& tx, const PrincipalId& agent) {
  return tx.db.all<OpenRun>(
      kOpenRuns +
          "AND r.agent_id = $1 AND (r.status = 'queued' OR r.started_at IS NOT NULL) "
          "AND EXISTS (SELECT 1 FROM tasks t WHERE t.run_id = r.id) ORDER BY r.seq",
      agent);
}

void mark_awaited(Tx& tx, const RunId& id, TimePoint until) {
  tx.db.run("UPDATE runs SET awaited_until = $2 WHERE id = $1", id, until);
}

std::vector<OpenRun> started_and_awaited_runs(Tx& tx, const RunId& awaited) {
  return tx.db.all<OpenRun>(kStartedAndAwaited, tx.workspace, tx.now, awaited);
}

}  // namespace spoke::hub
