#include "hub/store/rows/events.hpp"

#include <fmt/core.h>

#include <set>

#include "hub/store/batch.hpp"
#include "hub/store/rows/posted.hpp"
#include "shared/api/run_events.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kPrunedAtOnce = 5000;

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

struct StoredEvent : LoggedEvent {
  std::optional<Created> created;  // In place of its frame.
};
BOOST_DESCRIBE_STRUCT(StoredEvent, (LoggedEvent), (created))

constexpr std::string_view kColumns =
    "e.workspace, e.seq, e.name, e.run_id, e.node_id, e.subject, e.audience, e.frame";

const std::string kEventsAfter = fmt::format(
    "SELECT {}, {} FROM events e LEFT JOIN messages m "
    "ON e.frame = '' AND m.workspace = $1 AND m.seq = e.seq AND m.seq > $2 "
    "LEFT JOIN principals p ON p.id = m.author_id "
    "WHERE e.workspace = $1 AND e.seq > $2 ORDER BY e.seq",
    kColumns, kCreatedColumns);

const std::string kRunEventsAfter = fmt::format(
    "SELECT {} FROM events e WHERE e.run_id = $1 AND e.seq > $2 ORDER BY e.seq", kColumns);

struct Dated {
  Seq seq = 0;
  TimePoint at;
};
BOOST_DESCRIBE_STRUCT(Dated, (), (seq, at))

// `edit` is given each payload that has `key`.
void rewrite_payloads(Tx& tx, const RunId& run, const char* key, void (*edit)(Json&)) {
  std::vector<std::pair<Seq, std::string>> changed;
  scan_run_events(tx, run, 0, [&](const LoggedEvent& event) {
    Json frame = parse_json(event.frame).value();
    if (frame["payload"].contains(key)) {
      edit(frame["payload"][key]);
      changed.emplace_back(event.seq, dump_json(frame));
    }
    return true;
  });
  for (const auto& [seq, frame] : changed) {
    tx.db.queue("UPDATE events SET frame = $3 WHERE workspace = $1 AND seq = $2", tx.workspace, seq,
                frame);
  }
}

void append(Tx& tx, LoggedEvent event, bool with_frame) {
  tx.db.queue(
      "INSERT INTO events (workspace, seq, name, at, run_id, node_id, subject, audience, frame) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
      event.workspace, event.seq, event.name, tx.now, event.run_id, event.node_id, event.subject,
      event.audience, with_frame ? std::string_view(event.frame) : "");
  tx.events.push_back(std::make_shared<const LoggedEvent>(std::move(event)));
}

}  // namespace

std::string frame_of(NewEvent event, TimePoint at) {
  return as_json_text(Frame{.seq = event.seq.value_or(0),
                            .event = std::move(event.name),
                            .at = at,
                            .run_id = std::move(event.run_id),
                            .thread_id = std::move(event.thread_id),
                            .payload = std::move(event.payload)})
      .text;
}

Seq reserve_seq(Tx& tx) {
  if (tx.batch) return tx.batch->next_seq(tx.workspace);
  return tx.db.get<Seq>(
      "UPDATE workspaces SET last_seq = last_seq + 1 WHERE id = $1 RETURNING last_seq",
      tx.workspace);
}

void append_event(Tx& tx, NewEvent event) {
  if (!event.seq) event.seq = reserve_seq(tx);
  LoggedEvent logged{.workspace = tx.workspace,
                     .seq = *event.seq,
                     .name = event.name,
                     .run_id = event.run_id,
                     .node_id = event.node_id,
                     .subject = event.subject,
                     .audience = event.audience};
  logged.frame = frame_of(std::move(event), tx.now);
  append(tx, std::move(logged), true);
}

void append_created(Tx& tx, const Created& created, const Audience& audience) {
  append(tx,
         {.workspace = tx.workspace,
          .seq = created.message.seq,
          .name = "message.created",
          .audience = audience,
          .frame = created_frame(created)},
         !created.message.artifacts.empty());
}

void scan_events(Tx& tx, Seq after, const Visit<LoggedEvent>& visit) {
  tx.db.scan<StoredEvent>(
      [&](StoredEvent event) {
        if (event.created) event.frame = created_frame(*event.created);
        return visit(std::move(event));
      },
      kEventsAfter, tx.workspace, after);
}

void scan_run_events(Tx& tx, const RunId& run, Seq after, const Visit<LoggedEvent>& visit) {
  tx.db.scan(visit, kRunEventsAfter, run, after);
}

