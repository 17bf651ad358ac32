#include "hub/store/rows/idempotency.hpp"

#include <bit>
#include "hub/store/absences.hpp"
#include "hub/store/rows/texts.hpp"
#include "shared/base/codec.hpp"

namespace spoke::hub {
namespace {

// "send_" and an id, as a node's outbox and the web app's make them. Such a key is never forgotten,
// because a machine that is off can repeat a send after any time.
bool is_of_an_outbox(std::string_view key) {
  constexpr std::size_t kLeastLength = 31;
  return key.starts_with("send_") && key.size() >= kLeastLength;
}

std::optional<StoredResult> stored_result_of(ReadTx& tx, const StoredMessage& message) {
  if (!message.request) return std::nullopt;
  if (!is_of_an_outbox(message.request->key) &&
      message.created_at < ServedTime(tx).ago(tx.limits.key_retention)) {
    return std::nullopt;
  }
  return StoredResult{message.request->digest, as_json_text(Sent{as_posted(message).message}).text};
}

}  // namespace

void find_unused_keys(Batch& batch, const std::vector<std::string>& keys) {
  if (keys.empty()) return;
  // The list is padded to a power of two, so that only a few statements have to be prepared.
  sql::Values values;
  std::vector<std::string> parameters;
  for (std::size_t i = 0; i < std::bit_ceil(keys.size()); ++i) {
    values.push_back(sql::to_value(keys[i % keys.size()]));
    parameters.push_back(fmt::format("${}", i + 1));
  }
  batch.unused_keys.insert(keys.begin(), keys.end());
  batch.db.driver().query(
      fmt::format("SELECT request_key FROM messages WHERE request_key IN ({0}) UNION ALL "
                  "SELECT request_key FROM idempotency WHERE request_key IN ({0})",
                  fmt::to_string(fmt::join(parameters, ", "))),
      values, [&](const sql::Row& row) {
        batch.unused_keys.erase(row.text(0));
        return true;
      });
}

std::optional<StoredResult> recall(Tx& tx, const PrincipalId& sender, const std::string& key) {
  if (tx.batch().unused_keys.erase(key) > 0) return std::nullopt;
  auto earlier = tx.one<StoredResult>(
      "SELECT request_digest, result FROM idempotency WHERE principal_id = $1 AND request_key = $2",
      sender, key);
  if (const auto message = earlier ? std::nullopt : message_by_key(tx, sender, key)) {
    earlier = stored_result_of(tx, *message);
    if (earlier) earlier->result = without_texts(earlier->result);  // Its channel may be deleted.
  }
  if (earlier) earlier->result = with_texts(tx, earlier->result);
  return earlier;
}

void remember(Tx& tx, const PrincipalId& sender, const RequestKey& request,
              const std::string& result, TimePoint at) {
  tx.queue(
      "INSERT INTO idempotency (principal_id, request_key, created_at, request_digest, result) "
      "VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
      sender, request.key, is_of_an_outbox(request.key) ? TimePoint::max() : at, request.digest,
      without_texts(result));
}

void remember_send(Tx& tx, const StoredMessage& message) {
  const auto send = stored_result_of(tx, message);
  if (send && message.request)
    remember(tx, message.author.id, *message.request, send->result, message.created_at);
}

bool forget_keys(Tx& tx, TimePoint older_than) {
  constexpr std::int64_t kAtOnce = 500;
  return tx.run(
             "DELETE FROM idempotency WHERE (principal_id, request_key) IN "
             "(SELECT principal_id, request_key FROM idempotency WHERE created_at < $1 LIMIT $2)",
             older_than, kAtOnce) == kAtOnce;
}

}  // namespace spoke::hub
