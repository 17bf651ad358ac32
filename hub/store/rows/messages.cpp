#include "hub/store/rows/messages.hpp"

#include <limits>
#include "hub/domain/handles.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/base/handle.hpp"
#include "shared/base/lists.hpp"

namespace spoke::hub {
namespace {

constexpr std::string_view kMessagePrefix = "msg_";
constexpr std::string_view kThreadPrefix = "thread_";
constexpr Seq kNoEnd = std::numeric_limits<Seq>::max();

// $1 is the workspace and $2 its first position. $3 and $4 bound the positions that are wanted.
// A `+ 0` keeps the database from using that column's index. Until it has statistics, PostgreSQL
// takes a channel or a range of positions to be small, and would walk all of it.
const std::string kJoined = R"sql(
  SELECT m.id, m.position - $2 AS seq, c.id AS channel_id, m.thread_id, p.id AS author_id,
    p.name AS author_name, p.kind AS author_kind, m.text, m.mentions, m.created_at, m.run_id,
    m.truncated, m.artifact_ids AS artifacts, m.edited_at, m.pinned, m.emojis AS reactions,
    m.forwarded_from, c.audience, m.mentioned_ids, m.posted_as, m.was_first, m.request_key,
    m.request_digest, m.signature, m.thread_position - $2 AS thread_seq
  FROM messages m CROSS JOIN channels c CROSS JOIN principals p
  WHERE c.workspace = $1 AND c.number = m.channel + 0
    AND p.workspace = $1 AND p.number = m.author )sql";
const std::string kAnyMessages = kJoined + "AND m.position > $3 AND m.position < $4 ";
const std::string kMessages = kAnyMessages + "AND c.deleted = 0 ";

constexpr const char* kInChannel = "AND m.channel = (SELECT number FROM channels WHERE id = $5) ";
constexpr const char* kInThread = "AND m.thread_id = $5 ";
constexpr const char* kAloneInThread = "AND m.id = $5 AND m.thread_id IS NULL ";

// The row only names its artifacts and emojis, so a message without any costs no second query.
StoredMessage with_details(ReadTx& tx, StoredMessage message) {
  if (message.thread_id.value.empty()) message.thread_id = thread_begun_by(message.id);
  for (Artifact& each : message.artifacts) each = artifact_by_id(tx, each.id).value_or(each);
  for (Reaction& each : message.reactions) {
    each.names = tx.all<std::string>(
        "SELECT p.name FROM reactions r CROSS JOIN principals p WHERE p.id = r.principal_id "
        "AND r.message_id = $1 AND r.emoji = $2 ORDER BY p.name",
        message.id, each.emoji);
  }
  return message;
}

template <class... Args>
std::optional<StoredMessage> one_message(ReadTx& tx, const std::string& query,
                                         const Args&... args) {
  auto message = tx.one<StoredMessage>(query + " LIMIT 1", tx.workspace, position_of(tx, 0),
                                       position_of(tx, 0), last_position(tx), args...);
  if (!message) return std::nullopt;
  return with_details(tx, std::move(*message));
}

// `end` is where the scan stops, short of that seq.
void scan_where(ReadTx& tx, const std::string& condition, const std::string& key, const From& from,
                const Visit<StoredMessage>& visit, Seq end = kNoEnd) {
  const bool rising = from.order == Order::asc;
  tx.scan<StoredMessage>(
      [&](StoredMessage message) { return visit(with_details(tx, std::move(message))); },
      kMessages + condition + (rising ? "ORDER BY m.position" : "ORDER BY m.position DESC"),
      tx.workspace, position_of(tx, 0), position_of(tx, rising ? bound_of(from) : 0),
      position_of(tx, rising ? end : bound_of(from)), key);
}

// A row that an edit has made stale does no harm, as an inbox checks the message.
void set_mentions(Tx& tx, const StoredMessage& message, bool present) {
  auto mentioned = message.mentioned_ids;
  if (contains(message.mentions, kEveryone)) mentioned.emplace_back();
  for (const PrincipalId& id : mentioned) {
    tx.queue(
        present
            ? "INSERT INTO mentions (principal_id, position) VALUES ($1, $2) ON CONFLICT DO NOTHING"
            : "DELETE FROM mentions WHERE principal_id = $1 AND position = $2",
        id, position_of(tx, message.seq));
  }
}

}  // namespace

