#include "hub/domain/permissions.hpp"

#include <algorithm>

namespace spoke::hub {

Level level_under(const AgentTerms& terms, const std::vector<PrincipalId>& members) {
  Level lowest = Level::full;
  for (const PrincipalId& member : members) {
    const auto named = std::ranges::find(terms.members, member, &MemberLevel::member_id);
    lowest = std::min(lowest, named == terms.members.end() ? terms.others : named->level);
  }
  return lowest;
}

std::vector<PrincipalId> askers_of(const Run& run, const PrincipalId& owner) {
  std::vector<PrincipalId> askers = run.chain_member_ids;
  std::erase(askers, owner);
  if (askers.empty()) askers.push_back(owner);
  return askers;
}

std::optional<Level> granted_level(const std::vector<ThreadGrant>& grants, const Run& run,
                                   const PrincipalId& owner, bool warned) {
  Level lowest = Level::full;
  for (const PrincipalId& asker : askers_of(run, owner)) {
    Level highest = Level::deny;
    for (const ThreadGrant& grant : grants) {
      const bool covers = grant.member == asker && (grant.warned || !warned) &&
                          (grant.from_isolated_run || !run.from_isolated_run);
      if (covers) highest = std::max(highest, grant.level);
    }
    lowest = std::min(lowest, highest);
  }
  return lowest == Level::deny ? std::nullopt : std::optional(lowest);
}

}  // namespace spoke::hub
