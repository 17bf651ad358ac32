#include "hub/store/rows/messages.hpp"

#include <limits>

#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/posted.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kPreviewBytes = 200;

const std::string kMessages =
    "SELECT m.id, m.seq, m.channel_id, m.thread_id, m.author_id, p.name, p.kind, m.text, "
    "m.mentions, m.created_at, m.run_id, m.truncated, m.artifact_ids, m.edited_at, m.pinned, "
    "m.emojis, m.forwarded_from, c.audience, m.idempotency_key, m.updated_seq, "
    "m.mentioned_ids "
    "FROM messages m CROSS JOIN principals p CROSS JOIN channels c "
    "WHERE p.id = m.author_id AND c.id = m.channel_id ";

struct Participation {
  std::string name;
  std::int64_t messages = 0;
  TimePoint last_at;
};
BOOST_DESCRIBE_STRUCT(Participation, (), (name, messages, last_at))

// The row only names its artifacts and emojis, so a message without any costs no second query.
StoredMessage with_details(Tx& tx, StoredMessage message) {
  for (Artifact& each : message.artifacts) each = artifact_by_id(tx, each.id).value_or(each);
  for (Reaction& each : message.reactions) {
    each.names = tx.db.all<std::string>(
        "SELECT p.name FROM reactions r CROSS JOIN principals p WHERE p.id = r.principal_id "
        "AND r.message_id = $1 AND r.emoji = $2 ORDER BY p.name",
        message.id, each.emoji);
  }
  return message;
}

template <class Key>
std::optional<StoredMessage> one_where(Tx& tx, const char* condition, const Key& key) {
  auto message = tx.db.one<StoredMessage>(kMessages + condition, tx.workspace, key);
  if (!message) return std::nullopt;
  return with_details(tx, std::move(*message));
}

template <class Key>
void scan_where(Tx& tx, const char* condition, const Key& key, const From& from,
                const Visit<StoredMessage>& visit) {
  const char* const rest = from.order == Order::asc ? " AND m.seq > $2 ORDER BY m.seq"
                                                    : " AND m.seq < $2 ORDER BY m.seq DESC";
  tx.db.scan<StoredMessage>(
      [&](StoredMessage message) { return visit(with_details(tx, std::move(message))); },
      kMessages + condition + rest, key, bound_of(from));
}

}  // namespace

Seq bound_of(const From& from) {
  return from.seq.value_or(from.order == Order::asc ? 0 : std::numeric_limits<Seq>::max());
}

void insert_message(Tx& tx, const StoredMessage& message, bool starts_thread) {
  std::vector<ArtifactId> artifact_ids;
  artifact_ids.reserve(message.artifacts.size());
  for (const Artifact& artifact : message.artifacts) artifact_ids.push_back(artifact.id);
  tx.db.queue(
      "INSERT INTO messages (workspace, seq, id, channel_id, thread_id, starts_thread, author_id, "
      "created_at, run_id, truncated, idempotency_key, mentions, artifact_ids, forwarded_from, "
      "posted_as, text, mentioned_ids) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)",
      tx.workspace, message.seq, message.id, message.channel_id, message.thread_id, starts_thread,
      message.author.id, message.created_at, message.run_id, message.truncated,
      message.idempotency_key, message.mentions, artifact_ids, message.forwarded_from,
      message.author.name, message.text, message.mentioned_ids);
}

StoredMessage update_message(Tx& tx, const StoredMessage& message) {
  keep_as_posted(tx, message);
  std::vector<std::string> emojis;
  for (const Reaction& each : message.reactions) {
    if (tx.db.one<int>("SELECT 1 FROM reactions WHERE message_id = $1 AND emoji = $2 LIMIT 1",
                       message.id, each.emoji)) {
      emojis.push_back(each.emoji);
    }
  }
  tx.db.run(
      "UPDATE messages SET text = $2, mentions = $3, edited_at = $4, pinned = $5, emojis = $6, "
      "updated_seq = $7, mentioned_ids = $8 WHERE id = $1",
      message.id, message.text, message.mentions, message.edited_at, message.pinned, emojis,
      message.updated_seq, message.mentioned_ids);
  return with_details(tx, tx.db.get<StoredMessage>(kMessages + "AND m.id = $1", message.id));
}

