#include "hub/store/rows/events.hpp"

#include <algorithm>
#include "hub/store/rows/texts.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/api/run_events.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kPrunedAtOnce = 500;

// An `Event`, whose payload is already written.
struct Frame {
  std::string type = "event";
  Seq seq = 0;
  std::string event;
  TimePoint at;
  std::optional<RunId> run_id;
  std::optional<ThreadId> thread_id;
  JsonText payload;
};
BOOST_DESCRIBE_STRUCT(Frame, (), (type, seq, event, at, run_id, thread_id, payload))

struct EventSummary {
  Seq seq = 0;
  TimePoint at;
  std::string name;
  std::int64_t bytes = 0;
};
BOOST_DESCRIBE_STRUCT(EventSummary, (), (seq, at, name, bytes))

const std::string kEvents =
    "SELECT workspace, seq, name, run_id, node_id, subject, audience, frame FROM events ";

// An edit in a channel that is being deleted is passed over, as the channel's messages are.
bool visit_stored(ReadTx& tx, LoggedEvent event, const Visit<LoggedEvent>& visit) {
  if (event.name == api::kMessageUpdated.name &&
      !message_by_id(tx, {parse_own_json(event.frame)["payload"]["message"]["id"]})) {
    return true;
  }
  if (may_quote_text(event.name)) event.frame = with_texts(tx, event.frame);
  return visit(std::move(event));
}

}  // namespace

bool may_quote_text(std::string_view name) {
  if (name.starts_with("run."))
    return name != api::kRunQueued.name && name != api::kRunStarted.name;
  return name == api::kMessageUpdated.name || name == api::kChangeReported.name ||
         name.starts_with("approval.") || name.starts_with("question.") ||
         name.starts_with("task.");
}

void append_event(Tx& tx, std::string_view name, JsonText payload, EventOptions options) {
  if (options.latest_of) erase_latest_event(tx, *options.latest_of);
  const Frame frame{.seq = options.seq ? *options.seq : next_seq(tx),
                    .event = std::string(name),
                    .at = tx.now,
                    .run_id = options.run_id,
                    .thread_id = std::move(options.thread_id),
                    .payload = std::move(payload)};
  LoggedEvent event{tx.workspace,
                    frame.seq,
                    frame.event,
                    std::move(options.run_id),
                    std::move(options.node_id),
                    std::move(options.subject),
                    std::move(options.audience),
                    as_json_text(frame).text};
  tx.queue(
      "INSERT INTO events (workspace, seq, name, at, run_id, node_id, subject, audience, frame, "
      "latest_of) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
      event.workspace, event.seq, event.name, tx.now, event.run_id, event.node_id, event.subject,
      event.audience, may_quote_text(name) ? without_texts(event.frame) : event.frame,
      options.latest_of);
  tx.count_bytes(std::ssize(event.frame));
  tx.events.push_back(std::make_shared<const LoggedEvent>(std::move(event)));
}

LoggedEvent created_event(const ReadTx& tx, const StoredMessage& message) {
  const Frame frame{.seq = message.seq,
                    .event = std::string(api::kMessageCreated.name),
                    .at = message.created_at,
                    .thread_id = message.thread_id,
                    .payload = as_json_text(as_posted(message))};
  return {.workspace = tx.workspace,
          .seq = frame.seq,
          .name = frame.event,
          .audience = message.audience,
          .frame = as_json_text(frame).text};
}

// Messages fill the gaps between the rows of `events`.
void scan_events(ReadTx& tx, Seq after, const Visit<LoggedEvent>& visit) {
  bool wants_more = true;
  const Visit<StoredMessage> visit_message = [&](const StoredMessage& message) {
    return wants_more = visit(created_event(tx, message));
  };
  Seq reached = after;
  tx.scan<LoggedEvent>(
      [&](LoggedEvent event) {
        if (event.seq > reached + 1) scan_between(tx, reached, event.seq, visit_message);
        reached = event.seq;
        return wants_more = wants_more && visit_stored(tx, std::move(event), visit);
      },
      kEvents + "WHERE workspace = $1 AND seq > $2 ORDER BY seq", tx.workspace, after);
  if (wants_more) scan_workspace(tx, {.seq = reached}, visit_message);
}

