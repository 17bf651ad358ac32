#pragma once

#include "hub/store/rows/runs.hpp"
#include "hub/store/rows/triggers.hpp"

// A trigger only posts a message. Its next time and its deliveries change in the same transaction,
// so of several hubs only one acts on each.
namespace spoke::hub {

// Why a trigger is to post. Most of it is what a webhook has brought, once its signature is
// checked.
struct IncomingEvent {
  std::string key;  // A webhook's, which is the same when it is delivered again.
  std::string name;
  bool is_scheduled = false;
  std::optional<std::string> why_ignored;
  std::optional<std::string> subject;  // The pull request or issue that it is about.
  std::string summary;
  std::string payload;
  std::string sha256;
};

// Saves and announces it.
void save_trigger(Tx& tx, const StoredTrigger& trigger);

// Also cancels its runs.
void delete_trigger(Tx& tx, const PrincipalId& id);

// The first time after now, unless it is paused or has no schedule.
Result<std::optional<TimePoint>> next_time_of(const Trigger& trigger, TimePoint now);

// One that has been posted before is answered as it was then.
TriggerDelivery receive_event(Tx& tx, StoredTrigger trigger, const IncomingEvent& event);
Result<Run> fire_now(Tx& tx, StoredTrigger trigger);
void fire_on_schedule(Tx& tx, StoredTrigger trigger);

// Gives a new run its trigger and its base, if a trigger is in its chain.
void add_trigger_to(ReadTx& tx, Run& run);

// Call when a run has ended. A trigger whose runs keep failing pauses.
void tell_trigger_of(Tx& tx, const Run& run);

}  // namespace spoke::hub
