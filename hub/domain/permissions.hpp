#pragma once

#include <optional>
#include <vector>

#include "shared/api/catalogue.hpp"

// Who may do what with an agent, as far as the hub knows. The agent's node enforces it.
namespace spoke::hub {

// The lowest among them.
Level level_under(const AgentTerms& terms, const std::vector<PrincipalId>& members);

// An agent's owner has allowed one member for the rest of one thread.
struct ThreadGrant {
  PrincipalId member;
  Level level = Level::read;
  bool from_isolated_run = false;  // It also covers what isolated runs ask in their name.
  bool warned = false;             // The approval that made it had a warning.
};
BOOST_DESCRIBE_STRUCT(ThreadGrant, (), (member, level, from_isolated_run, warned))

// Whom an approval of the run is about: its chain without the owner, unless that leaves nobody.
std::vector<PrincipalId> askers_of(const Run& run, const PrincipalId& owner);

// Nothing unless every asker is covered. `warned` is whether the run's approval has a warning.
std::optional<Level> granted_level(const std::vector<ThreadGrant>& grants, const Run& run,
                                   const PrincipalId& owner, bool warned);

}  // namespace spoke::hub
