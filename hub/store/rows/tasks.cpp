#include "hub/store/rows/tasks.hpp"

#include <nlohmann/json.hpp>

#include "hub/store/rows/events.hpp"

namespace spoke::hub {
namespace {

const std::string kTasks = R"sql(
  SELECT t.id, t.seq, t.title, t.status, t.priority, t.attempts, t.max_attempts, t.lease_seconds,
    c.name, t.creator_id, a.name, t.assignee_id, CASE WHEN t.as_run = 1 THEN a.name END,
    w.name, t.worker_id, t.run_id, t.thread_id, t.branch, t.pull_request, t.ticket,
    t.error_code, t.error_message, t.created_at, t.ready_at, t.lease_expires_at, t.body,
    t.lease, t.requester_id, t.parent_run_id, t.member_ids, t.from_isolated_run
  FROM tasks t CROSS JOIN principals c LEFT JOIN principals a ON a.id = t.assignee_id
    LEFT JOIN principals w ON w.id = t.worker_id
  WHERE c.id = t.creator_id AND t.workspace = $1 )sql";

// Each step has the seq of its event.
void rewrite_events(Tx& tx, const TaskId& id, const std::function<void(Json&)>& edit) {
  for (const Seq seq : tx.db.all<Seq>("SELECT seq FROM task_steps WHERE task_id = $1", id)) {
    rewrite_payload(tx, seq, edit);
  }
}

}  // namespace

LedgerTask insert_task(Tx& tx, const LedgerTask& task) {
  tx.db.run(
      "INSERT INTO tasks (id, workspace, seq, creator_id, as_run, max_attempts, lease_seconds, "
      "created_at, title, body, status, priority, attempts, requester_id, member_ids) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, 'queued', 0, 0, $4, '')",
      task.id, tx.workspace, task.seq, task.creator_id, task.agent.has_value(), task.max_attempts,
      task.lease_seconds, tx.now, task.title, task.body);
  return update_task(tx, task);
}

LedgerTask update_task(Tx& tx, const LedgerTask& task) {
  using Text = std::optional<std::string>;
  tx.db.run(
      "UPDATE tasks SET status = $2, priority = $3, attempts = $4, assignee_id = $5, "
      "worker_id = $6, run_id = $7, thread_id = $8, branch = $9, pull_request = $10, ticket = $11, "
      "error_code = $12, error_message = $13, ready_at = $14, lease_expires_at = $15, lease = $16, "
      "requester_id = $17, parent_run_id = $18, member_ids = $19, from_isolated_run = $20 "
      "WHERE id = $1",
      task.id, task.status, task.priority, task.attempts, task.assignee_id, task.worker_id,
      task.run_id, task.thread_id, task.links.branch, task.links.pull_request, task.links.ticket,
      task.error ? Text(task.error->code) : Text(), task.error ? Text(task.error->message) : Text(),
      task.ready_at, task.lease_expires_at, task.lease, task.requester_id, task.parent_run_id,
      task.member_ids, task.from_isolated_run);
  return tx.db.get<LedgerTask>(kTasks + "AND t.id = $2", tx.workspace, task.id);
}

std::optional<LedgerTask> task_by_id(Tx& tx, const TaskId& id) {
  return tx.db.one<LedgerTask>(kTasks + "AND t.id = $2", tx.workspace, id);
}

std::optional<LedgerTask> task_by_run(Tx& tx, const RunId& run) {
  return tx.db.one<LedgerTask>(kTasks + "AND t.run_id = $2", tx.workspace, run);
}

std::optional<LedgerTask> task_that_had(Tx& tx, const RunId& run) {
  const auto id =
      tx.db.one<TaskId>("SELECT task_id FROM task_steps WHERE run_id = $1 LIMIT 1", run);
  return id ? task_by_id(tx, *id) : std::nullopt;
}

void rewrite_task(Tx& tx, const TaskId& id, const std::string& title,
                  const std::optional<std::string>& body) {
  tx.db.run("UPDATE tasks SET title = $2, body = $3 WHERE id = $1", id, title, body);
  rewrite_events(tx, id, [&](Json& payload) { payload["task"]["title"] = title; });
}

void erase_task_text(Tx& tx, const TaskId& id) {
  rewrite_task(tx, id, kDeletedText, std::nullopt);
  tx.db.run("UPDATE tasks SET error_message = $2 WHERE id = $1 AND error_code IS NOT NULL", id,
            kDeletedText);
  tx.db.run("UPDATE task_steps SET note = NULL WHERE task_id = $1 AND actor IS NULL", id);
  rewrite_events(tx, id, [](Json& payload) {
    if (payload["task"].contains("error")) payload["task"]["error"]["message"] = kDeletedText;
    if (!payload["step"].contains("by")) payload["step"].erase("note");
  });
}

void scan_tasks(Tx& tx, const From& from, const Visit<LedgerTask>& visit) {
  tx.db.scan(visit,
             kTasks + (from.order == Order::asc ? "AND t.seq > $2 ORDER BY t.seq"
                                                : "AND t.seq < $2 ORDER BY t.seq DESC"),
             tx.workspace, bound_of(from));
}

std::int64_t count_queued_tasks(Tx& tx) {
  return tx.db.get<std::int64_t>(
      "SELECT COUNT(*) FROM tasks WHERE workspace = $1 AND ready_at IS NOT NULL", tx.workspace);
}

std::optional<LedgerTask> next_task_for(Tx& tx, const PrincipalId& worker) {
  return tx.db.one<LedgerTask>(
      kTasks +
          "AND t.as_run = 0 AND t.ready_at <= $2 AND COALESCE(t.assignee_id, $3) = $3 "
          "ORDER BY t.priority, t.seq LIMIT 1",
      tx.workspace, tx.now, worker);
}

std::vector<PrincipalId> agents_with_ready_tasks(Tx& tx) {
  return tx.db.all<PrincipalId>(
      "SELECT assignee_id FROM tasks WHERE workspace = $1 AND as_run = 1 AND ready_at <= $2 "
      "GROUP BY assignee_id ORDER BY MIN(priority), MIN(seq)",
      tx.workspace, tx.now);
}

std::vector<LedgerTask> next_tasks_to_dispatch(Tx& tx, const PrincipalId& agent,
                                               std::int64_t most) {
  return tx.db.all<LedgerTask>(kTasks +
                                   "AND t.as_run = 1 AND t.ready_at <= $2 AND t.assignee_id = $3 "
                                   "ORDER BY t.priority, t.seq LIMIT $4",
                               tx.workspace, tx.now, agent, most);
}

std::vector<LedgerTask> tasks_past_their_lease(Tx& tx) {
  return tx.db.all<LedgerTask>(kTasks + "AND t.lease_expires_at <= $2 LIMIT 1000", tx.workspace,
                               tx.now);
}

void insert_step(Tx& tx, const TaskId& task, const TaskStep& step) {
  tx.db.run(
      "INSERT INTO task_steps (task_id, seq, at, event, actor, run_id, note) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7)",
      task, step.seq, step.at, step.event, step.by, step.run_id, step.note);
}

void scan_steps(Tx& tx, const TaskId& task, Seq after, const Visit<TaskStep>& visit) {
  tx.db.scan(visit,
             "SELECT seq, at, event, actor, run_id, note FROM task_steps "
             "WHERE task_id = $1 AND seq > $2 ORDER BY seq",
             task, after);
}

}  // namespace spoke::hub
