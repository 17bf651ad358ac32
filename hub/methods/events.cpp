#include "hub/store/rows/events.hpp"

#include "hub/dispatch/log_cursor.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "shared/api/run_events.hpp"

namespace spoke::hub {
namespace {

Result<Subscribed> subscribe(Call& call, const SubscribeParams& params) {
  const Workspace log = current_workspace(call.tx);
  const Seq after = params.after.value_or(log.last_seq);
  SPOKE_CHECK(check_cursor(call.tx, log, after, params.epoch));
  call.follow = Follow{after, call.caller.viewer};
  return Subscribed{log.last_seq, log.epoch};
}

Result<std::optional<Seq>> start_of(const ListEventsParams& params) {
  return params.cursor ? seq_cursor(params.cursor) : params.after;
}

EventList as_list(Page<Json>& page, const Workspace& log) {
  EventList list{page.take(), log.epoch, log.last_seq, page.next()};
  if (list.next_cursor) list.seq = list.events.back()["seq"].get<Seq>();
  return list;
}

Result<EventList> list(ReadCall& call, const ListEventsParams& params) {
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

Result<EventList> list_for_run(ReadCall& call, const RunEventsParams& params) {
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
      method(api::kEventsSubscribe, subscribe),
      method(api::kEventsList, list),
      method(api::kRunsEvents, list_for_run),
  };
}

}  // namespace spoke::hub
