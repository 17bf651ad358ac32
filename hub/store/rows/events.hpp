#pragma once

#include <type_traits>
#include "hub/store/rows/messages.hpp"
#include "shared/api/method.hpp"
#include "shared/base/codec.hpp"

namespace spoke::hub {

// Who hears of an event, and where it belongs in the log.
struct EventOptions {
  Audience audience;
  std::optional<RunId> run_id;
  std::optional<ThreadId> thread_id;
  std::optional<NodeId> node_id;
  std::string subject;
  std::optional<Seq> seq;  // From `next_seq`, for a payload that holds its own seq.
  // The id of the thing whose whole state the event shows. The one before it leaves the log.
  std::optional<std::string> latest_of;
};

void append_event(Tx& tx, std::string_view name, JsonText payload, EventOptions options);

template <class Payload>
void append_event(Tx& tx, api::Event<Payload> event, const std::type_identity_t<Payload>& payload,
                  EventOptions options = {}) {
  append_event(tx, event.name, as_json_text(payload), std::move(options));
}

// Whether an event of this name can show a text that can be deleted: see texts.hpp.
bool may_quote_text(std::string_view name);

// The log has no row for a `message.created`. It is made from the message's, whenever it is read.
LoggedEvent created_event(const ReadTx& tx, const StoredMessage& message);

void scan_events(ReadTx& tx, Seq after, const Visit<LoggedEvent>& visit);
void scan_run_events(ReadTx& tx, const RunId& run, Seq after, const Visit<LoggedEvent>& visit);

// Only `seq`, `name` and `audience` are filled in, and no `message.created` is among them.
std::vector<LoggedEvent> event_headings(ReadTx& tx, Seq after, std::int64_t most);

// The text that a run's deltas add up to, as of `through`.
std::string fold_answer(ReadTx& tx, const RunId& run, Seq through);

void erase_latest_event(Tx& tx, const std::string& latest_of);

enum class RunPart { answer, activity };  // Its deltas; its tool calls and commands.

// Erases them from `reached` on, while the slice has room. True once none is left.
bool erase_reported_events(Tx& tx, const RunId& run, RunPart part, Seq& reached);

// Drops some of the oldest events, but none that an unfinished run needs. True if more are due.
bool prune_events(Tx& tx, TimePoint older_than);

}  // namespace spoke::hub
