#include "hub/store/rows/channels.hpp"

namespace spoke::hub {
namespace {

const std::string kChannels =
    "SELECT id, kind, name, party_ids, created_at, topic, archived, read_only, audience "
    "FROM channels WHERE workspace = $1 AND deleted = 0 ";
const std::string kChannelById = kChannels + "AND id = $2";
const std::string kChannelByName = kChannels + "AND kind = 'channel' AND name = $2";

}  // namespace

void insert_channel(Tx& tx, const StoredChannel& channel) {
  tx.run(
      "INSERT INTO channels (id, workspace, kind, name, party_ids, audience, created_at, number) "
      "SELECT $1, $2, $3, $4, $5, $6, $7, COALESCE(MAX(number), 0) + 1 FROM channels "
      "WHERE workspace = $2",
      channel.id, tx.workspace, channel.kind, channel.name, channel.party_ids, channel.audience,
      channel.created_at);
}

void update_channel(Tx& tx, const Channel& channel) {
  tx.run("UPDATE channels SET name = $2, topic = $3, archived = $4, read_only = $5 WHERE id = $1",
         channel.id, channel.name, channel.topic, channel.archived, channel.read_only);
}

void rename_dms_of(Tx& tx, const PrincipalId& party) {
  for (const auto& dm : tx.all<StoredChannel>(kChannels + "AND kind = 'dm'", tx.workspace)) {
    if (!contains(dm.party_ids, party)) continue;
    tx.run(
        "UPDATE channels SET name = (SELECT MIN(name) || '+' || MAX(name) FROM principals "
        "WHERE id IN ($2, $3)) WHERE id = $1",
        dm.id, dm.party_ids.front(), dm.party_ids.back());
  }
}

void hide_channel(Tx& tx, const ChannelId& id) {
  tx.run("UPDATE channels SET deleted = 1, name = id, topic = '' WHERE id = $1", id);
}

void erase_channel(Tx& tx, const ChannelId& id) {
  tx.run("DELETE FROM channels WHERE id = $1", id);
}

std::optional<StoredChannel> channel_by_id(ReadTx& tx, const ChannelId& id) {
  return tx.cached<StoredChannel>(kChannelById, id.value);
}

std::optional<StoredChannel> channel_by_name(ReadTx& tx, const std::string& name) {
  return tx.cached<StoredChannel>(kChannelByName, name);
}

std::vector<StoredChannel> dms_by_name(ReadTx& tx, const std::string& name) {
  return tx.all<StoredChannel>(kChannels + "AND kind = 'dm' AND name = $2 ORDER BY created_at DESC",
                               tx.workspace, name);
}

void scan_channels(ReadTx& tx, const std::string& after_id, const Visit<StoredChannel>& visit) {
  tx.scan(visit, kChannels + "AND id > $2 ORDER BY id", tx.workspace, after_id);
}

void set_joined(Tx& tx, const PrincipalId& who, const ChannelId& channel, bool joined) {
  tx.run(joined ? "INSERT INTO channel_members (principal_id, channel_id) VALUES ($1, $2) "
                  "ON CONFLICT DO NOTHING"
                : "DELETE FROM channel_members WHERE principal_id = $1 AND channel_id = $2",
         who, channel);
}

std::vector<ChannelId> dms_seen_by(ReadTx& tx, const PrincipalId& who) {
  return tx.all<ChannelId>(
      "SELECT id FROM channels WHERE workspace = $1 AND audience LIKE '%' || $2 || '%'",
      tx.workspace, who);
}

std::vector<ChannelId> joined_channels(ReadTx& tx, const PrincipalId& who) {
  return tx.all<ChannelId>("SELECT channel_id FROM channel_members WHERE principal_id = $1", who);
}

Seq load_read_mark(ReadTx& tx, const PrincipalId& who, const ChannelId& channel) {
  return tx.get<Seq>(
      "SELECT COALESCE((SELECT seq FROM read_marks WHERE principal_id = $1 "
      "AND channel_id = $2), joined_seq) FROM principals WHERE id = $1",
      who, channel);
}

void save_read_mark(Tx& tx, const PrincipalId& who, const ChannelId& channel, Seq seq) {
  tx.run(
      "INSERT INTO read_marks (principal_id, channel_id, seq) VALUES ($1, $2, $3) "
      "ON CONFLICT (principal_id, channel_id) DO UPDATE SET seq = $3",
      who, channel, seq);
}

}  // namespace spoke::hub
