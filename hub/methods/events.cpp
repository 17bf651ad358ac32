#include "hub/store/rows/events.hpp"

#include "hub/dispatch/log_cursor.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/method.hpp"
#include "hub/dispatch/paging.hpp"
#include "shared/api/run_events.hpp"

namespace spoke::hub {
namespace {

struct SubscribeParams {
  std::optional<Seq> after;
  std::optional<std::string> epoch;
};
BOOST_DESCRIBE_STRUCT(SubscribeParams, (), (after, epoch))

struct Subscribed {
  Seq seq = 0;
  std::string epoch;
};
BOOST_DESCRIBE_STRUCT(Subscribed, (), (seq, epoch))

Result<Subscribed> subscribe(Call& call, const SubscribeParams& params) {
  const Workspace log = current_workspace(call.tx);
  const Seq after = params.after.value_or(log.last_seq);
  SPOKE_CHECK(check_cursor(call.tx, log, after, params.epoch));
  call.follow = Follow{after, call.caller.viewer};
  return Subscribed{log.last_seq, log.epoch};
}

struct ListParams : PageParams {
  std::optional<Seq> after;
  std::optional<std::string> epoch;
  std::optional<std::int64_t> wait_ms;
};
BOOST_DESCRIBE_STRUCT(ListParams, (PageParams), (after, epoch, wait_ms))

Result<std::optional<Seq>> start_of(const ListParams& params) {
  return params.cursor ? seq_cursor(params.cursor) : params.after;
}

EventList as_list(Page<Json>& page, const Workspace& log) {
  EventList list{page.take(), log.epoch, log.last_seq, page.next()};
  if (list.next_cursor) list.seq = list.events.back()["seq"].get<Seq>();
  return list;
}

Result<EventList> list(Call& call, const ListParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  SPOKE_TRY(wait, allowed_wait(call, "waitMs", params.wait_ms.value_or(0)));
  SPOKE_TRY(after, start_of(params));
  if (!after) return fail(Errc::invalid_request, "`after` is required");
  const Workspace log = current_workspace(call.tx);
  SPOKE_CHECK(check_cursor(call.tx, log, *after, params.epoch));
  Page<Json> page(limit);
  scan_events(call.tx, *after, [&](const LoggedEvent& event) {
    return !may_see(call.caller.viewer, event.audience) ||
           page.add(parse_json(event.frame).value(), std::to_string(event.seq), event.frame.size());
  });
  if (page.empty()) call.wait = wait;
  return as_list(page, log);
}

struct RunEventsParams : ListParams {
  RunId run_id;
  bool snapshots = false;
};
BOOST_DESCRIBE_STRUCT(RunEventsParams, (ListParams), (run_id, snapshots))

Result<EventList> list_for_run(Call& call, const RunEventsParams& params) {
  SPOKE_TRY(limit, page_limit(params, std::numeric_limits<std::int64_t>::max()));
  SPOKE_TRY(wait, allowed_wait(call, "waitMs", params.wait_ms.value_or(0)));
  SPOKE_TRY(start, start_of(params));
  SPOKE_TRY(run, find_run(call, params.run_id));
  const Seq after = std::max(start.value_or(0), run.seq - 1);
  const Workspace log = current_workspace(call.tx);
  SPOKE_CHECK(check_cursor(call.tx, log, after, params.epoch));
  // A snapshot is made of every delta before it.
  if (params.snapshots) SPOKE_CHECK(check_cursor(call.tx, log, run.seq - 1, params.epoch));

  std::string text = params.snapshots ? fold_answer(call.tx, run.id, after) : "";
  Page<Json> page(limit);
  scan_run_events(call.tx, run.id, after, [&](const LoggedEvent& event) {
    Json frame = parse_json(event.frame).value();
    if (params.snapshots && event.name == AssistantDelta::kName) {
      apply_delta(text, decode<AssistantDelta>(frame["payload"]).value());
      frame["payload"]["text"] = text;
    }
    return page.add(std::move(frame), std::to_string(event.seq), event.frame.size() + text.size());
  });
  if (page.empty() && !is_final(run.status)) call.wait = wait;
  return as_list(page, log);
}

}  // namespace

Methods event_methods() {
  return {
      method("events.subscribe", {.websocket = true, .essential = true}, subscribe,
             "Replay the log after a cursor, then follow it live."),
      method("events.list", {.agents = true, .waits = true}, list,
             "A page of the log; with `waitMs`, a long poll."),
      method("runs.events", {.agents = true, .waits = true}, list_for_run,
             "One run's events; with `waitMs`, a long poll."),
  };
}

}  // namespace spoke::hub
