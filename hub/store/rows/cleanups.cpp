#include "hub/store/rows/cleanups.hpp"

namespace spoke::hub {

void save_cleanup(Tx& tx, const Cleanup& cleanup) {
  tx.left_cleanup = true;
  tx.queue(
      "INSERT INTO cleanups (workspace, kind, subject, reached_seq, last_seq) "
      "VALUES ($1, $2, $3, $4, $5) "
      "ON CONFLICT (workspace, kind, subject) DO UPDATE SET reached_seq = $4, last_seq = $5",
      tx.workspace, cleanup.kind, cleanup.subject, cleanup.reached_seq, cleanup.last_seq);
}

bool is_due_to_end(ReadTx& tx, const Run& run) {
  return tx
      .one<int>(
          "SELECT 1 FROM cleanups WHERE workspace = $1 AND last_seq >= $2 AND ((kind = "
          "'agent_runs' "
          "AND subject = $3) OR (kind = 'member_runs' AND $4 LIKE '%' || subject || '%'))",
          tx.workspace, run.seq, run.agent_id, run.chain_member_ids)
      .has_value();
}

std::optional<Cleanup> take_cleanup(Tx& tx, bool with_deleted_channels) {
  const std::string query =
      "SELECT kind, subject, reached_seq, last_seq FROM cleanups WHERE workspace = $1 ";
  constexpr CleanupKind kHidden = CleanupKind::channel_messages;
  auto next = tx.one<Cleanup>(query + "AND kind <> $2 LIMIT 1", tx.workspace, kHidden);
  if (!next && with_deleted_channels) next = tx.one<Cleanup>(query + "LIMIT 1", tx.workspace);
  if (next) {
    tx.queue("DELETE FROM cleanups WHERE workspace = $1 AND kind = $2 AND subject = $3",
             tx.workspace, next->kind, next->subject);
  }
  return next;
}

}  // namespace spoke::hub
