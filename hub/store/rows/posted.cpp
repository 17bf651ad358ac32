#include "hub/store/rows/posted.hpp"

#include <fmt/core.h>

#include "hub/store/rows/events.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::hub {
namespace {

const std::string kCreated = fmt::format(
    "SELECT {} FROM messages m CROSS JOIN principals p "
    "WHERE p.id = m.author_id AND m.workspace = $1 AND m.seq = $2",
    kCreatedColumns);

}  // namespace

std::string created_frame(const Created& created) {
  const Message& message = created.message;
  return frame_of({.name = "message.created",
                   .payload = as_json_text(created),
                   .thread_id = message.thread_id,
                   .seq = message.seq},
                  message.created_at);
}

JsonText result_of_send(Tx& tx, Seq seq) {
  return as_json_text(Sent{tx.db.get<Created>(kCreated, tx.workspace, seq).message});
}

void keep_as_posted(Tx& tx, const StoredMessage& message) {
  auto created = tx.db.get<Created>(kCreated, tx.workspace, message.seq);
  tx.db.queue("UPDATE events SET frame = $3 WHERE workspace = $1 AND seq = $2 AND frame = ''",
              tx.workspace, message.seq, created_frame(created));
  created.message.text.clear();  // See idempotency.hpp.
  created.message.artifacts.clear();
  tx.db.queue(
      "UPDATE idempotency SET result = $4, message_seq = NULL "
      "WHERE principal_id = $1 AND request_key = $2 AND message_seq = $3",
      message.author.id, message.idempotency_key, message.seq,
      as_json_text(Sent{created.message}).text);
}

}  // namespace spoke::hub
