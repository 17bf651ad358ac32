#include "hub/store/rows/unread.hpp"

#include <set>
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

std::vector<AuthorAndMentions> latest_authors_and_mentions(ReadTx& tx, const ChannelId& channel,
                                                           Seq after, std::int64_t most) {
  return tx.all<AuthorAndMentions>(
      "SELECT p.id AS author_id, m.mentions, m.mentioned_ids FROM messages m CROSS JOIN principals "
      "p "
      "WHERE m.channel = (SELECT number FROM channels WHERE id = $2) AND m.position > $3 "
      "AND m.position < $4 AND p.workspace = $1 AND p.number = m.author "
      "ORDER BY m.position DESC LIMIT $5",
      tx.workspace, channel, position_of(tx, after), last_position(tx), most);
}

}  // namespace spoke::hub