void scan_run_events(ReadTx& tx, const RunId& run, Seq after, const Visit<LoggedEvent>& visit) {
  tx.scan<LoggedEvent>([&](LoggedEvent event) { return visit_stored(tx, std::move(event), visit); },
                       kEvents + "WHERE run_id = $1 AND seq > $2 ORDER BY seq", run, after);
}

std::vector<LoggedEvent> event_headings(ReadTx& tx, Seq after, std::int64_t most) {
  return tx.all<LoggedEvent>(
      "SELECT seq, name, audience FROM events WHERE workspace = $1 AND seq > $2 ORDER BY seq LIMIT "
      "$3",
      tx.workspace, after, most);
}

std::string fold_answer(ReadTx& tx, const RunId& run, Seq through) {
  std::string text;
  tx.scan<std::string>(
      [&](const std::string& frame) {
        apply_delta(text, decode<AssistantDelta>(parse_own_json(frame)["payload"]).value());
        return true;
      },
      "SELECT frame FROM events WHERE run_id = $1 AND seq <= $2 AND name = $3 ORDER BY seq", run,
      through, AssistantDelta::kName);
  return text;
}

void erase_latest_event(Tx& tx, const std::string& latest_of) {
  tx.queue("DELETE FROM events WHERE workspace = $1 AND latest_of = $2", tx.workspace, latest_of);
}

bool erase_reported_events(Tx& tx, const RunId& run, RunPart part, Seq& reached) {
  tx.erased = true;
  while (tx.slice_has_room()) {
    const auto events = tx.all<EventSummary>(
        "SELECT seq, name, LENGTH(frame) AS bytes FROM events WHERE run_id = $1 AND seq > $2 "
        "ORDER BY seq LIMIT 16",
        run, reached);
    if (events.empty()) return true;
    for (const EventSummary& event : events) {
      reached = event.seq;
      const bool is_activity = event.name.starts_with("tool.") || event.name.starts_with("exec.");
      if (part == RunPart::answer ? event.name != AssistantDelta::kName : !is_activity) continue;
      tx.queue("DELETE FROM events WHERE workspace = $1 AND seq = $2", tx.workspace, event.seq);
      tx.count_bytes(event.bytes);
      if (!tx.slice_has_room()) break;
    }
  }
  return false;
}

bool prune_events(Tx& tx, TimePoint older_than) {
  const Seq pruned = current_workspace(tx).pruned_seq;
  std::vector<EventSummary> oldest;
  const Visit<EventSummary> add = [&](const EventSummary& each) {
    return oldest.emplace_back(each).at < older_than;
  };
  tx.scan(add, "SELECT seq, at FROM events WHERE workspace = $1 AND seq > $2 ORDER BY seq LIMIT $3",
          tx.workspace, pruned, kPrunedAtOnce);
  tx.scan(add,
          "SELECT position - $1 AS seq, created_at AS at FROM messages "
          "WHERE position > $1 + $2 AND position < $3 ORDER BY position LIMIT $4",
          position_of(tx, 0), pruned, last_position(tx), kPrunedAtOnce);
  std::ranges::sort(oldest, {}, &EventSummary::seq);
  const auto needed = tx.one<Seq>(
      "SELECT seq FROM runs WHERE workspace = $1 AND finished_at IS NULL ORDER BY seq LIMIT 1",
      tx.workspace);
  const auto kept = std::ranges::find_if(oldest, [&](const EventSummary& each) {
    return each.at >= older_than || (needed && each.seq >= *needed);
  });
  const std::int64_t count = std::min<std::int64_t>(kept - oldest.begin(), kPrunedAtOnce);
  if (count == 0) return false;
  const Seq through = oldest[static_cast<std::size_t>(count - 1)].seq;
  tx.queue("DELETE FROM events WHERE workspace = $1 AND seq <= $2", tx.workspace, through);
  tx.queue("UPDATE workspaces SET pruned_seq = $2 WHERE id = $1", tx.workspace, through);
  return count == kPrunedAtOnce;
}

}  // namespace spoke::hub