bool set_reaction(Tx& tx, const MessageId& message, const std::string& emoji,
                  const PrincipalId& who, bool present) {
  return tx.db.run(present ? "INSERT INTO reactions (message_id, emoji, principal_id) "
                             "VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
                           : "DELETE FROM reactions "
                             "WHERE message_id = $1 AND emoji = $2 AND principal_id = $3",
                   message, emoji, who) > 0;
}

void erase_message(Tx& tx, const Message& message) {
  tx.erased = true;
  for (const Artifact& artifact : message.artifacts) erase_artifact(tx, artifact.id);
  tx.db.run("DELETE FROM reactions WHERE message_id = $1", message.id);
  tx.db.run("DELETE FROM messages WHERE id = $1", message.id);
  if (const auto first = first_in_thread(tx, message.thread_id);
      first && first->seq > message.seq) {
    keep_as_posted(tx, *first);
    tx.db.run("UPDATE messages SET starts_thread = 1 WHERE id = $1", first->id);
  }
}

std::optional<StoredMessage> message_by_id(Tx& tx, const MessageId& id) {
  return one_where(tx, "AND c.workspace = $1 AND m.id = $2", id);
}

std::optional<StoredMessage> message_by_seq(Tx& tx, Seq seq) {
  return one_where(tx, "AND m.workspace = $1 AND m.seq = $2", seq);
}

std::vector<MessageId> edited_messages(Tx& tx) {
  return tx.db.all<MessageId>(
      "SELECT id FROM messages WHERE workspace = $1 AND edited_at IS NOT NULL "
      "ORDER BY edited_at DESC",
      tx.workspace);
}

std::optional<StoredMessage> first_in_thread(Tx& tx, const ThreadId& thread) {
  return one_where(tx, "AND c.workspace = $1 AND m.thread_id = $2 ORDER BY m.seq LIMIT 1", thread);
}

void scan_workspace(Tx& tx, const From& from, const Visit<StoredMessage>& visit) {
  scan_where(tx, "AND m.workspace = $1", tx.workspace, from, visit);
}

void scan_channel(Tx& tx, const ChannelId& channel, const From& from,
                  const Visit<StoredMessage>& visit) {
  scan_where(tx, "AND m.channel_id = $1", channel, from, visit);
}

void scan_thread(Tx& tx, const ThreadId& thread, const From& from,
                 const Visit<StoredMessage>& visit) {
  scan_where(tx, "AND m.thread_id = $1", thread, from, visit);
}

void scan_thread_starts(Tx& tx, const ChannelId& channel, const From& from,
                        const Visit<StoredMessage>& visit) {
  scan_where(tx, "AND m.channel_id = $1 AND m.starts_thread = 1", channel, from, visit);
}

void scan_pinned(Tx& tx, const ChannelId& channel, const From& from,
                 const Visit<StoredMessage>& visit) {
  scan_where(tx, "AND m.channel_id = $1 AND m.pinned = 1", channel, from, visit);
}

std::vector<Envelope> latest_envelopes(Tx& tx, const ChannelId& channel, Seq after,
                                       std::int64_t most) {
  return tx.db.all<Envelope>(
      "SELECT author_id, mentions, mentioned_ids FROM messages "
      "WHERE channel_id = $1 AND seq > $2 ORDER BY seq DESC LIMIT $3",
      channel, after, most);
}

Thread summarise_thread(Tx& tx, const Message& first) {
  Thread thread{.id = first.thread_id,
                .channel_id = first.channel_id,
                .seq = first.seq,
                .preview = std::string(cut_text(first.text, kPreviewBytes))};
  const auto authors = tx.db.all<Participation>(
      "SELECT p.name, COUNT(*), MAX(m.created_at) FROM messages m "
      "JOIN principals p ON p.id = m.author_id WHERE m.thread_id = $1 "
      "GROUP BY p.name ORDER BY MIN(m.seq)",
      first.thread_id);
  for (const Participation& author : authors) {
    thread.participants.push_back(author.name);
    thread.message_count += author.messages;
    thread.last_activity_at = std::max(thread.last_activity_at, author.last_at);
  }
  return thread;
}

}  // namespace spoke::hub
