#include "hub/store/rows/tasks.hpp"

#include <nlohmann/json.hpp>

namespace spoke::hub {
namespace {

const std::string kTasks = R"sql(
  SELECT t.id, t.seq, t.title, t.status, t.priority, t.attempts, t.max_attempts, t.lease_seconds,
    c.name AS creator, t.creator_id, a.name AS assignee, t.assignee_id,
    CASE WHEN t.as_run = 1 THEN a.name END AS agent, w.name AS worker, t.worker_id, t.run_id,
    t.thread_id, t.branch AS links_branch, t.pull_request AS links_pull_request,
    t.ticket AS links_ticket, t.error_code, t.error_message, t.created_at, t.ready_at,
    t.lease_expires_at, t.body, t.lease, t.requester_id, t.parent_run_id, t.member_ids,
    t.from_isolated_run, t.erased, t.signature, t.retry_signature, t.labels, t.depends_on,
    t.waiting_for,
    (SELECT o.id FROM task_waits d CROSS JOIN tasks o WHERE d.task_id = t.id AND o.id = d.awaited_id
       AND o.status IN ('failed', 'cancelled', 'timed_out') ORDER BY o.id LIMIT 1) AS held_by
  FROM tasks t CROSS JOIN principals c LEFT JOIN principals a ON a.id = t.assignee_id
    LEFT JOIN principals w ON w.id = t.worker_id
  WHERE c.id = t.creator_id AND c.workspace = $1 )sql";

const std::string kReadyTasks =
    kTasks + "AND t.workspace = $1 AND t.ready_at <= $2 AND t.waiting_for = '' ";
constexpr const char* kMostUrgentFirst = " ORDER BY t.assignee_id, t.priority, t.seq LIMIT $4";

const std::string kSteps =
    "SELECT seq, at, event, actor AS \"by\", run_id, note FROM task_steps WHERE task_id = $1 ";

void index_waits_and_labels(Tx& tx, const LedgerTask& task) {
  tx.queue("DELETE FROM task_waits WHERE task_id = $1", task.id);
  tx.queue("DELETE FROM claimable_labels WHERE task_id = $1", task.id);
  for (const TaskId& awaited : task.waiting_for) {
    tx.queue("INSERT INTO task_waits (awaited_id, task_id) VALUES ($1, $2)", awaited, task.id);
  }
  if (task.agent || !task.ready_at || !task.waiting_for.empty()) return;
  for (const std::string& label : task.labels) {
    tx.queue(
        "INSERT INTO claimable_labels (task_id, label, workspace, assignee_id, priority, seq) "
        "VALUES ($1, $2, $3, $4, $5, $6)",
        task.id, label, tx.workspace, task.assignee_id.value_or(PrincipalId{}), task.priority,
        task.seq);
  }
}

std::optional<LedgerTask> next_with_label(ReadTx& tx, const PrincipalId& assignee,
                                          const std::string& label) {
  const auto id = tx.one<TaskId>(
      "SELECT l.task_id FROM claimable_labels l CROSS JOIN tasks t WHERE l.workspace = $1 AND "
      "l.label = $2 AND l.assignee_id = $3 AND t.id = l.task_id AND t.ready_at <= $4 "
      "ORDER BY l.priority, l.seq LIMIT 1",
      tx.workspace, label, assignee, tx.now);
  return id ? task_by_id(tx, *id) : std::nullopt;
}

}  // namespace

LedgerTask insert_task(Tx& tx, const LedgerTask& task) {
  tx.queue(
      "INSERT INTO tasks (id, workspace, seq, creator_id, as_run, max_attempts, lease_seconds, "
      "created_at, title, body, status, priority, attempts, requester_id, member_ids, signature) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, 'queued', 0, 0, $4, '', $11)",
      task.id, tx.workspace, task.seq, task.creator_id, task.agent.has_value(), task.max_attempts,
      task.lease_seconds, tx.now, task.title, task.body, task.signature);
  return update_task(tx, task);
}

LedgerTask update_task(Tx& tx, const LedgerTask& task) {
  using Text = std::optional<std::string>;
  tx.queue(
      "UPDATE workspaces SET queued_tasks = queued_tasks + $3 - "
      "(SELECT COUNT(ready_at) FROM tasks WHERE id = $2) WHERE id = $1",
      tx.workspace, task.id, task.ready_at.has_value());
  tx.queue(
      "UPDATE tasks SET status = $2, priority = $3, attempts = $4, assignee_id = $5, "
      "worker_id = $6, run_id = $7, thread_id = $8, branch = $9, pull_request = $10, ticket = $11, "
      "error_code = $12, error_message = $13, ready_at = $14, lease_expires_at = $15, lease = $16, "
      "requester_id = $17, parent_run_id = $18, member_ids = $19, from_isolated_run = $20, "
      "retry_signature = $21, labels = $22, depends_on = $23, waiting_for = $24 WHERE id = $1",
      task.id, task.status, task.priority, task.attempts, task.assignee_id, task.worker_id,
      task.run_id, task.thread_id, task.links.branch, task.links.pull_request, task.links.ticket,
      task.error ? Text(task.error->code) : Text(), task.error ? Text(task.error->message) : Text(),
      task.ready_at, task.lease_expires_at, task.lease, task.requester_id, task.parent_run_id,
      task.member_ids, task.from_isolated_run, task.retry_signature, task.labels, task.depends_on,
      task.waiting_for);
  index_waits_and_labels(tx, task);
  return tx.get<LedgerTask>(kTasks + "AND t.id = $2", tx.workspace, task.id);
}

