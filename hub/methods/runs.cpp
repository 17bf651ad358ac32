#include <fmt/core.h>

#include "hub/changes/corrections.hpp"
#include "hub/changes/runs.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/run_states.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/tasks.hpp"
#include "hub/store/rows/tools.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kStandardWaitMs = 30'000;
constexpr int kMostRetries = 50;

Result<OneRun> get(ReadCall& call, const RunParams& params) {
  SPOKE_TRY(run, find_run(call, params.run_id));
  return OneRun{with_answer(call.tx, std::move(run))};
}

// For a write. An answer that is longer than a message is fetched by a reader.
Result<OneRun> get_after_writing(Call& call, const RunParams& params) {
  SPOKE_TRY(run, find_run(call, params.run_id));
  if (with_short_answer(call.tx, run).truncated) {
    call.next = step([params](ReadCall& next) { return get(next, params); });
    return OneRun{std::move(run)};
  }
  return OneRun{with_answer(call.tx, std::move(run))};
}

Result<OneRun> wait(ReadCall& call, const WaitParams& params) {
  SPOKE_TRY(patience, allowed_wait(call, "timeoutMs", params.timeout_ms.value_or(kStandardWaitMs)));
  SPOKE_TRY(run, find_run(call, params.run_id));
  if (!is_final(run.status)) call.wait = patience;
  return OneRun{call.wait ? StoredRun() : with_answer(call.tx, std::move(run))};
}

Result<OneRun> cancel(Call& call, const RunParams& params) {
  const Caller& caller = call.caller;
  SPOKE_TRY(run, find_run(call, params.run_id));
  if (is_final(run.status)) return get_after_writing(call, params);
  const bool allowed = caller.run ? run.parent_run_id == caller.run->id
                                  : may_cancel(run, run.owner_id, caller.self.id, caller.role);
  if (!allowed) return may_not_cancel();
  cancel_run(call.tx, run);
  return get_after_writing(call, params);
}

Result<StoredRun> first_attempt(ReadTx& tx, StoredRun run) {
  for (int retries = 0; retries < kMostRetries; ++retries) {
    auto earlier = run.retry_of ? run_by_id(tx, *run.retry_of) : std::nullopt;
    if (!earlier) return run;
    run = std::move(*earlier);
  }
  return fail(Errc::conflict, fmt::format("the request has had its {} retries", kMostRetries),
              "ask with a new message");
}

// The new run is in its requester's name, so nobody else may revive what they withdrew.
Result<> check_may_retry(ReadCall& call, const StoredRun& first) {
  if (!may_cancel(first, first.owner_id, call.caller.self.id, Role::member)) {
    return fail(Errc::forbidden,
                "a run can be retried only by who asked for it or its agent's owner");
  }
  for (const PrincipalId& id : first.chain_member_ids) {
    const auto member = principal_by_id(call.tx, id);
    if (!member || member->role < Role::member) {
      return fail(Errc::conflict, "who asked for it can no longer ask", "ask with a new message");
    }
  }
  if (first.task_id) return fail(Errc::conflict, "the run is a task's", "retry the task");
  SPOKE_CHECK(find_channel_to_post(call, first.channel_id.value));
  if (is_invocable(call.tx, first.agent_id)) return {};
  return fail(Errc::conflict, first.agent + " can no longer be invoked");
}

// A run has one retry, so two people who press the button together start one run.
Result<OneRun> retry(Call& call, const RetryParams& params) {
  Tx& tx = call.tx;
  SPOKE_TRY(run, find_run(call, params.run_id));
  if (!is_final(run.status) || run.status == RunStatus::completed) {
    return fail(Errc::conflict, fmt::format("the run is {}", name_of(run.status)),
                "only one that ended without completing can be retried");
  }
  for (const StoredRun& other : find_runs(tx, {.message = run.message_id})) {
    if (other.retry_of == run.id) return get_after_writing(call, {other.id});
  }
  SPOKE_TRY(first, first_attempt(tx, run));
  SPOKE_CHECK(check_may_retry(call, first));
  const auto request = message_by_id(tx, run.message_id);
  if (!request) return fail(Errc::conflict, "there is no message to ask with again");

  // A trigger's request has no signature that a retry could add to, so it stays the trigger's
  // alone.
  const PrincipalId& origin =
      is_trigger(first.requester_id) ? first.requester_id : call.caller.self.id;
  Chain chain = new_chain({new_id("msg", tx.now)}, origin);
  add_members(chain, first.chain_member_ids);
  chain.from_isolated_run = first.from_isolated_run;
  const Run again = queue_run(tx, *request, run.agent_id, chain, run.id, run.fresh);
  set_retry_signature(tx, again.id, params.signature);
  return OneRun{again};
}

