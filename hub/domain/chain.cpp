#include "hub/domain/chain.hpp"

#include <fmt/core.h>

#include "shared/base/lists.hpp"

namespace spoke::hub {

Chain new_chain(const MessageId& first, const PrincipalId& person) {
  return {.id = first, .origin = person, .members = {person}};
}

Chain chain_after(const Run& run, const PrincipalId& agent_owner) {
  Chain chain{.id = run.chain_id,
              .origin = run.origin_id,
              .members = run.chain_member_ids,
              .depth = run.depth,
              .run = run.id,
              .from_isolated_run = run.isolated || run.from_isolated_run};
  add_members(chain, {agent_owner});
  return chain;
}

void add_members(Chain& chain, const std::vector<PrincipalId>& members) {
  for (const PrincipalId& member : members) {
    if (!contains(chain.members, member)) chain.members.push_back(member);
  }
}

bool has_others_words(const Chain& chain, const PrincipalId& person) {
  return chain.from_isolated_run ||
         std::ranges::count(chain.members, person) != std::ssize(chain.members);
}

std::optional<RunError> spent_budget(const Chain& chain, std::int64_t runs_so_far,
                                     const ChainBudget& budget) {
  if (chain.depth < budget.depth && runs_so_far < budget.runs) return std::nullopt;
  const auto limit = chain.depth >= budget.depth ? fmt::format("{} requests deep", budget.depth)
                                                 : fmt::format("{} runs", budget.runs);
  return RunError{"loop_limit", fmt::format("this chain of requests reached its limit of {}; a "
                                            "person can continue it",
                                            limit)};
}

std::optional<RunError> spent_hourly_cap(std::int64_t runs_this_hour, const ChainBudget& budget) {
  if (runs_this_hour < budget.unprompted_per_hour) return std::nullopt;
  return RunError{
      "loop_limit",
      fmt::format("an agent may start {} runs an hour on its own; a person can still ask",
                  budget.unprompted_per_hour)};
}

}  // namespace spoke::hub
