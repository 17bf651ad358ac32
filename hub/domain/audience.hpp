#pragma once

#include <algorithm>
#include <vector>

#include "shared/base/id.hpp"
#include "shared/base/lists.hpp"

namespace spoke::hub {

// Who may read something: a DM's parties and their owners. Empty means the whole workspace.
using Audience = std::vector<PrincipalId>;

// Whose eyes a reader stands for. A run has several: its agent's and its requesters'.
using Viewer = std::vector<PrincipalId>;

inline bool may_see(const Viewer& viewer, const Audience& audience) {
  return audience.empty() ||
         std::ranges::all_of(viewer, [&](const PrincipalId& id) { return contains(audience, id); });
}

}  // namespace spoke::hub
