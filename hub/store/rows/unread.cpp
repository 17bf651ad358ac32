#include "hub/store/rows/unread.hpp"

#include <set>
#include "hub/domain/handles.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
std::vector<Seq> inbox_candidates(ReadTx& tx, const PrincipalId& reader,
                                  const std::vector<ChannelId>& channels, bool with_mentions,
                                  Seq after, std::int64_t most) {
  std::set<Seq> seqs;
  const auto add = [&](const char* source, const std::string& key) {
    for (const auto position : tx.all<std::int64_t>(
             fmt::format("SELECT position FROM {} AND position > $1 AND position < $2 "
                         "ORDER BY position LIMIT $3",
                         source),
             position_of(tx, after), last_position(tx), most, key, reader)) {
      seqs.insert(position - position_of(tx, 0));
    }
  };
  for (const ChannelId& channel : channels) {
    add("messages WHERE channel = (SELECT number FROM channels WHERE id = $4) "
        "AND author <> (SELECT number FROM principals WHERE id = $5)",
        channel.value);
  }
  if (with_mentions) {
    for (const std::string& id : {reader.value, std::string()})
      add("mentions WHERE principal_id = $4", id);
  }
  return {seqs.begin(), std::next(seqs.begin(), std::min<std::int64_t>(most, std::ssize(seqs)))};
}

std::vector<UnreadMessage> unread_messages(ReadTx& tx, const PrincipalId& reader,
                                           const ReadMark& mark) {
  constexpr std::int64_t kMostLookedAt = 500;
  auto unread = tx.all<UnreadMessage>(R"sql(
    SELECT m.id, m.position - $1 AS seq, m.thread_id
    FROM (SELECT id, position, thread_id, author FROM messages
          WHERE channel = (SELECT number FROM channels WHERE id = $3)
            AND position > $1 + $4 AND position < $5 ORDER BY position DESC LIMIT $6) m
    WHERE m.author <> (SELECT number FROM principals WHERE id = $2) AND NOT EXISTS (
      SELECT 1 FROM seen_messages s
      WHERE s.principal_id = $2 AND s.channel_id = $3 AND s.position = m.position)
    ORDER BY m.position)sql",
                                      position_of(tx, 0), reader, mark.channel_id, mark.read_seq,
                                      last_position(tx), kMostLookedAt);
  for (UnreadMessage& each : unread) {
    if (each.thread_id.value.empty()) each.thread_id = thread_begun_by(each.id);
  }
  return unread;
}

void save_as_seen(Tx& tx, const PrincipalId& reader, const Message& message) {
  tx.queue(
      "INSERT INTO seen_messages (principal_id, channel_id, position) VALUES ($1, $2, $3) "
      "ON CONFLICT DO NOTHING",
      reader, message.channel_id, position_of(tx, message.seq));
}

bool has_seen(ReadTx& tx, const PrincipalId& reader, const ChannelId& channel, Seq seq) {
  return tx
      .one<int>(
          "SELECT 1 FROM seen_messages WHERE principal_id = $1 AND channel_id = $2 AND position = "
          "$3",
          reader, channel, position_of(tx, seq))
      .has_value();
}

void forget_seen_messages(Tx& tx, const PrincipalId& reader, const ReadMark& mark) {
  tx.queue(
      "DELETE FROM seen_messages WHERE principal_id = $1 AND channel_id = $2 AND position <= $3",
      reader, mark.channel_id, position_of(tx, mark.read_seq));
}

void update_unread_mentions(Tx& tx, const StoredMessage& before, const StoredMessage& after) {
  if (before.mentions.empty() && after.mentions.empty()) return;
  const auto mentions = [](const StoredMessage& message, const PrincipalId& member) {
    return (contains(message.mentioned_ids, member) || contains(message.mentions, kEveryone)) &&
           member != message.author.id &&
           (message.audience.empty() || contains(message.audience, member));
  };
  std::vector<PrincipalId> named = before.mentioned_ids;
  std::ranges::copy(after.mentioned_ids, std::back_inserter(named));
  if (contains(before.mentions, kEveryone) || contains(after.mentions, kEveryone)) {
    named = tx.all<PrincipalId>(
        "SELECT id FROM principals WHERE workspace = $1 AND retired = 0 AND kind IN ('member', "
        "'key')",
        tx.workspace);
  }
  for (const PrincipalId& id : named) {
    if (mentions(before, id) == mentions(after, id)) continue;
    if (mentions(before, id)) {
      erase_unread_mentions(tx, id, before.channel_id, before.seq, before.seq);
      continue;
    }
    tx.queue(
        "INSERT INTO unread_mentions (principal_id, position, channel_id) SELECT id, $2, $3 "
        "FROM principals WHERE id = $1 AND kind IN ('member', 'key') ON CONFLICT DO NOTHING",
        id, position_of(tx, after.seq), after.channel_id);
  }
}

std::int64_t count_unread_mentions(ReadTx& tx, const PrincipalId& reader,
                                   const ChannelId& channel) {
  return tx.get<std::int64_t>(
      "SELECT COUNT(*) FROM unread_mentions WHERE principal_id = $1 AND channel_id = $2", reader,
      channel);
}

// The `+ 0` keeps the database from walking everyone's mentions in order to avoid a sort.
void scan_unread_mentions(ReadTx& tx, const PrincipalId& reader, std::optional<Seq> before,
                          const Visit<StoredMessage>& visit) {
  tx.scan<std::int64_t>(
      [&](std::int64_t position) {
        auto message = message_by_seq(tx, position - position_of(tx, 0));
        return !message || visit(std::move(*message));
      },
      "SELECT position FROM unread_mentions WHERE principal_id = $1 AND position + 0 < $2 "
      "ORDER BY position + 0 DESC",
      reader, position_of(tx, bound_of({Order::desc, before})));
}

bool erase_unread_mentions(Tx& tx, const PrincipalId& reader, const ChannelId& channel, Seq first,
                           Seq last) {
  return tx.run(
             "DELETE FROM unread_mentions WHERE principal_id = $1 AND channel_id = $2 "
             "AND position BETWEEN $3 AND $4",
             reader, channel, position_of(tx, first), position_of(tx, last)) > 0;
}

}  // namespace spoke::hub
