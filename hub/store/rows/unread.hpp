#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// What an inbox and the counts of unread messages are made from.

// In order, the first `most` seqs after `after` that the reader did not write, among the messages
// in these channels and, `with_mentions`, those that mention or once mentioned the reader.
std::vector<Seq> inbox_candidates(ReadTx& tx, const PrincipalId& reader,
                                  const std::vector<ChannelId>& channels, bool with_mentions,
                                  Seq after, std::int64_t most);

struct AuthorAndMentions {
  PrincipalId author_id;
  std::vector<std::string> mentions;
  std::vector<PrincipalId> mentioned_ids;
};
BOOST_DESCRIBE_STRUCT(AuthorAndMentions, (), (author_id, mentions, mentioned_ids))

std::vector<AuthorAndMentions> latest_authors_and_mentions(ReadTx& tx, const ChannelId& channel,
                                                           Seq after, std::int64_t most);

}  // namespace spoke::hub
