#pragma once

#include "node/state/agent_settings.hpp"

namespace spoke::node {

// Whether the owner has given them a level of their own.
bool is_named_in(const Policy& policy, const PrincipalId& id);

Level level_of(const Policy& policy, const PrincipalId& owner, const PrincipalId& member);

// The lowest among everyone in the run's chain, so that nobody gains by asking through another's
// agent.
Level level_of(const Policy& policy, const PrincipalId& owner, const Run& run);

// `ask` becomes what the owner approved, and never more than `write`.
Level as_approved(Level level, const Run& run);

// Whether nobody else is in the run's chain.
bool is_owner_alone(const Run& run, const PrincipalId& owner);

void set_level(Policy& policy, const PrincipalId& owner, const Member& member, Level level);

// Lowers each level to its default, unless it is lower already.
void drop_privileges(Policy& policy);

}  // namespace spoke::node
