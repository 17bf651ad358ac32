#include "node/trust/receipts.hpp"

namespace spoke::node {

void Receipts::add(const std::string& nonce, const LocalAgent& agent, const Run& run) {
  db_.run(
      "INSERT OR IGNORE INTO receipts (node_id, nonce, run_id, agent_id, agent, thread_id, "
      "created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)",
      node_, nonce, run.id, agent.id, agent.name, run.thread_id, current_time());
}

std::int64_t Receipts::uses(const std::string& nonce, const LocalAgent& agent,
                            const RunId& except) const {
  return db_.get<std::int64_t>(
      "SELECT COUNT(*) FROM receipts WHERE node_id = $1 AND nonce = $2 "
      "AND (agent_id = $3 OR agent = $4) AND (run_id <> $5 OR $5 = '')",
      node_, nonce, agent.id, agent.name, except);
}

std::optional<ThreadId> Receipts::thread_of(const std::string& nonce) const {
  return db_.one<ThreadId>(
      "SELECT thread_id FROM receipts WHERE node_id = $1 AND nonce = $2 ORDER BY rowid LIMIT 1",
      node_, nonce);
}

void Receipts::add_approval(const Run& run, const std::string& terms,
                            const ThreadApproval& approval) {
  db_.run(
      "INSERT OR REPLACE INTO thread_approvals (node_id, agent_id, thread_id, terms, asker, level, "
      "warning) VALUES ($1, $2, $3, $4, $5, $6, $7)",
      node_, run.agent_id, run.thread_id, terms, approval.asker, approval.level, approval.warning);
}

std::vector<ThreadApproval> Receipts::approvals_in_thread(const Run& run,
                                                          const std::string& terms) const {
  return db_.all<ThreadApproval>(
      "SELECT asker, level, warning FROM thread_approvals "
      "WHERE node_id = $1 AND agent_id = $2 AND thread_id = $3 AND terms = $4",
      node_, run.agent_id, run.thread_id, terms);
}

void prune_receipts(sql::Database& db) {
  constexpr Duration kKeptFor = std::chrono::days(60);
  db.run("DELETE FROM receipts WHERE created_at < $1", current_time() - kKeptFor);
}

}  // namespace spoke::node
