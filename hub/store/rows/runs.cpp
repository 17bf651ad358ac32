#include "hub/store/rows/runs.hpp"

#include "hub/store/rows/events.hpp"
#include "hub/store/rows/open_runs.hpp"
#include "shared/base/codec.hpp"

namespace spoke::hub {
namespace {

// Why a run is queued is worked out whenever it is read, so it cannot go stale. Here
// `agent_busy` only means that other runs are ahead: `from_row` sees whether they leave it room.
const std::string kRuns = R"sql(
  SELECT r.id, r.seq, a.name, r.agent_id, r.node_id, q.name, r.requester_id, o.name, r.origin_id,
    r.chain_member_ids, r.chain_id, r.depth, r.parent_run_id, r.channel_id, r.thread_id,
    r.message_id, r.status,
    CASE WHEN r.status = 'waiting' THEN 'approval'
         WHEN r.status <> 'queued' THEN NULL
         WHEN n.connection_id IS NULL THEN 'node_offline'
         WHEN EXISTS (SELECT 1 FROM runs b WHERE b.agent_id = r.agent_id AND b.finished_at IS NULL
                      AND (b.started_at IS NOT NULL OR (b.status = 'queued' AND b.seq < r.seq)))
           THEN 'agent_busy' END,
    r.approved_level, r.error_code, r.error_message, r.input_tokens, r.output_tokens, r.cost_usd,
    r.created_at, r.started_at, r.finished_at, '', 0, r.retry_of, r.others_words,
    r.from_isolated_run, r.isolated, r.change_pending, r.change_problem, NULL, '', '', 0, 0, 0, '',
    r.workspace, r.audience, n.owner_id, r.claim, r.reported, r.answer_bytes, r.change_settled,
    r.change_seq, r.change_json
  FROM runs r CROSS JOIN nodes n CROSS JOIN principals a CROSS JOIN principals q
    CROSS JOIN principals o
  WHERE n.id = r.node_id AND a.id = r.agent_id AND q.id = r.requester_id AND o.id = r.origin_id )sql";

// A change is kept as JSON, because a column's list cannot hold names with spaces.
struct RunRow : StoredRun {
  std::optional<std::string> change_json;
};
BOOST_DESCRIBE_STRUCT(RunRow, (StoredRun), (change_json))

StoredRun from_row(Tx& tx, RunRow row) {
  if (row.change_json) row.change = decode<Change>(parse_json(*row.change_json)).value();
  if (row.reason == "agent_busy" && !lacks_room(tx, row)) row.reason.reset();
  return row;
}

template <class... Args>
std::vector<StoredRun> all_where(Tx& tx, const char* condition, const Args&... args) {
  std::vector<StoredRun> runs;
  for (RunRow& row : tx.db.all<RunRow>(kRuns + condition, args...)) {
    runs.push_back(from_row(tx, std::move(row)));
  }
  return runs;
}

template <class... Args>
void scan_where(Tx& tx, const Visit<StoredRun>& visit, const std::string& condition,
                const Args&... args) {
  tx.db.scan<RunRow>([&](RunRow row) { return visit(from_row(tx, std::move(row))); },
                     kRuns + condition, args...);
}

std::string ordered(const From& from) {
  return from.order == Order::asc ? " AND r.seq > $2 ORDER BY r.seq"
                                  : " AND r.seq < $2 ORDER BY r.seq DESC";
}

}  // namespace

StoredRun insert_run(Tx& tx, const StoredRun& run) {
  tx.db.queue(
      "INSERT INTO runs (id, workspace, seq, agent_id, node_id, requester_id, origin_id, "
      "chain_member_ids, chain_id, depth, parent_run_id, channel_id, audience, thread_id, "
      "message_id, status, created_at, retry_of, others_words, from_isolated_run, "
      "approved_level) "
      "SELECT $1, $2, $3, id, node_id, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, 'queued', $15, "
      "$16, $17, $18, $19 FROM agents WHERE id = $4",
      run.id, tx.workspace, run.seq, run.agent_id, run.requester_id, run.origin_id,
      run.chain_member_ids, run.chain_id, run.depth, run.parent_run_id, run.channel_id,
      run.audience, run.thread_id, run.message_id, tx.now, run.retry_of, run.others_words,
      run.from_isolated_run, run.approved_level);
  return from_row(tx, tx.db.get<RunRow>(kRuns + "AND r.id = $1", run.id));
}

void update_run(Tx& tx, const StoredRun& run) {
  using Text = std::optional<std::string>;
  using Count = std::optional<std::int64_t>;
  tx.db.queue(
      "UPDATE runs SET status = $2, approved_level = $3, claim = $4, reported = $5, "
      "answer_bytes = $6, error_code = $7, error_message = $8, input_tokens = $9, "
      "output_tokens = $10, cost_usd = $11, started_at = $12, finished_at = $13, text = $14 "
      "WHERE id = $1 AND finished_at IS NULL",
      run.id, run.status, run.approved_level, run.claim, run.reported, run.answer_bytes,
      run.error ? Text(run.error->code) : Text(), run.error ? Text(run.error->message) : Text(),
      run.usage ? Count(run.usage->input_tokens) : Count(),
      run.usage ? Count(run.usage->output_tokens) : Count(),
      run.usage ? run.usage->cost_usd : std::nullopt, run.started_at, run.finished_at, run.text);
}

void save_late_usage(Tx& tx, const RunId& id, const Usage& usage) {
  tx.db.run(
      "UPDATE runs SET input_tokens = $2, output_tokens = $3, cost_usd = $4 "
      "WHERE id = $1 AND input_tokens IS NULL",
      id, usage.input_tokens, usage.output_tokens, usage.cost_usd);
}

