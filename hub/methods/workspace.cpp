#include <map>

#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestInstructions = 16 * kKiB;
constexpr std::int64_t kUsageDays = 30;
constexpr std::int64_t kMostUsageDays = 36500;

Result<Instructions> get_instructions(ReadCall& call, const Nothing& /*params*/) {
  return Instructions{load_instructions(call.tx)};
}

Result<Instructions> set_instructions(Call& call, const Instructions& params) {
  SPOKE_CHECK(check_size("text", params.text, kLongestInstructions));
  save_instructions(call.tx, params.text);
  call.tx.erased = true;
  append_event(call.tx, api::kInstructionsUpdated, params, {.latest_of = "instructions"});
  return params;
}

Spending& total_for(ReadTx& tx, const Run& run, std::map<std::string, Spending>& totals) {
  const auto [place, is_new] = totals.try_emplace(run.agent + " " + run.origin + " " +
                                                  run.agent_id.value + " " + run.origin_id.value);
  if (is_new) {
    place->second = {run.agent,
                     run.origin,
                     0,
                     0,
                     0,
                     0,
                     run.agent_id,
                     run.origin_id,
                     !principal_by_id(tx, run.agent_id),
                     !principal_by_id(tx, run.origin_id)};
  }
  return place->second;
}

Result<UsageList> list_usage(ReadCall& call, const UsageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  const std::int64_t days = params.days.value_or(kUsageDays);
  SPOKE_CHECK(check_range("days", days, 1, kMostUsageDays));
  std::map<std::string, Spending> totals;
  scan_runs(call.tx, {.seen_by = audience_filter(call.caller)}, {Order::desc},
            [&](const StoredRun& run) {
              if (run.created_at < call.tx.now - std::chrono::days(days)) return false;
              if (!run.started_at) return true;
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
      method(api::kInstructionsGet, get_instructions),
      method(api::kInstructionsSet, set_instructions),
      method(api::kUsageList, list_usage),
  };
}

}  // namespace spoke::hub
