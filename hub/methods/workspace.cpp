#include <map>

#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/method.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestInstructions = 16 * kKiB;
constexpr std::int64_t kUsageDays = 30;
constexpr std::int64_t kMostUsageDays = 36500;

Result<Instructions> get_instructions(Call& call, const Nothing& /*params*/) {
  return Instructions{load_instructions(call.tx)};
}

Result<Instructions> set_instructions(Call& call, const Instructions& params) {
  SPOKE_CHECK(check_size("text", params.text, kLongestInstructions));
  save_instructions(call.tx, params.text);
  append_event(call.tx, {"instructions.updated", as_json_text(params)});
  erase_earlier_settings(call.tx);
  return params;
}

struct UsageParams : PageParams {
  std::optional<std::int64_t> days;
};
BOOST_DESCRIBE_STRUCT(UsageParams, (PageParams), (days))

// A handle that has been freed may have a new holder, so it takes the ids to tell them apart.
struct Spending : spoke::Spending {
  PrincipalId agent_id;
  PrincipalId origin_id;
  bool former_agent = false;  // It no longer holds that handle.
  bool former_origin = false;
};
BOOST_DESCRIBE_STRUCT(Spending, (spoke::Spending),
                      (agent_id, origin_id, former_agent, former_origin))

struct UsageList {
  std::vector<Spending> usage;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(UsageList, (), (usage, next_cursor))

Spending& total_for(Tx& tx, const Run& run, std::map<std::string, Spending>& totals) {
  const auto [place, is_new] = totals.try_emplace(run.agent + " " + run.origin + " " +
                                                  run.agent_id.value + " " + run.origin_id.value);
  if (is_new) {
    place->second = {{run.agent, run.origin},
                     run.agent_id,
                     run.origin_id,
                     !principal_by_id(tx, run.agent_id),
                     !principal_by_id(tx, run.origin_id)};
  }
  return place->second;
}

Result<UsageList> list_usage(Call& call, const UsageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  const std::int64_t days = params.days.value_or(kUsageDays);
  SPOKE_CHECK(check_range("days", days, 1, kMostUsageDays));
  std::map<std::string, Spending> totals;
  scan_runs(call.tx, {Order::desc}, [&](const StoredRun& run) {
    if (run.created_at < call.tx.now - std::chrono::days(days)) return false;
    if (!run.started_at || !may_see_run(call.caller, run)) return true;
    Spending& total = total_for(call.tx, run, totals);
    const Usage usage = run.usage.value_or(Usage{});
    ++total.runs;
    total.input_tokens += usage.input_tokens;
    total.output_tokens += usage.output_tokens;
    total.cost_usd += usage.cost_usd.value_or(0);
    return true;
  });
  Page<Spending> page(limit);
  for (const auto& [key, total] : totals) {
    if (key > params.cursor.value_or("") && !page.add(total, key)) break;
  }
  return page.as<UsageList>();
}

}  // namespace

Methods workspace_methods() {
  return {
      method("instructions.get", {}, get_instructions, "The workspace's standing instructions."),
      method("instructions.set", {.role = Role::admin, .writes = true}, set_instructions,
             "Replace the standing instructions. An agent gets them once its owner accepts them."),
      method("usage.list", {}, list_usage,
             "Runs, tokens and cost by agent and origin, over the runs that the caller may see."),
  };
}

}  // namespace spoke::hub
