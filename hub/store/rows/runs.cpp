#include "hub/store/rows/runs.hpp"

#include "hub/domain/permissions.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/contents.hpp"
#include "hub/store/rows/open_runs.hpp"
#include "hub/store/rows/texts.hpp"
#include "shared/base/codec.hpp"
#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

// Why a run is queued is worked out whenever it is read, so it cannot go stale.
const std::string kRuns = R"sql(
  SELECT r.id, r.seq, a.name AS agent, r.agent_id, r.node_id, q.name AS requester, r.requester_id,
    o.name AS origin, r.origin_id, r.chain_member_ids, r.chain_id, r.depth, r.parent_run_id,
    r.channel_id, r.thread_id, r.message_id, r.status,
    CASE WHEN r.status = 'waiting' THEN COALESCE((SELECT 'approval' FROM approvals
           WHERE run_id = r.id AND status = 'pending' LIMIT 1), 'question')
         WHEN r.status = 'queued' AND n.connection_id IS NULL THEN 'node_offline' END AS reason,
    r.approved_level, r.error_code, r.error_message, r.input_tokens AS usage_input_tokens,
    r.output_tokens AS usage_output_tokens, r.cost_usd AS usage_cost_usd, r.created_at,
    r.started_at, r.finished_at, r.retry_of, r.others_words, r.from_isolated_run, r.isolated,
    r.change_pending, r.change_problem, r.audience, n.owner_id, r.task_id, r.claim, r.reported,
    r.answer_bytes, r.answer_content, r.answer_seq, r.change_settled, r.change_json,
    r.pending_corrections, r.approved_live, r.live, r.unverified, r.retry_signature,
    r.trigger_id, r.trigger_owner_id, r.trigger_has_webhook, r.base, r.fresh,
    r.last_message_start, r.last_message_size, r.stop_pending,
    (SELECT COUNT(*) FROM approvals WHERE run_id = r.id AND tool IS NOT NULL
       AND status IN ('denied', 'expired')) AS denied_calls
  FROM runs r CROSS JOIN nodes n CROSS JOIN principals a CROSS JOIN principals q
    CROSS JOIN principals o
  WHERE n.id = r.node_id AND n.workspace = $1 AND a.id = r.agent_id AND q.id = r.requester_id
    AND o.id = r.origin_id )sql";

const std::string kStartedRuns = kRuns +
                                 "AND r.finished_at IS NULL AND r.started_at IS NOT NULL "
                                 "AND r.agent_id IN (SELECT id FROM agents WHERE workspace = $1) ";

// A change is kept as JSON, because a column's list cannot hold names with spaces.
struct RunRow : StoredRun {
  std::optional<std::string> change_json;
};
BOOST_DESCRIBE_STRUCT(RunRow, (StoredRun), (change_json))

StoredRun from_row(ReadTx& tx, RunRow row) {
  if (row.change_json) row.change = decode<Change>(parse_json(*row.change_json)).value();
  if (row.status == RunStatus::queued && !row.reason && lacks_room(tx, row))
    row.reason = "agent_busy";
  name_refused_members(tx, row);
  return row;
}

template <class... Args>
std::optional<StoredRun> one_run(ReadTx& tx, const std::string& query, const Args&... args) {
  auto row = tx.one<RunRow>(query + " LIMIT 1", tx.workspace, args...);
  if (!row) return std::nullopt;
  return from_row(tx, std::move(*row));
}

// Each condition has an index that gives its runs in order. The workspace's is the last resort.
std::string conditions_of(const RunFilter& filter) {
  std::string sql;
  if (filter.message) sql += "AND r.message_id = $3 ";
  if (filter.chain) sql += "AND r.chain_id = $4 ";
  if (filter.task) sql += "AND r.task_id = $5 ";
  if (filter.thread) sql += "AND r.thread_id = $6 ";
  if (filter.agent) sql += "AND r.agent_id = $7 ";
  if (filter.channel) sql += "AND r.channel_id = $8 ";
  if (filter.unseen_by) sql += "AND r.requester_id = $12 AND r.unseen = 1 ";
  if (sql.empty()) sql += "AND r.workspace = $1 ";
  if (filter.status) sql += "AND r.status = $9 ";
  if (filter.chain_member) sql += "AND r.chain_member_ids LIKE '%' || $10 || '%' ";
  if (filter.seen_by) sql += "AND (r.audience = '' OR r.audience LIKE '%' || $11 || '%') ";
  if (filter.unfinished) sql += "AND r.finished_at IS NULL ";
  if (filter.unstarted) sql += "AND r.started_at IS NULL ";
  return sql;
}