std::optional<LedgerTask> task_by_id(ReadTx& tx, const TaskId& id) {
  return tx.one<LedgerTask>(kTasks + "AND t.id = $2", tx.workspace, id);
}

void save_task_text(Tx& tx, const LedgerTask& task) {
  tx.queue("UPDATE tasks SET title = $2, body = $3, erased = $4, signature = $5 WHERE id = $1",
           task.id, task.title, task.body, task.erased, task.signature);
}

void erase_failure_notes(Tx& tx, const TaskId& id) {
  tx.queue(
      "UPDATE task_steps SET note = NULL WHERE task_id = $1 AND (actor IS NULL OR "
      "(run_id IS NOT NULL AND event IN ('failed', 'requeued')))",
      id);
}

void scan_tasks(ReadTx& tx, const TaskFilter& filter, const From& from,
                const Visit<LedgerTask>& visit) {
  std::string sql =
      kTasks + (filter.assignee ? "AND t.assignee_id = $3 " : "AND t.workspace = $1 ");
  if (filter.status) sql += "AND t.status = $4 ";
  sql += from.order == Order::asc ? "AND t.seq > $2 ORDER BY t.seq"
                                  : "AND t.seq < $2 ORDER BY t.seq DESC";
  tx.scan(visit, sql, tx.workspace, bound_of(from), filter.assignee, filter.status);
}

std::int64_t count_queued_tasks(ReadTx& tx) {
  return tx.get<std::int64_t>("SELECT queued_tasks FROM workspaces WHERE id = $1", tx.workspace);
}

std::optional<TaskId> task_posted_in(ReadTx& tx, const ThreadId& thread) {
  return tx
      .one<std::optional<TaskId>>(
          "SELECT task_id FROM runs WHERE thread_id = $1 ORDER BY seq LIMIT 1", thread)
      .value_or(std::nullopt);
}

std::vector<TaskId> tasks_waiting_for(ReadTx& tx, const TaskId& id) {
  return tx.all<TaskId>("SELECT task_id FROM task_waits WHERE awaited_id = $1 ORDER BY task_id",
                        id);
}

std::vector<TaskId> dependencies_of(ReadTx& tx, const TaskId& id) {
  return tx.one<std::vector<TaskId>>("SELECT depends_on FROM tasks WHERE id = $1", id)
      .value_or(std::vector<TaskId>());
}

std::optional<LedgerTask> next_task_for(ReadTx& tx, const PrincipalId& worker,
                                        const std::vector<std::string>& labels) {
  std::optional<LedgerTask> best;
  const auto consider = [&best](std::optional<LedgerTask> task) {
    if (task &&
        (!best || std::tie(task->priority, task->seq) < std::tie(best->priority, best->seq))) {
      best = std::move(task);
    }
  };
  for (const std::string& label : labels) {
    for (const PrincipalId& assignee : {PrincipalId{}, worker})
      consider(next_with_label(tx, assignee, label));
  }
  if (!labels.empty()) return best;
  for (const char* assignee : {"IS NULL", "= $3"}) {
    consider(tx.one<LedgerTask>(fmt::format("{}AND t.as_run = 0 AND t.assignee_id {}{}",
                                            kReadyTasks, assignee, kMostUrgentFirst),
                                tx.workspace, tx.now, worker, 1));
  }
  return best;
}

std::vector<PrincipalId> agents_with_ready_tasks(ReadTx& tx) {
  return tx.all<PrincipalId>(
      "SELECT a.id FROM agents a WHERE a.workspace = $1 AND EXISTS (SELECT 1 FROM tasks "
      "WHERE workspace = $1 AND as_run = 1 AND assignee_id = a.id AND ready_at <= $2 AND "
      "waiting_for = '')",
      tx.workspace, tx.now);
}

std::vector<LedgerTask> next_tasks_to_dispatch(ReadTx& tx, const PrincipalId& agent,
                                               std::int64_t most) {
  return tx.all<LedgerTask>(
      kReadyTasks + "AND t.as_run = 1 AND t.assignee_id = $3" + kMostUrgentFirst, tx.workspace,
      tx.now, agent, most);
}

std::optional<LedgerTask> task_past_its_lease(ReadTx& tx) {
  return tx.one<LedgerTask>(kTasks + "AND t.workspace = $1 AND t.lease_expires_at <= $2 LIMIT 1",
                            tx.workspace, tx.now);
}

void insert_step(Tx& tx, const TaskId& task, const TaskStep& step) {
  tx.queue(
      "INSERT INTO task_steps (task_id, seq, at, event, actor, run_id, note) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7)",
      task, step.seq, step.at, step.event, step.by, step.run_id, step.note);
}

void scan_steps(ReadTx& tx, const TaskId& task, Seq after, const Visit<TaskStep>& visit) {
  tx.scan(visit, kSteps + "AND seq > $2 ORDER BY seq", task, after);
}

std::optional<TaskStep> step_at(ReadTx& tx, const TaskId& task, Seq seq) {
  return tx.one<TaskStep>(kSteps + "AND seq = $2", task, seq);
}

std::optional<TaskStep> last_step(ReadTx& tx, const TaskId& task, std::string_view event) {
  return tx.one<TaskStep>(kSteps + "AND event = $2 ORDER BY seq DESC LIMIT 1", task, event);
}

std::optional<std::string> last_failure_note(ReadTx& tx, const TaskId& task, Seq through) {
  const auto step = tx.one<TaskStep>(kSteps +
                                         "AND seq <= $2 AND event IN ('requeued', 'failed', "
                                         "'timed_out') ORDER BY seq DESC LIMIT 1",
                                     task, through);
  return step ? step->note : std::nullopt;
}

}  // namespace spoke::hub
