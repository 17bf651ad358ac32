#include "hub/store/rows/webhooks.hpp"

namespace spoke::hub {
namespace {

const std::string kWebhooks =
    "SELECT h.id, h.url, o.name AS owner, h.owner_id, h.created_at, h.delivered_at, h.problem, "
    "h.workspace, h.secret, h.sent_seq, h.due_at, h.failures "
    "FROM webhooks h JOIN principals o ON o.id = h.owner_id ";

}  // namespace

void store_webhook(Tx& tx, const StoredWebhook& webhook) {
  tx.queue(
      "INSERT INTO webhooks (id, workspace, owner_id, url, secret, created_at, sent_seq, due_at, "
      "failures, delivered_at, problem) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) "
      "ON CONFLICT (id) DO UPDATE SET sent_seq = $7, due_at = $8, failures = $9, "
      "delivered_at = $10, problem = $11",
      webhook.id, tx.workspace, webhook.owner_id, webhook.url, webhook.secret, webhook.created_at,
      webhook.sent_seq, webhook.due_at, webhook.failures, webhook.delivered_at, webhook.problem);
}

void erase_webhook(Tx& tx, const std::string& id) {
  tx.erased = true;
  tx.queue("DELETE FROM webhooks WHERE id = $1", id);
}

std::optional<StoredWebhook> webhook_by_id(ReadTx& tx, const std::string& id) {
  return tx.one<StoredWebhook>(kWebhooks + "WHERE h.workspace = $1 AND h.id = $2", tx.workspace,
                               id);
}

std::vector<StoredWebhook> all_webhooks(ReadTx& tx) {
  return tx.all<StoredWebhook>(kWebhooks + "WHERE h.workspace = $1 ORDER BY h.id", tx.workspace);
}

std::vector<StoredWebhook> webhooks_with_work(ReadTx& tx) {
  return tx.all<StoredWebhook>(kWebhooks +
                                   "JOIN workspaces w ON w.id = h.workspace "
                                   "WHERE h.due_at <= $1 AND h.sent_seq < w.last_seq",
                               tx.now);
}

}  // namespace spoke::hub
