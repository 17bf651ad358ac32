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

std::optional<Cleanup> take_cleanup(Tx& tx, bool with_hidden) {
  const std::string query =
      "SELECT kind, subject, reached_seq, last_seq FROM cleanups WHERE workspace = $1 ";
  constexpr CleanupKind kHidden = CleanupKind::channel_messages;
  auto next = tx.one<Cleanup>(query + "AND kind <> $2 LIMIT 1", tx.workspace, kHidden);
  if (!next && with_hidden) next = tx.one<Cleanup>(query + "LIMIT 1", tx.workspace);
  if (next) {
    tx.queue("DELETE FROM cleanups WHERE workspace = $1 AND kind = $2 AND subject = $3",
             tx.workspace, next->kind, next->subject);
  }
  return next;
}

}  // namespace spoke::hub
