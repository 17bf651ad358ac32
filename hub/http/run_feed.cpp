#include "hub/http/run_feed.hpp"

#include "hub/dispatch/log_cursor.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/store/rows/events.hpp"

namespace spoke::hub {
namespace {

SharedEvent event_at(ReadTx& tx, Seq seq) {
  SharedEvent found;
  scan_events(tx, seq - 1, [&](LoggedEvent event) {
    if (event.seq == seq) found = std::make_shared<const LoggedEvent>(std::move(event));
    return false;
  });
  return found;
}

bool goes_on_after(ReadTx& tx, const Run& run, Seq after) {
  bool more = !is_final(run.status);
  scan_run_events(tx, run.id, after, [&](const LoggedEvent&) {
    more = true;
    return false;
  });
  return more;
}

Result<RunFeed> feed_from(ReadTx& tx, const Credential& reader, Seq first,
                          const std::vector<StoredRun>& runs, const FeedStart& start) {
  if (start.after.value_or(0) < 0)
    return fail(Errc::invalid_request, "`after` must not be negative");
  const Seq after = std::max(start.after.value_or(0), first - 1);
  SPOKE_CHECK(check_cursor(tx, current_workspace(tx), after, start.epoch));
  RunFeed feed{.follow = {after, {reader.principal_id}}, .snapshots = start.snapshots};
  for (const Run& run : runs) {
    if (!goes_on_after(tx, run, after)) continue;
    feed.runs[run.id] = start.snapshots ? fold_answer(tx, run.id, after) : "";
  }
  return feed;
}

}  // namespace

Result<RunFeed> feed_of_run(ReadTx& tx, const Credential& reader, const RunId& id,
                            const FeedStart& start) {
  const auto run = run_by_id(tx, id);
  if (!run || !may_see({reader.principal_id}, run->audience)) return not_found("run", id.value);
  return feed_from(tx, reader, run->seq, {*run}, start);
}

Result<RunFeed> feed_of_message(ReadTx& tx, const Credential& reader, const MessageId& id,
                                const FeedStart& start) {
  const auto message = message_by_id(tx, id);
  if (!message || !may_see({reader.principal_id}, message->audience)) {
    return not_found("message", id.value);
  }
  const auto runs = find_runs(tx, {.message = id});
  SPOKE_TRY(feed, feed_from(tx, reader, message->seq, runs, start));
  if (feed.follow.after < message->seq) feed.message = event_at(tx, message->seq);
  return std::move(feed);
}

Result<RunFeed> resume_feed(ReadTx& tx, const Credential& reader, const std::string& text,
                            const FeedStart& start) {
  const Seq seq = std::max<Seq>(start.after.value_or(0), 0);
  const SharedEvent event = event_at(tx, seq);
  const auto run = event && event->run_id ? run_by_id(tx, *event->run_id) : std::nullopt;
  const auto message = run ? message_by_id(tx, run->message_id) : message_by_seq(tx, seq);
  if (message && message->author.id == reader.principal_id &&
      (message->text == text || message->edited_at)) {
    return feed_of_message(tx, reader, message->id, start);
  }
  return fail(Errc::conflict, "the cursor is not from this message's stream, so nothing was posted",
              "to post a new message, leave out Last-Event-ID");
}

}  // namespace spoke::hub
