#pragma once

#include "hub/store/rows/messages.hpp"
#include "shared/api/inbox.hpp"

namespace spoke::hub {

// What an inbox and the counts of unread messages are made from.

// In order, the first `most` seqs after `after` that the reader did not write, among the messages
// in these channels and, `with_mentions`, those that mention or once mentioned the reader.
std::vector<Seq> inbox_candidates(ReadTx& tx, const PrincipalId& reader,
                                  const std::vector<ChannelId>& channels, bool with_mentions,
                                  Seq after, std::int64_t most);

// Oldest first, those of the channel's latest 500 messages that are past the reader's mark, and
// that the reader has neither written nor seen.
std::vector<UnreadMessage> unread_messages(ReadTx& tx, const PrincipalId& reader,
                                           const ReadMark& mark);

void save_as_seen(Tx& tx, const PrincipalId& reader, const Message& message);
bool has_seen(ReadTx& tx, const PrincipalId& reader, const ChannelId& channel, Seq seq);

// For when the read mark has passed them.
void forget_seen_messages(Tx& tx, const PrincipalId& reader, const ReadMark& mark);

// Keeps the members' unread mentions in step as a message is posted, edited or deleted. The side
// on which it does not exist is an empty message.
void update_unread_mentions(Tx& tx, const StoredMessage& before, const StoredMessage& after);

std::int64_t count_unread_mentions(ReadTx& tx, const PrincipalId& reader, const ChannelId& channel);

// Newest first.
void scan_unread_mentions(ReadTx& tx, const PrincipalId& reader, std::optional<Seq> before,
                          const Visit<StoredMessage>& visit);

// Those in the channel from `first` to `last`. False if there were none.
bool erase_unread_mentions(Tx& tx, const PrincipalId& reader, const ChannelId& channel, Seq first,
                           Seq last);

}  // namespace spoke::hub
