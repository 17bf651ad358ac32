#include "hub/store/rows/triggers.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kShownDeliveries = 50;
constexpr std::int64_t kMostKeptOfAnOutcome = 15;
constexpr std::int64_t kDeliveriesPrunedAtOnce = 100;

const std::string kTriggers = R"sql(
  SELECT t.id, p.name, o.name AS owner, t.owner_id, a.name AS agent, t.agent_id, c.name AS channel,
    t.channel_id, t.text, t.webhook, t.conditions AS "filter", t.cron, t.timezone, t.base, t.paused,
    t.problem, t.next_at, t.skipped, p.created_at, t.workspace, t.secret, t.failures
  FROM triggers t JOIN principals p ON p.id = t.id JOIN principals o ON o.id = t.owner_id
    JOIN principals a ON a.id = t.agent_id
    LEFT JOIN channels c ON c.id = t.channel_id AND c.deleted = 0 )sql";

const std::string kDeliveries =
    "SELECT d.id, d.at, d.event, d.outcome, COALESCE(r.error_message, d.note) AS note, d.run_id, "
    "r.status AS run_status FROM deliveries d LEFT JOIN runs r ON r.id = d.run_id "
    "WHERE d.trigger_id = $1 ";

}  // namespace

void store_trigger(Tx& tx, const StoredTrigger& t) {
  tx.queue(R"sql(
    INSERT INTO triggers (id, workspace, owner_id, agent_id, channel_id, webhook, secret, conditions,
      cron, timezone, base, paused, problem, next_at, skipped, failures, text)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
    ON CONFLICT (id) DO UPDATE SET agent_id = $4, channel_id = $5, secret = $7, conditions = $8,
      cron = $9, timezone = $10, base = $11, paused = $12, problem = $13, next_at = $14,
      skipped = $15, failures = $16, text = $17)sql",
           t.id, tx.workspace, t.owner_id, t.agent_id, t.channel_id, t.webhook, t.secret, t.filter,
           t.cron, t.timezone, t.base, t.paused, t.problem, t.next_at, t.skipped, t.failures,
           t.text);
}

// Its deliveries are left to be pruned.
void erase_trigger(Tx& tx, const PrincipalId& id) {
  tx.erased = true;
  tx.queue("DELETE FROM triggers WHERE id = $1", id);
}

std::optional<StoredTrigger> trigger_by_id(ReadTx& tx, const PrincipalId& id) {
  return tx.one<StoredTrigger>(kTriggers + "WHERE t.workspace = $1 AND t.id = $2", tx.workspace,
                               id);
}

std::optional<StoredTrigger> trigger_in_any_workspace(ReadTx& tx, const PrincipalId& id) {
  return tx.one<StoredTrigger>(kTriggers + "WHERE t.id = $1", id);
}

std::optional<StoredTrigger> due_trigger(ReadTx& tx) {
  return tx.one<StoredTrigger>(
      kTriggers + "WHERE t.workspace = $1 AND t.next_at <= $2 ORDER BY t.next_at LIMIT 1",
      tx.workspace, tx.now);
}

std::vector<PrincipalId> triggers_of(ReadTx& tx, const PrincipalId& owner) {
  return tx.all<PrincipalId>("SELECT id FROM triggers WHERE owner_id = $1", owner);
}

void scan_triggers(ReadTx& tx, const std::string& after_name, const Visit<StoredTrigger>& visit) {
  tx.scan(visit, kTriggers + "WHERE t.workspace = $1 AND p.name > $2 ORDER BY p.name", tx.workspace,
          after_name);
}

void insert_delivery(Tx& tx, const PrincipalId& trigger, const StoredDelivery& d) {
  tx.queue(
      "INSERT INTO deliveries (trigger_id, id, workspace, at, event, outcome, note, run_id, "
      "sender_key, subject) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
      trigger, d.id, tx.workspace, d.at, d.event, d.outcome, d.note, d.run_id, d.sender_key,
      d.subject);
  if (d.run_id) return;
  tx.queue(
      "DELETE FROM deliveries WHERE trigger_id = $1 AND run_id IS NULL AND outcome = $2 AND id NOT "
      "IN "
      "(SELECT id FROM deliveries WHERE trigger_id = $1 AND run_id IS NULL AND outcome = $2 "
      "ORDER BY id DESC LIMIT $3)",
      trigger, d.outcome, kMostKeptOfAnOutcome);
}

bool prune_deliveries(Tx& tx, TimePoint older_than) {
  const auto old = tx.all<TimePoint>(
      "SELECT at FROM deliveries WHERE workspace = $1 AND at < $2 ORDER BY at LIMIT $3",
      tx.workspace, older_than, kDeliveriesPrunedAtOnce);
  if (old.empty()) return false;
  tx.queue("DELETE FROM deliveries WHERE workspace = $1 AND at <= $2", tx.workspace, old.back());
  return std::ssize(old) == kDeliveriesPrunedAtOnce;
}

std::optional<TriggerDelivery> delivery_by_key(ReadTx& tx, const PrincipalId& trigger,
                                               const std::string& sender_key) {
  return tx.one<TriggerDelivery>(kDeliveries + "AND d.sender_key = $2", trigger, sender_key);
}

std::vector<TriggerDelivery> latest_deliveries(ReadTx& tx, const PrincipalId& trigger) {
  return tx.all<TriggerDelivery>(kDeliveries + "ORDER BY d.id DESC LIMIT $2", trigger,
                                 kShownDeliveries);
}

std::optional<ThreadId> thread_about(ReadTx& tx, const PrincipalId& trigger,
                                     const std::string& subject) {
  return tx.one<ThreadId>(
      "SELECT r.thread_id FROM deliveries d JOIN runs r ON r.id = d.run_id "
      "WHERE d.trigger_id = $1 AND d.subject = $2 ORDER BY d.id DESC LIMIT 1",
      trigger, subject);
}

std::int64_t count_unfinished_runs_of(ReadTx& tx, const PrincipalId& trigger) {
  return tx.get<std::int64_t>(
      "SELECT CAST(COALESCE(SUM(q.runs), 0) AS BIGINT) FROM agents a CROSS JOIN queue_lengths q "
      "WHERE a.workspace = $1 AND q.agent_id = a.id AND q.origin_id = $2",
      tx.workspace, trigger);
}

}  // namespace spoke::hub
