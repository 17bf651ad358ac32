#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// A workspace's standing instructions, and what its runs have cost.
namespace spoke {

struct Instructions {
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Instructions, (), (text))

struct InstructionsState : Instructions {
  std::vector<NodeId> not_accepted_on;  // The machines whose agents do not get them yet.
};
BOOST_DESCRIBE_STRUCT(InstructionsState, (Instructions), (not_accepted_on))

struct SetInstructionsParams : Instructions {
  std::optional<std::string> previous;
};
BOOST_DESCRIBE_STRUCT(SetInstructionsParams, (Instructions), (previous))

struct AcceptedInstructions {
  std::string digest;
};
BOOST_DESCRIBE_STRUCT(AcceptedInstructions, (), (digest))

BOOST_DEFINE_ENUM_CLASS(UsagePeriod, day, week, month)

struct UsageParams : PageParams {
  std::optional<std::int64_t> days;
  std::optional<UsagePeriod> period;
};
BOOST_DESCRIBE_STRUCT(UsageParams, (PageParams), (days, period))

// What runs have used, as far as their providers have said.
struct UsageTotal {
  void add(const std::optional<Usage>& usage) {
    const Usage used = usage.value_or(Usage{});
    ++runs;
    input_tokens += used.input_tokens;
    output_tokens += used.output_tokens;
    if (used.cost_usd) cost_usd.emplace(cost_usd.value_or(0) + *used.cost_usd);
    if (!used.cost_usd) runs_without_cost = runs_without_cost.value_or(0) + 1;
  }

  std::int64_t runs = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  Nullable<double> cost_usd;                      // Null if no run has a known cost.
  std::optional<std::int64_t> runs_without_cost;  // Absent if there are none.
};
BOOST_DESCRIBE_STRUCT(UsageTotal, (),
                      (runs, input_tokens, output_tokens, cost_usd, runs_without_cost))

// A handle that has been freed may have a new holder, so it takes the ids to tell them apart.
struct Spending : UsageTotal {
  std::string agent;
  std::string origin;  // The person who began the chain.
  PrincipalId agent_id;
  PrincipalId origin_id;
  bool former_agent = false;  // It no longer holds that handle.
  bool former_origin = false;
};
BOOST_DESCRIBE_STRUCT(Spending, (UsageTotal),
                      (agent, origin, agent_id, origin_id, former_agent, former_origin))

struct PeriodUsage : UsageTotal {
  std::string start;  // A date in UTC. A week starts on Monday.
};
BOOST_DESCRIBE_STRUCT(PeriodUsage, (UsageTotal), (start))

// `total` and `periods` cover every page.
struct UsageList {
  std::vector<Spending> usage;
  Cursor next_cursor;
  std::optional<UsageTotal> total;
  std::vector<PeriodUsage> periods;
};
BOOST_DESCRIBE_STRUCT(UsageList, (), (usage, next_cursor, total, periods))

namespace api {

inline constexpr Read<Nothing, InstructionsState> kInstructionsGet{
    "instructions.get", {}, "The workspace's standing instructions."};

inline constexpr Write<SetInstructionsParams, Instructions> kInstructionsSet{
    "instructions.set",
    {.role = Role::admin},
    "Replace the standing instructions. An agent gets them once its owner accepts them. "
    "With `previous`, it is a `conflict` if that is no longer their text."};

inline constexpr Write<AcceptedInstructions, Nothing> kInstructionsReport{
    "instructions.report",
    {.nodes_only = true, .since = 5},
    "Say which text this machine's owner has accepted."};

inline constexpr Read<UsageParams, UsageList> kUsageList{
    "usage.list",
    {},
    "Runs, tokens and cost by agent and person, in total and by `period`. An admin's counts every "
    "run, and others' those that they may see."};

inline constexpr Event<Instructions> kInstructionsUpdated{"instructions.updated"};
inline constexpr Event<Nothing> kInstructionsAccepted{"instructions.accepted"};

}  // namespace api
}  // namespace spoke