void change_queue_length(Tx& tx, const Run& run, std::int64_t by) {
  tx.queue(
      "INSERT INTO queue_lengths (agent_id, origin_id, runs) VALUES ($1, $2, $3) "
      "ON CONFLICT (agent_id, origin_id) DO UPDATE SET runs = queue_lengths.runs + $3",
      run.agent_id, run.origin_id, by);
}

// A message holds the start of a long answer, and the whole as its file.
std::string read_answer(ReadTx& tx, const StoredRun& run, std::int64_t enough) {
  if (run.answer_content) return read_content(tx, *run.answer_content, enough);
  auto message = run.answer_seq ? message_by_seq(tx, *run.answer_seq) : std::nullopt;
  if (!message) return "";
  if (!message->truncated) return std::move(message->text);
  return read_content(tx, content_of(tx, message->artifacts.at(0).id), enough);
}

}  // namespace

StoredRun insert_run(Tx& tx, const StoredRun& run) {
  tx.queue(
      "INSERT INTO runs (id, workspace, seq, agent_id, node_id, requester_id, origin_id, "
      "chain_member_ids, chain_id, depth, parent_run_id, channel_id, audience, thread_id, "
      "message_id, status, created_at, retry_of, others_words, from_isolated_run, "
      "approved_level, pending_corrections, base, fresh) "
      "SELECT $1, $2, $3, id, node_id, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, 'queued', $15, "
      "$16, $17, $18, $19, $20, $21, $22 FROM agents WHERE id = $4",
      run.id, tx.workspace, run.seq, run.agent_id, run.requester_id, run.origin_id,
      run.chain_member_ids, run.chain_id, run.depth, run.parent_run_id, run.channel_id,
      run.audience, run.thread_id, run.message_id, tx.now, run.retry_of, run.others_words,
      run.from_isolated_run, run.approved_level, run.pending_corrections, run.base, run.fresh);
  if (run.trigger) {
    tx.queue(
        "UPDATE runs SET trigger_id = $2, trigger_owner_id = $3, trigger_has_webhook = $4 "
        "WHERE id = $1",
        run.id, run.trigger->id, run.trigger->owner_id, run.trigger->has_webhook);
  }
  change_queue_length(tx, run, 1);
  return from_row(tx, tx.get<RunRow>(kRuns + "AND r.id = $2", tx.workspace, run.id));
}

void update_run(Tx& tx, const StoredRun& run) {
  using Text = std::optional<std::string>;
  using Count = std::optional<std::int64_t>;
  tx.queue(
      "UPDATE runs SET status = $2, approved_level = $3, claim = $4, error_code = $5, "
      "error_message = $6, input_tokens = $7, output_tokens = $8, cost_usd = $9, "
      "started_at = $10, finished_at = $11, pending_corrections = $12, approved_live = $13, "
      "live = $14, unverified = $15, last_message_start = $16, last_message_size = $17 WHERE id = "
      "$1",
      run.id, run.status, run.approved_level, run.claim, run.error ? Text(run.error->code) : Text(),
      run.error ? Text(run.error->message) : Text(),
      run.usage ? Count(run.usage->input_tokens) : Count(),
      run.usage ? Count(run.usage->output_tokens) : Count(),
      run.usage ? run.usage->cost_usd : std::nullopt, run.started_at, run.finished_at,
      run.pending_corrections, run.approved_live, run.live, run.unverified,
      run.last_message ? Count(run.last_message->start) : Count(),
      run.last_message ? Count(run.last_message->size) : Count());
  if (run.finished_at) change_queue_length(tx, run, -1);
}

