#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

inline constexpr std::string_view kMainWorkspace = "main";

struct Workspace {
  WorkspaceId id = 0;
  std::string name;
  std::string epoch;
  Seq last_seq = 0;
  Seq pruned_seq = 0;   // Events up to here are gone.
  Seq indexed_seq = 0;  // Messages up to here can be searched.
};
BOOST_DESCRIBE_STRUCT(Workspace, (), (id, name, epoch, last_seq, pruned_seq, indexed_seq))

Workspace current_workspace(ReadTx& tx);

// The event or message that it is for must be the next one added to the log.
Seq next_seq(Tx& tx);

// The workspace and a seq in one number, by which messages and the search index are kept.
std::int64_t position_of(const ReadTx& tx, Seq seq);
std::int64_t last_position(const ReadTx& tx);

// These three reach across the hub.
std::optional<Workspace> find_workspace(ReadTx& tx, std::string_view name);
std::vector<Workspace> all_workspaces(ReadTx& tx);
WorkspaceId insert_workspace(Tx& tx, std::string_view name);

// After a restore. It also skips every seq that can have been given out in the time that is lost.
void renew_epoch(Tx& tx);
bool is_skipped(ReadTx& tx, Seq seq);

std::string load_instructions(ReadTx& tx);
void save_instructions(Tx& tx, const std::string& text);

// What the hub knows of itself, beyond any workspace.
BOOST_DEFINE_ENUM_CLASS(HubFact, private_key, public_key, certificate, tls_fingerprint, url,
                        share_url, share_holder, share_beacon, is_backup, served_until,
                        index_stale_since, index_wiping)

std::optional<std::string> load_fact(ReadTx& tx, HubFact fact);
void save_fact(Tx& tx, HubFact fact, const std::string& value,
               std::optional<TimePoint> expires_at = std::nullopt);
void erase_fact(Tx& tx, HubFact fact);

std::optional<TimePoint> load_time(ReadTx& tx, HubFact fact);
void save_time(Tx& tx, HubFact fact, TimePoint time);
// False if it was not as expected.
bool replace_time(Tx& tx, HubFact fact, TimePoint expected, TimePoint time);

}  // namespace spoke::hub
