#include "hub/store/rows/threads.hpp"
#include "hub/changes/runs.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/run_states.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kRepliesShown = 3;
constexpr std::size_t kRunsShown = 10;

// How a thread begins and how it ends, oldest first.
Excerpt excerpt_of(ReadCall& call, const Message& first) {
  Excerpt excerpt;
  scan_thread(call.tx, first.thread_id, {Order::desc}, [&](StoredMessage message) {
    if (message.id != first.id) excerpt.messages.push_back(std::move(message));
    return excerpt.messages.size() < kRepliesShown;
  });
  excerpt.messages.push_back(first);
  const auto add_run = [&](StoredRun run) {
    excerpt.runs.push_back(with_short_answer(call.tx, std::move(run)));
    return excerpt.runs.size() < kRunsShown;
  };
  scan_runs(call.tx, {.thread = first.thread_id}, {Order::desc}, add_run);
  if (excerpt.runs.size() == kRunsShown) {
    scan_runs(call.tx, {.thread = first.thread_id, .unfinished = true},
              {Order::desc, excerpt.runs.back().seq}, [&](StoredRun run) {
                add_run(std::move(run));
                return true;
              });
  }
  std::ranges::reverse(excerpt.messages);
  std::ranges::reverse(excerpt.runs);
  return excerpt;
}

std::size_t text_bytes(const Excerpt& excerpt) {
  std::size_t bytes = 0;
  for (const Message& message : excerpt.messages) bytes += message.text.size();
  for (const Run& run : excerpt.runs) bytes += hub::text_bytes(run);
  return bytes;
}

Result<ThreadList> list(ReadCall& call, const ListThreadsParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(from, page_start(params));
  SPOKE_TRY(channel, find_channel(call, params.channel));
  Page<Thread> page(limit);
  Excerpt all;
  scan_thread_starts(call.tx, channel.id, from, [&](const StoredMessage& first) {
    Excerpt excerpt = params.expand ? excerpt_of(call, first) : Excerpt();
    const Thread thread = summarise_thread(call.tx, first);
    if (!page.add(thread, std::to_string(thread.seq), text_bytes(excerpt))) return false;
    std::ranges::move(excerpt.messages, std::back_inserter(all.messages));
    std::ranges::move(excerpt.runs, std::back_inserter(all.runs));
    return true;
  });
  return ThreadList{std::move(all), page.take(), page.next()};
}

Result<ThreadDetail> get(ReadCall& call, const GetThreadParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  SPOKE_TRY(from, page_start(params));
  SPOKE_TRY(first, find_thread(call, params.thread_id));
  if (params.channel) {
    SPOKE_TRY(channel, find_channel(call, *params.channel));
    if (channel.id != first.channel_id) return not_found("thread", params.thread_id.value);
  }
  Page<Message> page(limit);
  scan_thread(call.tx, params.thread_id, from,
              [&](StoredMessage message) { return add_message(page, std::move(message)); });
  return ThreadDetail{summarise_thread(call.tx, first), page.take(), page.next()};
}

// How far `threads.cancel` has got. A thread can have more runs than one slice takes.
struct Cancelling {
  ThreadId thread;
  Seq last_seq = 0;  // Later runs were asked for after the call.
  Seq reached = 0;
  CancelledRuns shown;
  bool ended_any = false;
  bool refused_any = false;
};

Result<CancelledRuns> cancel_slice(Call& call, Cancelling& state) {
  const Caller& caller = call.caller;
  const bool is_done =
      for_each_run(call.tx, {.thread = state.thread}, state.reached, [&](const StoredRun& run) {
        if (run.seq > state.last_seq) return;
        if (!may_cancel(run, run.owner_id, caller.self.id, caller.role)) {
          state.refused_any = state.refused_any || !is_final(run.status);
          return;
        }
        for (StoredRun& ended : cancel_run(call.tx, run)) {
          state.ended_any = true;
          if (may_see_run(caller, ended)) state.shown.runs.push_back(std::move(ended));
        }
      });
  if (is_done && state.refused_any && !state.ended_any) return may_not_cancel();
  const auto rest = std::make_shared<Cancelling>(std::move(state));
  // The list can be long, so a reader turns it into JSON.
  const auto answer = [rest](ReadCall&) -> Result<CancelledRuns> { return std::move(rest->shown); };
  call.next =
      is_done ? step(answer) : step([rest](Call& next) { return cancel_slice(next, *rest); });
  return CancelledRuns{};
}

Result<CancelledRuns> cancel(Call& call, const ThreadParams& params) {
  SPOKE_CHECK(find_thread(call, params.thread_id));
  Cancelling state{params.thread_id, current_workspace(call.tx).last_seq};
  return cancel_slice(call, state);
}

}  // namespace

Methods thread_methods() {
  return {
      method(api::kThreadsList, list),
      method(api::kThreadsGet, get),
      method(api::kThreadsCancel, cancel).with_steps_if([](const Json&) { return true; }),
  };
}

}  // namespace spoke::hub