Result<Steered> steer(Call& call, const SteerParams& params) {
  const Author& self = call.caller.self;
  SPOKE_CHECK(check_message_text(params.text, call.tx.limits.input));
  SPOKE_TRY(run, find_run(call, params.run_id));
  if (self.id != run.requester_id && self.id != run.owner_id) {
    return fail(Errc::forbidden,
                "a run can be steered only by who asked for it or its agent's owner");
  }
  if (is_final(run.status)) {
    return fail(Errc::conflict, fmt::format("the run is already {}", name_of(run.status)),
                "reply in its thread");
  }
  if (tool_call_of(call.tx, run.id))
    return fail(Errc::conflict, "a tool's run takes no correction");
  if (run.pending_corrections.size() >= kMostPendingCorrections) {
    return fail(Errc::conflict,
                fmt::format("{} corrections are waiting for this run, which is the limit",
                            kMostPendingCorrections));
  }
  SPOKE_TRY(channel, find_channel_to_post(call, run.channel_id.value));
  return post_correction(call.tx, run,
                         {.channel = std::move(channel),
                          .thread_id = run.thread_id,
                          .author = self,
                          .text = params.text,
                          .signature = params.signature});
}

Result<Nothing> await(Call& call, const WaitParams& params) {
  const std::int64_t patience = params.timeout_ms.value_or(kStandardWaitMs);
  SPOKE_CHECK(check_range("timeoutMs", patience, 0, kLongestWait.count()));
  SPOKE_TRY(run, find_run(call, params.run_id));
  await_run(call.tx, call.caller.run, run, Duration(patience));
  return Nothing{};
}

Result<RunList> list(ReadCall& call, const ListRunsParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  SPOKE_TRY(from, page_start(params));
  SPOKE_TRY(agent_id, agent_filter(call.tx, params.agent));
  Page<Run> page(limit);
  const PrincipalId& self = call.caller.self.id;
  const RunFilter filter{.thread = params.thread_id,
                         .agent = agent_id,
                         .status = params.status,
                         .seen_by = audience_filter(call.caller),
                         .unfinished = params.status && !is_final(*params.status),
                         .unseen_by = params.unseen ? std::optional(self) : std::nullopt};
  scan_runs(call.tx, filter, from, [&](StoredRun run) {
    if (!may_see_run(call.caller, run)) return true;
    // Reading an answer is not looking at its change.
    if (params.unseen && !run.change && !run.change_pending &&
        load_read_mark(call.tx, self, run.channel_id) >= run.answer_seq.value_or(run.seq + 1)) {
      return true;
    }
    const Run shown = with_short_answer(call.tx, std::move(run));
    return page.add(shown, std::to_string(shown.seq), text_bytes(shown));
  });
  return page.as<RunList>();
}

Result<RunChain> chain(ReadCall& call, const RunParams& params) {
  SPOKE_TRY(run, find_run(call, params.run_id));
  RunChain found;
  for (const StoredRun& each : find_runs(call.tx, {.chain = run.chain_id})) {
    if (each.origin_id != call.caller.self.id && !may_see_run(call.caller, each)) continue;
    found.runs.push_back({each.id, each.parent_run_id, each.agent, each.status, each.usage});
    if (each.started_at) found.total.add(each.usage);
  }
  return found;
}

Result<Nothing> mark_seen(Call& call, const SeenParams& params) {
  constexpr std::int64_t kMostMarked = 200;
  SPOKE_CHECK(check_range("runIds", std::ssize(params.run_ids), 0, kMostMarked));
  const PrincipalId& self = call.caller.self.id;
  bool has_change = false;
  for (const RunId& id : params.run_ids) {
    set_unseen(call.tx, id, self, false);
    has_change = has_change || find_run(call, id).value_or(StoredRun{}).change;
  }
  if (has_change) append_event(call.tx, api::kChangeSeen, {}, {.audience = {self}});
  return {};
}

}  // namespace

Methods run_methods() {
  return {
      method(api::kRunsChain, chain), method(api::kRunsMarkSeen, mark_seen),
      method(api::kRunsGet, get),     method(api::kRunsList, list),
      method(api::kRunsWait, wait),   method(api::kRunsCancel, cancel),
      method(api::kRunsRetry, retry), method(api::kRunsAwait, await),
      method(api::kRunsSteer, steer),
  };
}

}  // namespace spoke::hub