void save_late_usage(Tx& tx, const RunId& id, const Usage& usage) {
  tx.queue(
      "UPDATE runs SET input_tokens = $2, output_tokens = $3, cost_usd = $4 "
      "WHERE id = $1 AND input_tokens IS NULL",
      id, usage.input_tokens, usage.output_tokens, usage.cost_usd);
}

void set_unseen(Tx& tx, const RunId& run, const PrincipalId& requester, bool unseen) {
  tx.queue("UPDATE runs SET unseen = $3 WHERE id = $1 AND requester_id = $2", run, requester,
           unseen);
}

void name_refused_members(ReadTx& tx, Run& run) {
  if (!run.error || run.error->code != "denied") return;
  const auto terms = terms_of(tx, run.agent_id);
  run.refused_member_ids = run.chain_member_ids;
  std::erase_if(run.refused_member_ids, [&](const PrincipalId& member) {
    return terms && level_under(*terms, {member}) >= Level::read;
  });
}

void set_stop_pending(Tx& tx, const RunId& run, bool pending) {
  tx.queue("UPDATE runs SET stop_pending = $2 WHERE id = $1", run, pending);
}

std::vector<RunId> runs_being_stopped(ReadTx& tx, const NodeId& node) {
  return tx.all<RunId>("SELECT id FROM runs WHERE node_id = $1 AND stop_pending = 1", node);
}

void set_task_of_run(Tx& tx, const RunId& run, const TaskId& task) {
  tx.queue("UPDATE runs SET task_id = $2 WHERE id = $1", run, task);
}

void set_retry_signature(Tx& tx, const RunId& run, const Signature& signature) {
  tx.queue("UPDATE runs SET retry_signature = $2 WHERE id = $1", run, signature);
}

void mark_isolated(Tx& tx, const RunId& id) {
  tx.queue("UPDATE runs SET isolated = 1, change_pending = 1 WHERE id = $1", id);
}

void save_change(Tx& tx, const StoredRun& run) {
  tx.queue(
      "UPDATE runs SET change_pending = $2, change_settled = $3, change_problem = $4, "
      "change_json = $5 WHERE id = $1",
      run.id, run.change_pending, run.change_settled, run.change_problem,
      run.change ? std::optional(as_json_text(*run.change).text) : std::nullopt);
}

void save_answer_place(Tx& tx, const StoredRun& run) {
  tx.queue(
      "UPDATE runs SET reported = $2, answer_bytes = $3, answer_content = $4, answer_seq = $5 "
      "WHERE id = $1",
      run.id, run.reported, run.answer_bytes, run.answer_content, run.answer_seq);
}

void erase_run_details(Tx& tx, const RunId& id) {
  tx.queue(
      "UPDATE questions SET text = '', options = '[]', answers = '[]', signature = NULL WHERE "
      "run_id = $1",
      id);
  tx.queue(
      "UPDATE approvals SET detail = '', signature = NULL WHERE run_id = $1 AND tool IS NOT NULL",
      id);
  tx.queue("UPDATE runs SET error_message = $2 WHERE id = $1 AND error_code IS NOT NULL", id,
           kDeletedText);
}

StoredRun with_answer(ReadTx& tx, StoredRun run) {
  run.text = read_answer(tx, run, std::numeric_limits<std::int64_t>::max());
  if (run.status != RunStatus::completed) return run;
  // The answer's message may have been edited or deleted since.
  const auto size = std::ssize(run.text);
  const TextSpan span = run.last_message.value_or(TextSpan{0, size});
  const auto start = static_cast<std::size_t>(std::min<std::int64_t>(span.start, size));
  const auto last = std::string_view(run.text).substr(start, static_cast<std::size_t>(span.size));
  if (std::ssize(last) <= tx.limits.input.text_bytes) run.final_text = to_text(last);
  return run;
}

