#include "node/runs/policy.hpp"

#include <algorithm>

namespace spoke::node {

bool is_named_in(const Policy& policy, const PrincipalId& id) {
  return std::ranges::find(policy.grants, id, &Grant::member_id) != policy.grants.end();
}

Level level_of(const Policy& policy, const PrincipalId& owner, const PrincipalId& member) {
  if (member == owner) return policy.owner;
  const auto grant = std::ranges::find(policy.grants, member, &Grant::member_id);
  const Level level = grant == policy.grants.end() ? policy.others : grant->level;
  if (is_trigger(member)) return std::min(level, Level::write);
  return cannot_sign(member) ? std::min(level, std::max(Level::write, policy.others)) : level;
}

Level level_of(const Policy& policy, const PrincipalId& owner, const Run& run) {
  Level level = level_of(policy, owner, run.origin_id);
  for (const PrincipalId& member : run.chain_member_ids) {
    level = std::min(level, level_of(policy, owner, member));
  }
  // Otherwise a member who is refused by name could ask through a trigger of theirs.
  if (run.trigger && !is_named_in(policy, run.trigger->id)) {
    level = std::min(level, level_of(policy, owner, run.trigger->owner_id));
  }
  return as_approved(level, run);
}

Level as_approved(Level level, const Run& run) {
  if (level != Level::ask || !run.approved_level) return level;
  return std::clamp(*run.approved_level, Level::read, Level::write);
}

bool is_owner_alone(const Run& run, const PrincipalId& owner) {
  const auto is_owner = [&](const PrincipalId& id) { return id == owner; };
  return is_owner(run.origin_id) && std::ranges::all_of(run.chain_member_ids, is_owner);
}

void set_level(Policy& policy, const PrincipalId& owner, const Member& member, Level level) {
  std::erase_if(policy.grants, [&](const Grant& grant) { return grant.member_id == member.id; });
  if (member.id == owner) {
    policy.owner = level;
  } else {
    policy.grants.push_back({member.id, member.name, level});
  }
}

void drop_privileges(Policy& policy) {
  const Policy standard;
  policy.owner = std::min(policy.owner, standard.owner);
  policy.others = std::min(policy.others, standard.others);
  for (Grant& grant : policy.grants) grant.level = std::min(grant.level, standard.others);
}

}  // namespace spoke::node
