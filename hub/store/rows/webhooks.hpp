#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/triggers.hpp"

// Outgoing webhooks.
namespace spoke::hub {

struct StoredWebhook : Webhook {
  WorkspaceId workspace = 0;
  std::string secret;
  Seq sent_seq = 0;
  TimePoint due_at;
  std::int64_t failures = 0;  // In a row.
};
BOOST_DESCRIBE_STRUCT(StoredWebhook, (Webhook), (workspace, secret, sent_seq, due_at, failures))

// Inserts or replaces it.
void store_webhook(Tx& tx, const StoredWebhook& webhook);
void erase_webhook(Tx& tx, const std::string& id);

std::optional<StoredWebhook> webhook_by_id(ReadTx& tx, const std::string& id);
std::vector<StoredWebhook> all_webhooks(ReadTx& tx);

// In the whole hub: those that are due, and behind their workspace's log.
std::vector<StoredWebhook> webhooks_with_work(ReadTx& tx);

}  // namespace spoke::hub