StoredRun with_short_answer(ReadTx& tx, StoredRun run) {
  const std::int64_t most = tx.limits.input.text_bytes;
  run.text = read_answer(tx, run, most);
  run.truncated = std::ssize(run.text) > most;
  run.text.resize(cut_text(run.text, static_cast<std::size_t>(most)).size());
  return run;
}

std::optional<StoredRun> run_by_id(ReadTx& tx, const RunId& id) {
  return one_run(tx, kRuns + "AND r.id = $2", id);
}

void scan_runs(ReadTx& tx, const RunFilter& filter, const From& from,
               const Visit<StoredRun>& visit) {
  const char* const rest = from.order == Order::asc ? "AND r.seq > $2 ORDER BY r.seq"
                                                    : "AND r.seq < $2 ORDER BY r.seq DESC";
  tx.scan<RunRow>([&](RunRow row) { return visit(from_row(tx, std::move(row))); },
                  kRuns + conditions_of(filter) + rest, tx.workspace, bound_of(from),
                  filter.message, filter.chain, filter.task, filter.thread, filter.agent,
                  filter.channel, filter.status, filter.chain_member, filter.seen_by,
                  filter.unseen_by);
}

std::vector<StoredRun> find_runs(ReadTx& tx, const RunFilter& filter) {
  std::vector<StoredRun> runs;
  scan_runs(tx, filter, {}, [&](StoredRun run) {
    runs.push_back(std::move(run));
    return true;
  });
  return runs;
}

std::optional<StoredRun> next_run(ReadTx& tx, const RunFilter& filter, Seq after) {
  std::optional<StoredRun> next;
  scan_runs(tx, filter, {.seq = after}, [&](StoredRun run) {
    next = std::move(run);
    return false;
  });
  return next;
}

bool for_each_run(Tx& tx, const RunFilter& filter, Seq& reached,
                  const std::function<void(const StoredRun&)>& act) {
  while (const auto run = next_run(tx, filter, reached)) {
    if (!tx.slice_has_room()) return false;
    reached = run->seq;
    act(*run);
  }
  return true;
}

std::vector<StoredRun> started_runs(ReadTx& tx) {
  std::vector<StoredRun> runs;
  for (RunRow& row : tx.all<RunRow>(kStartedRuns, tx.workspace))
    runs.push_back(from_row(tx, std::move(row)));
  return runs;
}

std::optional<StoredRun> run_without_node_since(ReadTx& tx, TimePoint time) {
  return one_run(tx, kStartedRuns + "AND n.connection_id IS NULL AND n.last_seen_at < $2", time);
}

std::optional<StoredRun> run_owing_a_change(ReadTx& tx, TimePoint away_since) {
  return one_run(tx,
                 kRuns +
                     "AND r.workspace = $1 AND r.change_pending = 1 AND r.finished_at IS NOT NULL "
                     "AND ((n.connection_id IS NULL AND n.last_seen_at < $2) "
                     "OR (SELECT state FROM agents WHERE id = r.agent_id) <> 'active')",
                 away_since);
}

std::int64_t count_unfinished_runs(ReadTx& tx, const PrincipalId& agent,
                                   const PrincipalId& origin) {
  return tx
      .one<std::int64_t>("SELECT runs FROM queue_lengths WHERE agent_id = $1 AND origin_id = $2",
                         agent, origin)
      .value_or(0);
}

std::int64_t count_unprompted_runs(ReadTx& tx, const PrincipalId& agent, TimePoint since) {
  return tx.get<std::int64_t>(
      "SELECT COUNT(*) FROM runs WHERE requester_id = $1 AND created_at > $2 "
      "AND parent_run_id IS NULL AND retry_of IS NULL AND error_code IS DISTINCT FROM 'loop_limit'",
      agent, since);
}

ChainSize size_of_chain(ReadTx& tx, const MessageId& chain) {
  return tx.get<ChainSize>(
      "SELECT COUNT(*) AS runs, COUNT(*) FILTER (WHERE error_code = 'loop_limit' "
      "AND started_at IS NULL) AS stopped FROM runs WHERE chain_id = $1",
      chain);
}

}  // namespace spoke::hub
