#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/triggers.hpp"

namespace spoke::hub {

// Its `url` is not stored.
struct StoredTrigger : Trigger {
  WorkspaceId workspace = 0;
  std::string secret;
  std::int64_t failures = 0;
};
BOOST_DESCRIBE_STRUCT(StoredTrigger, (Trigger), (workspace, secret, failures))

// Inserts or replaces it.
void store_trigger(Tx& tx, const StoredTrigger& trigger);
void erase_trigger(Tx& tx, const PrincipalId& id);

std::optional<StoredTrigger> trigger_by_id(ReadTx& tx, const PrincipalId& id);
std::optional<StoredTrigger> trigger_in_any_workspace(ReadTx& tx, const PrincipalId& id);
std::optional<StoredTrigger> due_trigger(ReadTx& tx);
std::vector<PrincipalId> triggers_of(ReadTx& tx, const PrincipalId& owner);
void scan_triggers(ReadTx& tx, const std::string& after_name, const Visit<StoredTrigger>& visit);

struct StoredDelivery : TriggerDelivery {
  std::optional<std::string> sender_key;
  std::optional<std::string> subject;
};

// Of those that started no run, only the latest few of each outcome are kept.
void insert_delivery(Tx& tx, const PrincipalId& trigger, const StoredDelivery& delivery);

// Erases some of the oldest. True if more are due.
bool prune_deliveries(Tx& tx, TimePoint older_than);

std::optional<TriggerDelivery> delivery_by_key(ReadTx& tx, const PrincipalId& trigger,
                                               const std::string& sender_key);
std::vector<TriggerDelivery> latest_deliveries(ReadTx& tx, const PrincipalId& trigger);
std::optional<ThreadId> thread_about(ReadTx& tx, const PrincipalId& trigger,
                                     const std::string& subject);

// With any agent, and with those that its runs have caused.
std::int64_t count_unfinished_runs_of(ReadTx& tx, const PrincipalId& trigger);

}  // namespace spoke::hub