void mark_isolated(Tx& tx, const RunId& id) {
  tx.db.queue("UPDATE runs SET isolated = 1, change_pending = 1 WHERE id = $1", id);
}

void save_change(Tx& tx, const StoredRun& run) {
  tx.db.queue(
      "UPDATE runs SET change_pending = $2, change_settled = $3, change_seq = $4, "
      "change_problem = $5, change_json = $6 WHERE id = $1",
      run.id, run.change_pending, run.change_settled, run.change_seq, run.change_problem,
      run.change ? std::optional(as_json_text(*run.change).text) : std::nullopt);
}

// A finished run keeps its text, because its events are pruned in time.
std::string load_answer(Tx& tx, const Run& run) {
  if (!is_final(run.status)) return fold_answer(tx, run.id, bound_of({Order::desc}));
  return tx.db.get<std::string>("SELECT text FROM runs WHERE id = $1", run.id);
}

void erase_answer(Tx& tx, const RunId& id) {
  tx.db.run("UPDATE runs SET text = '' WHERE id = $1", id);
  scrub_answer_events(tx, id);
}

void erase_activity(Tx& tx, const Run& run) {
  if (!run.started_at) return;
  tx.db.run("UPDATE approvals SET detail = '' WHERE run_id = $1 AND tool IS NOT NULL", run.id);
  tx.db.run("UPDATE runs SET error_message = $2 WHERE id = $1 AND error_code IS NOT NULL", run.id,
            kDeletedText);
  scrub_activity_events(tx, run.id);
}

std::optional<StoredRun> run_by_id(Tx& tx, const RunId& id) {
  auto row = tx.db.one<RunRow>(kRuns + "AND n.workspace = $1 AND r.id = $2", tx.workspace, id);
  if (!row) return std::nullopt;
  return from_row(tx, std::move(*row));
}

std::optional<RunId> retry_of(Tx& tx, const Run& run) {
  return tx.db.one<RunId>("SELECT id FROM runs WHERE thread_id = $1 AND seq > $2 AND retry_of = $3",
                          run.thread_id, run.seq, run.id);
}

void scan_runs(Tx& tx, const From& from, const Visit<StoredRun>& visit) {
  scan_where(tx, visit, "AND r.workspace = $1" + ordered(from), tx.workspace, bound_of(from));
}

void scan_runs_in_thread(Tx& tx, const ThreadId& thread, const From& from,
                         const Visit<StoredRun>& visit) {
  scan_where(tx, visit, "AND r.thread_id = $1 AND n.workspace = $3" + ordered(from), thread,
             bound_of(from), tx.workspace);
}

std::vector<StoredRun> runs_in_thread(Tx& tx, const ThreadId& thread) {
  return all_where(tx, "AND r.thread_id = $1 AND n.workspace = $2 ORDER BY r.seq", thread,
                   tx.workspace);
}

std::vector<StoredRun> runs_in_chain(Tx& tx, const MessageId& chain) {
  return all_where(tx, "AND r.chain_id = $1 ORDER BY r.seq", chain);
}

std::vector<StoredRun> unfinished_runs(Tx& tx) {
  return all_where(tx, "AND r.finished_at IS NULL AND n.workspace = $1", tx.workspace);
}

std::vector<StoredRun> unfinished_runs_before(Tx& tx, const Run& run) {
  return all_where(tx,
                   "AND r.thread_id = $1 AND r.seq < $2 AND r.finished_at IS NULL "
                   "AND n.workspace = $3 ORDER BY r.seq DESC",
                   run.thread_id, run.seq, tx.workspace);
}

std::vector<StoredRun> unfinished_runs_of(Tx& tx, const PrincipalId& agent) {
  return all_where(tx, "AND r.agent_id = $1 AND r.finished_at IS NULL ORDER BY r.seq", agent);
}

std::vector<PrincipalId> agents_asked_in(Tx& tx, const ThreadId& thread) {
  return tx.db.all<PrincipalId>(
      "SELECT DISTINCT agent_id FROM runs r WHERE thread_id = $1 "
      "AND NOT EXISTS (SELECT 1 FROM tool_calls c WHERE c.run_id = r.id)",
      thread);
}

std::int64_t count_unfinished_runs(Tx& tx, const PrincipalId& agent, const PrincipalId& origin) {
  return tx.db.get<std::int64_t>(
      "SELECT COUNT(*) FROM runs WHERE agent_id = $1 AND finished_at IS NULL AND origin_id = $2",
      agent, origin);
}

std::int64_t count_unprompted_runs(Tx& tx, const PrincipalId& agent, TimePoint since) {
  return tx.db.get<std::int64_t>(
      "SELECT COUNT(*) FROM runs WHERE requester_id = $1 AND created_at > $2 "
      "AND parent_run_id IS NULL AND retry_of IS NULL AND error_code IS DISTINCT FROM 'loop_limit'",
      agent, since);
}

std::vector<StoredRun> runs_unstarted_since(Tx& tx, TimePoint time) {
  return all_where(tx, "AND r.finished_at IS NULL AND r.started_at IS NULL AND r.created_at < $1",
                   time);
}

std::vector<StoredRun> runs_without_node_since(Tx& tx, TimePoint time) {
  return all_where(tx,
                   "AND r.finished_at IS NULL AND r.started_at IS NOT NULL "
                   "AND n.connection_id IS NULL AND n.last_seen_at < $1",
                   time);
}

std::vector<StoredRun> runs_owing_a_change(Tx& tx, TimePoint away_since) {
  return all_where(tx,
                   "AND r.change_pending = 1 AND r.finished_at IS NOT NULL "
                   "AND ((n.connection_id IS NULL AND n.last_seen_at < $1) "
                   "OR (SELECT state FROM agents WHERE id = r.agent_id) <> 'active')",
                   away_since);
}

}  // namespace spoke::hub
