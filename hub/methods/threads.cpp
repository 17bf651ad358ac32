#include "hub/changes/runs.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/method.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/run_states.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kRepliesShown = 3;
constexpr std::size_t kRunsShown = 10;

// How a thread begins and how it ends, oldest first.
Excerpt excerpt_of(Call& call, const Message& first) {
  Excerpt excerpt;
  scan_thread(call.tx, first.thread_id, {Order::desc}, [&](StoredMessage message) {
    if (message.id != first.id) excerpt.messages.push_back(std::move(message));
    return excerpt.messages.size() < kRepliesShown;
  });
  excerpt.messages.push_back(first);
  const auto add_run = [&](StoredRun run) {
    excerpt.runs.push_back(cut_answer(with_answer(call.tx, std::move(run)), call.limits));
    return excerpt.runs.size() < kRunsShown;
  };
  scan_runs_in_thread(call.tx, first.thread_id, {Order::desc}, add_run);
  if (excerpt.runs.size() == kRunsShown) {
    for (StoredRun& run : unfinished_runs_before(call.tx, excerpt.runs.back()))
      add_run(std::move(run));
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

Result<ThreadList> list(Call& call, const ListThreadsParams& params) {
  SPOKE_TRY(limit, page_limit(params, kShortPage));
  SPOKE_TRY(from, page_start(params));
  SPOKE_TRY(channel, find_channel(call, params.channel));
  Page<Thread> page(limit);
  Excerpt all;
  scan_thread_starts(call.tx, channel.id, from, [&](const StoredMessage& first) {
    Excerpt excerpt = params.expand ? excerpt_of(call, first) : Excerpt();
    if (!page.add(summarise_thread(call.tx, first), std::to_string(first.seq),
                  text_bytes(excerpt))) {
      return false;
    }
    std::ranges::move(excerpt.messages, std::back_inserter(all.messages));
    std::ranges::move(excerpt.runs, std::back_inserter(all.runs));
    return true;
  });
  return ThreadList{std::move(all), page.take(), page.next()};
}

Result<ThreadDetail> get(Call& call, const GetThreadParams& params) {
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

Result<CancelledRuns> cancel(Call& call, const ThreadParams& params) {
  const Caller& caller = call.caller;
  SPOKE_CHECK(find_thread(call, params.thread_id));
  CancelledRuns cancelled;
  bool refused = false;
  for (const StoredRun& run : runs_in_thread(call.tx, params.thread_id)) {
    if (!may_cancel(run, run.owner_id, caller.self.id, caller.role)) {
      refused = refused || !is_final(run.status);
      continue;
    }
    for (StoredRun& ended : cancel_run(call, run)) {
      if (may_see_run(caller, ended))
        cancelled.runs.push_back(cut_answer(std::move(ended), call.limits));
    }
  }
  if (refused && cancelled.runs.empty()) return may_not_cancel();
  return cancelled;
}

}  // namespace

Methods thread_methods() {
  return {
      method(api::kThreadsList, list),
      method(api::kThreadsGet, get),
      method(api::kThreadsCancel, cancel),
  };
}

}  // namespace spoke::hub