Seq bound_of(const From& from) {
  return from.seq.value_or(from.order == Order::asc ? 0 : kNoEnd);
}

Created as_posted(StoredMessage message) {
  message.author.name = message.posted_as;
  message.pinned = false;
  message.reactions.clear();
  const bool was_first = message.was_first;
  return {std::move(message), was_first};
}

ThreadId thread_begun_by(const MessageId& message) {
  return {std::string(kThreadPrefix).append(message.value, kMessagePrefix.size())};
}

MessageId message_that_began(const ThreadId& thread) {
  if (!thread.value.starts_with(kThreadPrefix)) return {};
  return {std::string(kMessagePrefix).append(thread.value, kThreadPrefix.size())};
}

void insert_message(Tx& tx, const StoredMessage& message) {
  std::vector<ArtifactId> artifact_ids;
  artifact_ids.reserve(message.artifacts.size());
  for (const Artifact& artifact : message.artifacts) artifact_ids.push_back(artifact.id);
  const bool is_alone = message.thread_id == thread_begun_by(message.id);
  const RequestKey request = message.request.value_or(RequestKey{});
  tx.queue(
      "INSERT INTO messages (position, id, channel, author, thread_id, starts_thread, "
      "was_first, posted_as, created_at, run_id, truncated, request_key, request_digest, "
      "mentions, mentioned_ids, artifact_ids, forwarded_from, text, signature) VALUES ($1, $2, "
      "(SELECT number FROM channels WHERE id = $3), (SELECT number FROM principals WHERE id = $4), "
      "$5, $6, $6, $7, $8, $9, $10, NULLIF($11, ''), NULLIF($12, ''), $13, $14, $15, $16, $17, "
      "$18)",
      position_of(tx, message.seq), message.id, message.channel_id, message.author.id,
      is_alone ? std::nullopt : std::optional(message.thread_id), message.was_first,
      message.author.name, message.created_at, message.run_id, message.truncated, request.key,
      request.digest, message.mentions, message.mentioned_ids, artifact_ids, message.forwarded_from,
      message.text, message.signature);
  set_mentions(tx, message, true);
  tx.count_bytes(std::ssize(message.text));
}

void update_message(Tx& tx, const StoredMessage& message) {
  std::vector<std::string> emojis;
  for (const Reaction& each : message.reactions) {
    if (tx.one<int>("SELECT 1 FROM reactions WHERE message_id = $1 AND emoji = $2 LIMIT 1",
                    message.id, each.emoji)) {
      emojis.push_back(each.emoji);
    }
  }
  tx.queue(
      "UPDATE messages SET text = $2, mentions = $3, mentioned_ids = $4, edited_at = $5, "
      "pinned = $6, emojis = $7, signature = $8 WHERE id = $1",
      message.id, message.text, message.mentions, message.mentioned_ids, message.edited_at,
      message.pinned, emojis, message.signature);
  set_mentions(tx, message, true);
  tx.count_bytes(std::ssize(message.text));
}

void erase_message(Tx& tx, const StoredMessage& message) {
  set_mentions(tx, message, false);
  tx.erased = true;
  for (const Artifact& artifact : message.artifacts) erase_artifact(tx, artifact.id);
  if (!message.reactions.empty())
    tx.queue("DELETE FROM reactions WHERE message_id = $1", message.id);
  tx.queue("DELETE FROM messages WHERE position = $1", position_of(tx, message.seq));
  tx.count_bytes(2 * std::ssize(message.text));  // Its words leave the search index too.
}

