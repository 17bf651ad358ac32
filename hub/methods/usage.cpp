#include <map>

#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kUsageDays = 30;
constexpr std::int64_t kMostUsageDays = 36500;

Spending& spending_for(ReadTx& tx, const Run& run, std::map<std::string, Spending>& all) {
  const auto [place, is_new] = all.try_emplace(run.agent + " " + run.origin + " " +
                                               run.agent_id.value + " " + run.origin_id.value);
  if (is_new) {
    place->second = {{},
                     run.agent,
                     run.origin,
                     run.agent_id,
                     run.origin_id,
                     !principal_by_id(tx, run.agent_id),
                     !principal_by_id(tx, run.origin_id)};
  }
  return place->second;
}

std::string start_of(UsagePeriod period, TimePoint time) {
  auto day = std::chrono::floor<std::chrono::days>(time);
  if (period == UsagePeriod::week) day -= std::chrono::weekday(day) - std::chrono::Monday;
  const std::string date = format_time(day).substr(0, 10);
  return period == UsagePeriod::month ? date.substr(0, 8) + "01" : date;
}

Result<UsageList> list_usage(ReadCall& call, const UsageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  const std::int64_t days = params.days.value_or(kUsageDays);
  SPOKE_CHECK(check_range("days", days, 1, kMostUsageDays));
  const bool is_admin = call.caller.role == Role::admin && !call.caller.run;
  std::map<std::string, Spending> all;
  std::map<std::string, UsageTotal> periods;
  UsageTotal total;
  scan_runs(call.tx, {.seen_by = is_admin ? std::nullopt : audience_filter(call.caller)},
            {Order::desc}, [&](const StoredRun& run) {
              if (run.created_at < call.tx.now - std::chrono::days(days)) return false;
              if (!run.started_at) return true;
              spending_for(call.tx, run, all).add(run.usage);
              total.add(run.usage);
              if (params.period) periods[start_of(*params.period, run.created_at)].add(run.usage);
              return true;
            });
  Page<Spending> page(limit);
  for (const auto& [key, spending] : all) {
    if (key > params.cursor.value_or("") && !page.add(spending, key)) break;
  }
  UsageList list{page.take(), page.next(), total};
  for (const auto& [start, used] : periods) list.periods.push_back({used, start});
  return list;
}

}  // namespace

Methods usage_methods() {
  return {method(api::kUsageList, list_usage)};
}

}  // namespace spoke::hub
