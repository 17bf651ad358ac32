#pragma once

#include "hub/store/tx.hpp"
#include "shared/base/codec.hpp"

namespace spoke::hub {

// Stands for text that has been deleted, in a field that is never empty.
inline constexpr const char* kDeletedText = "[deleted]";

struct NewEvent {
  std::string name;
  JsonText payload;
  Audience audience;
  std::optional<RunId> run_id;
  std::optional<ThreadId> thread_id;
  std::optional<NodeId> node_id;
  std::string subject;
  std::optional<Seq> seq;  // From `reserve_seq`, for a payload that holds its own seq.
};

std::string frame_of(NewEvent event, TimePoint at);

// The event that it is for must be the next one appended.
Seq reserve_seq(Tx& tx);
void append_event(Tx& tx, NewEvent event);
void append_created(Tx& tx, const Created& created, const Audience& audience);

void scan_events(Tx& tx, Seq after, const Visit<LoggedEvent>& visit);
void scan_run_events(Tx& tx, const RunId& run, Seq after, const Visit<LoggedEvent>& visit);

// The text that a run's deltas add up to, as of `through`.
std::string fold_answer(Tx& tx, const RunId& run, Seq through);

void erase_event(Tx& tx, Seq seq);

// Does nothing if the event has been pruned, or has no frame of its own: see posted.hpp.
void rewrite_payload(Tx& tx, Seq seq, const std::function<void(Json&)>& edit);

// The log keeps only the latest version of the instructions, and of each channel's settings.
void erase_earlier_settings(Tx& tx);

// Each takes one kind of text out of a run's events.
void scrub_answer_events(Tx& tx, const RunId& run);
void scrub_change_events(Tx& tx, const RunId& run);
void scrub_request_events(Tx& tx, const RunId& run);
void scrub_activity_events(Tx& tx, const RunId& run);

// Drops the oldest events, a bounded number at a time, but none that an unfinished run needs.
void prune_events(Tx& tx, TimePoint older_than);

}  // namespace spoke::hub