std::string fold_answer(Tx& tx, const RunId& run, Seq through) {
  std::string text;
  tx.db.scan<std::string>(
      [&](const std::string& frame) {
        apply_delta(text, decode<AssistantDelta>(parse_json(frame).value()["payload"]).value());
        return true;
      },
      "SELECT frame FROM events WHERE run_id = $1 AND seq <= $2 AND name = $3 ORDER BY seq", run,
      through, AssistantDelta::kName);
  return text;
}

void erase_event(Tx& tx, Seq seq) {
  tx.db.run("DELETE FROM events WHERE workspace = $1 AND seq = $2", tx.workspace, seq);
}

void rewrite_payload(Tx& tx, Seq seq, const std::function<void(Json&)>& edit) {
  const auto text = tx.db.one<std::string>(
      "SELECT frame FROM events WHERE workspace = $1 AND seq = $2", tx.workspace, seq);
  if (!text || text->empty()) return;
  Json frame = parse_json(*text).value();
  edit(frame["payload"]);
  tx.erased = true;
  tx.db.queue("UPDATE events SET frame = $3 WHERE workspace = $1 AND seq = $2", tx.workspace, seq,
              dump_json(frame));
}

void erase_earlier_settings(Tx& tx) {
  std::set<std::string> seen;
  for (const std::string& text : tx.db.all<std::string>(
           "SELECT frame FROM events WHERE workspace = $1 "
           "AND name IN ('instructions.updated', 'channel.updated') ORDER BY seq DESC",
           tx.workspace)) {
    const Json frame = parse_json(text).value();
    const std::string channel = frame.value(Json::json_pointer("/payload/channel/id"), "");
    const bool is_gone =
        !channel.empty() && !tx.db.one<int>("SELECT 1 FROM channels WHERE id = $1", channel);
    if (seen.insert(channel).second && !is_gone) continue;
    tx.erased = true;
    erase_event(tx, frame["seq"].get<Seq>());
  }
}

void scrub_answer_events(Tx& tx, const RunId& run) {
  tx.db.run("DELETE FROM events WHERE run_id = $1 AND name = $2", run, AssistantDelta::kName);
  rewrite_payloads(tx, run, "run", [](Json& shown) { shown["text"] = ""; });
}

void scrub_change_events(Tx& tx, const RunId& run) {
  rewrite_payloads(tx, run, "run", [](Json& shown) {
    shown.erase("change");
    shown.erase("changeProblem");
  });
}

void scrub_request_events(Tx& tx, const RunId& run) {
  rewrite_payloads(tx, run, "approval", [](Json& approval) {
    if (!approval.contains("tool")) approval["detail"] = "";
  });
}

void scrub_activity_events(Tx& tx, const RunId& run) {
  tx.db.run("DELETE FROM events WHERE run_id = $1 AND name IN ($2, $3, $4, $5, $6)", run,
            ToolStarted::kName, ToolCompleted::kName, ExecStarted::kName, ExecOutput::kName,
            ExecCompleted::kName);
  rewrite_payloads(tx, run, "approval", [](Json& approval) {
    if (approval.contains("tool")) approval["detail"] = "";
  });
  rewrite_payloads(tx, run, "run", [](Json& shown) {
    if (shown.contains("error")) shown["error"]["message"] = kDeletedText;
  });
}

void prune_events(Tx& tx, TimePoint older_than) {
  Seq through = 0;
  tx.db.scan<Dated>(
      [&](const Dated& event) {
        if (event.at < older_than) through = event.seq;
        return event.at < older_than;
      },
      "SELECT seq, at FROM events WHERE workspace = $1 ORDER BY seq LIMIT $2", tx.workspace,
      kPrunedAtOnce);
  if (through == 0) return;
  const auto needed = tx.db.all<Seq>(
      "SELECT r.seq FROM runs r CROSS JOIN nodes n "
      "WHERE n.id = r.node_id AND r.finished_at IS NULL AND n.workspace = $1",
      tx.workspace);
  for (const Seq seq : needed) through = std::min(through, seq - 1);
  tx.db.run("DELETE FROM events WHERE workspace = $1 AND seq <= $2", tx.workspace, through);
  tx.db.run("UPDATE workspaces SET pruned_seq = $2 WHERE id = $1 AND pruned_seq < $2", tx.workspace,
            through);
}

}  // namespace spoke::hub
