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

struct UsageParams : PageParams {
  std::optional<std::int64_t> days;
};
BOOST_DESCRIBE_STRUCT(UsageParams, (PageParams), (days))

// A handle that has been freed may have a new holder, so it takes the ids to tell them apart.
struct Spending {
  std::string agent;
  std::string origin;  // The person who began the chain.
  std::int64_t runs = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  double cost_usd = 0;
  PrincipalId agent_id;
  PrincipalId origin_id;
  bool former_agent = false;  // It no longer holds that handle.
  bool former_origin = false;
};
BOOST_DESCRIBE_STRUCT(Spending, (),
                      (agent, origin, runs, input_tokens, output_tokens, cost_usd, agent_id,
                       origin_id, former_agent, former_origin))

struct UsageList {
  std::vector<Spending> usage;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(UsageList, (), (usage, next_cursor))

namespace api {

inline constexpr Read<Nothing, Instructions> kInstructionsGet{
    "instructions.get", {}, "The workspace's standing instructions."};

inline constexpr Write<Instructions, Instructions> kInstructionsSet{
    "instructions.set",
    {.role = Role::admin},
    "Replace the standing instructions. An agent gets them once its owner accepts them."};

inline constexpr Read<UsageParams, UsageList> kUsageList{
    "usage.list",
    {},
    "Runs, tokens and cost by agent and origin, over the runs that the caller may see."};

inline constexpr Event<Instructions> kInstructionsUpdated{"instructions.updated"};

}  // namespace api
}  // namespace spoke