void mark_first_in_thread(Tx& tx, const Message& message, Seq thread_seq) {
  tx.queue("UPDATE messages SET starts_thread = 1, thread_position = $2 WHERE id = $1", message.id,
           position_of(tx, thread_seq));
}

bool set_reaction(Tx& tx, const MessageId& message, const std::string& emoji,
                  const PrincipalId& who, bool present) {
  return tx.run(present ? "INSERT INTO reactions (message_id, emoji, principal_id) "
                          "VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
                        : "DELETE FROM reactions "
                          "WHERE message_id = $1 AND emoji = $2 AND principal_id = $3",
                message, emoji, who) > 0;
}

std::optional<StoredMessage> message_by_id(ReadTx& tx, const MessageId& id) {
  return one_message(tx, kMessages + "AND m.id = $5", id);
}

std::optional<StoredMessage> message_by_seq(ReadTx& tx, Seq seq) {
  return one_message(tx, kMessages + "AND m.position = $5", position_of(tx, seq));
}

std::optional<StoredMessage> first_in_thread(ReadTx& tx, const ThreadId& thread) {
  auto first = one_message(tx, kMessages + kInThread + "ORDER BY m.position", thread);
  return first ? first : one_message(tx, kMessages + kAloneInThread, message_that_began(thread));
}

std::optional<StoredMessage> message_by_key(ReadTx& tx, const PrincipalId& author,
                                            const std::string& key) {
  return one_message(tx,
                     kJoined +
                         "AND m.position + 0 > $3 AND m.position + 0 < $4 AND m.request_key = $5 "
                         "AND p.id = $6 ORDER BY m.position + 0 DESC",
                     key, author);
}

std::optional<StoredMessage> oldest_in_channel(ReadTx& tx, const ChannelId& channel) {
  return one_message(tx, kAnyMessages + kInChannel + "ORDER BY m.position", channel);
}

void scan_between(ReadTx& tx, Seq after, Seq before, const Visit<StoredMessage>& visit) {
  scan_where(tx, "", "", {Order::asc, after}, visit, before);
}

void scan_workspace(ReadTx& tx, const From& from, const Visit<StoredMessage>& visit) {
  scan_where(tx, "", "", from, visit);
}

// A thread with no reply is not scanned: to avoid a sort, PostgreSQL would walk every message.
void scan_thread(ReadTx& tx, const ThreadId& thread, const From& from,
                 const Visit<StoredMessage>& visit) {
  auto alone = one_message(tx, kMessages + kAloneInThread, message_that_began(thread));
  if (!alone) return scan_where(tx, kInThread, thread.value, from, visit);
  if (from.order == Order::asc ? alone->seq > bound_of(from) : alone->seq < bound_of(from)) {
    visit(std::move(*alone));
  }
}

void scan_thread_starts(ReadTx& tx, const ChannelId& channel, const From& from,
                        const Visit<StoredMessage>& visit) {
  const bool rising = from.order == Order::asc;
  tx.scan<MessageId>(
      [&](const MessageId& id) {
        auto message = message_by_id(tx, id);
        return !message || visit(std::move(*message));
      },
      fmt::format(
          "SELECT id FROM messages WHERE channel = (SELECT number FROM channels WHERE id = $1) "
          "AND starts_thread = 1 AND {0} > $2 AND {0} < $3 ORDER BY {0} {1}",
          "COALESCE(thread_position, position)", rising ? "ASC" : "DESC"),
      channel, position_of(tx, rising ? bound_of(from) : 0),
      position_of(tx, rising ? kNoEnd : bound_of(from)));
}

void scan_channel(ReadTx& tx, const ChannelId& channel, InChannel which, const From& from,
                  const Visit<StoredMessage>& visit) {
  std::string condition = kInChannel;
  if (which == InChannel::pinned) condition += "AND m.pinned = 1 ";
  scan_where(tx, condition, channel.value, from, visit);
}

}  // namespace spoke::hub
