#include "hub/domain/run_states.hpp"
#include "hub/methods/lookup.hpp"
#include "hub/methods/method.hpp"
#include "hub/methods/paging.hpp"
#include "hub/methods/run_life.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kStandardWaitMs = 30'000;

struct RunParams {
  RunId run_id;
};
BOOST_DESCRIBE_STRUCT(RunParams, (), (run_id))

Result<OneRun> get(Call& call, const RunParams& params) {
  SPOKE_TRY(run, find_run(call, params.run_id));
  return OneRun{with_answer(call.tx, std::move(run))};
}

struct WaitParams : RunParams {
  std::optional<std::int64_t> timeout_ms;
};
BOOST_DESCRIBE_STRUCT(WaitParams, (RunParams), (timeout_ms))

Result<OneRun> wait(Call& call, const WaitParams& params) {
  SPOKE_TRY(patience, allowed_wait(call, "timeoutMs", params.timeout_ms.value_or(kStandardWaitMs)));
  SPOKE_TRY(run, find_run(call, params.run_id));
  if (!is_final(run.status)) call.wait = patience;
  return OneRun{call.wait ? Run() : with_answer(call.tx, std::move(run))};
}

Result<OneRun> cancel(Call& call, const RunParams& params) {
  const Caller& caller = call.caller;
  SPOKE_TRY(run, find_run(call, params.run_id));
  if (is_final(run.status)) return get(call, params);
  const bool allowed = caller.run ? run.parent_run_id == caller.run->id
                                  : may_cancel(run, run.owner_id, caller.self.id, caller.role);
  if (!allowed) return may_not_cancel();
  cancel_run(call, run);
  return get(call, params);
}

Result<Nothing> await(Call& call, const WaitParams& params) {
  const std::int64_t patience = params.timeout_ms.value_or(kStandardWaitMs);
  SPOKE_CHECK(check_range("timeoutMs", patience, 0, kLongestWait.count()));
  SPOKE_TRY(run, find_run(call, params.run_id));
  await_run(call, run, Duration(patience));
  return Nothing{};
}

struct ListParams : OrderedPageParams {
  std::optional<std::string> agent;
  std::optional<ThreadId> thread_id;
  std::optional<RunStatus> status;
};
BOOST_DESCRIBE_STRUCT(ListParams, (OrderedPageParams), (agent, thread_id, status))

// They are few, and a walk through every run in order would read all history to find them.
void scan_unfinished(Tx& tx, const From& from, const Visit<StoredRun>& visit) {
  auto runs = unfinished_runs(tx);
  const Seq sign = from.order == Order::asc ? 1 : -1;
  std::ranges::sort(runs, {}, [&](const StoredRun& run) { return sign * run.seq; });
  for (StoredRun& run : runs) {
    if (sign * run.seq > sign * bound_of(from) && !visit(std::move(run))) return;
  }
}

Result<RunList> list(Call& call, const ListParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  SPOKE_TRY(from, page_start(params));
  std::optional<PrincipalId> agent_id;
  if (params.agent) {
    SPOKE_TRY(agent, find_agent(call.tx, *params.agent));
    agent_id = agent.id;
  }
  Page<Run> page(limit);
  const Visit<StoredRun> add = [&](StoredRun run) {
    if (!may_see_run(call.caller, run) || agent_id.value_or(run.agent_id) != run.agent_id ||
        params.status.value_or(run.status) != run.status) {
      return true;
    }
    const Run shown = cut_answer(with_answer(call.tx, std::move(run)), call.limits);
    return page.add(shown, std::to_string(shown.seq), shown.text.size());
  };
  if (params.thread_id) {
    scan_runs_in_thread(call.tx, *params.thread_id, from, add);
  } else if (params.status && !is_final(*params.status)) {
    scan_unfinished(call.tx, from, add);
  } else {
    scan_runs(call.tx, from, add);
  }
  return page.as<RunList>();
}

}  // namespace

Methods run_methods() {
  return {
      method("runs.get", {.agents = true}, get, "One run, with its whole answer so far."),
      method("runs.list", {.agents = true}, list, "Runs, by agent, thread or status."),
      method("runs.wait", {.agents = true, .waits = true}, wait,
             "The run once it has ended, or as it is when the time runs out."),
      method("runs.cancel", {.role = Role::member, .writes = true, .agents = true}, cancel,
             "Cancel a run and all that it caused. A finished run comes back unchanged."),
      method("runs.await", {.writes = true, .agents = true, .nodes_only = true, .unmetered = true},
             await,
             "Say that the calling run waits for this one, which fails if that would deadlock."),
  };
}

}  // namespace spoke::hub
