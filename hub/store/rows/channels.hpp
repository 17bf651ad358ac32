#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

struct StoredChannel : Channel {
  Audience audience;
};
BOOST_DESCRIBE_STRUCT(StoredChannel, (Channel), (audience))

void insert_channel(Tx& tx, const StoredChannel& channel);
void update_channel(Tx& tx, const Channel& channel);
void rename_dms_of(Tx& tx, const PrincipalId& party);

// No query finds it or its messages any more, and its name is free.
void hide_channel(Tx& tx, const ChannelId& id);
void erase_channel(Tx& tx, const ChannelId& id);  // Once it has no messages.

std::optional<StoredChannel> channel_by_id(ReadTx& tx, const ChannelId& id);
std::optional<StoredChannel> channel_by_name(ReadTx& tx, const std::string& name);
std::vector<StoredChannel> dms_by_name(ReadTx& tx, const std::string& name);  // The newest first.
std::vector<ChannelId> dms_seen_by(ReadTx& tx, const PrincipalId& who);
void scan_channels(ReadTx& tx, const std::string& after_id, const Visit<StoredChannel>& visit);

// Joining grants nothing: it puts a channel's messages in one's inbox.
void set_joined(Tx& tx, const PrincipalId& who, const ChannelId& channel, bool joined);
std::vector<ChannelId> joined_channels(ReadTx& tx, const PrincipalId& who);

// At first it is where they joined, so a newcomer is not met by all history as unread.
Seq load_read_mark(ReadTx& tx, const PrincipalId& who, const ChannelId& channel);
void save_read_mark(Tx& tx, const PrincipalId& who, const ChannelId& channel, Seq seq);

}  // namespace spoke::hub
