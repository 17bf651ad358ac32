#include "hub/store/rows/notifications.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kMostNoticesOfAKind = 10;

}  // namespace

std::vector<NotificationTarget> targets_of(ReadTx& tx, const PrincipalId& member) {
  return tx.all<NotificationTarget>(
      "SELECT node_id, url, notified_at FROM notification_targets WHERE member_id = $1 "
      "ORDER BY node_id",
      member);
}

void insert_target(Tx& tx, const PrincipalId& member, const NodeId& node, const std::string& url) {
  tx.queue(
      "INSERT INTO notification_targets (member_id, node_id, url, notified_at) "
      "VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING",
      member, node, url);
}

void erase_target(Tx& tx, const PrincipalId& member, const NodeId& node) {
  tx.queue("DELETE FROM notification_targets WHERE member_id = $1 AND node_id = $2", member, node);
}

std::vector<PrincipalId> subscribers(ReadTx& tx) {
  return tx.all<PrincipalId>(
      "SELECT DISTINCT p.id FROM principals p CROSS JOIN notification_targets t "
      "WHERE p.workspace = $1 AND t.member_id = p.id",
      tx.workspace);
}

void insert_notice(Tx& tx, const PrincipalId& member, const Notice& notice, TimePoint due_at) {
  // A notice takes over the time of those before it, so that a flood cannot keep putting it off.
  tx.queue(
      "INSERT INTO notices (member_id, subject, workspace, kind, created_at, due_at) "
      "VALUES ($1, $2, $3, $4, $6, "
      "COALESCE((SELECT MIN(due_at) FROM notices WHERE member_id = $1 AND kind = $4), $5)) "
      "ON CONFLICT DO NOTHING",
      member, notice.subject, tx.workspace, notice.kind, due_at, tx.now);
  tx.queue(
      "DELETE FROM notices WHERE member_id = $1 AND kind = $2 AND subject NOT IN (SELECT subject "
      "FROM notices WHERE member_id = $1 AND kind = $2 ORDER BY subject DESC LIMIT $3)",
      member, notice.kind, kMostNoticesOfAKind);
}

std::vector<Notice> notices_of(ReadTx& tx, const PrincipalId& member) {
  return tx.all<Notice>(
      "SELECT kind, subject, created_at FROM notices WHERE member_id = $1 ORDER BY subject",
      member);
}

void erase_notices(Tx& tx, const PrincipalId& member, TimePoint made_by) {
  tx.queue("DELETE FROM notices WHERE member_id = $1 AND created_at <= $2", member, made_by);
}

void put_off_notices(Tx& tx, const PrincipalId& member, TimePoint until) {
  tx.queue("UPDATE notices SET due_at = $2 WHERE member_id = $1 AND due_at < $2", member, until);
}

void mark_notified(Tx& tx, const PrincipalId& member) {
  tx.queue("UPDATE notification_targets SET notified_at = $2 WHERE member_id = $1", member, tx.now);
}

std::optional<PrincipalId> member_with_due_notice(ReadTx& tx) {
  return tx.one<PrincipalId>(
      "SELECT member_id FROM notices WHERE workspace = $1 AND due_at <= $2 LIMIT 1", tx.workspace,
      tx.now);
}

std::optional<NextNotice> next_notice(ReadTx& tx) {
  return tx.one<NextNotice>("SELECT workspace, due_at FROM notices ORDER BY due_at LIMIT 1");
}

}  // namespace spoke::hub
