#pragma once

#include <string>
#include <vector>

#include "shared/api/records.hpp"

namespace spoke::hub {

// What decides which agents a message wakes.
struct Waking {
  Author author;
  bool is_answer = false;  // It is the reply of a run that has completed.
  bool mentions_everyone = false;
  std::vector<PrincipalId> mentioned;      // People too.
  std::vector<PrincipalId> agents;         // Those that can be invoked, of whom the rest speaks.
  std::vector<PrincipalId> parties;        // Empty unless the channel is a DM.
  std::vector<PrincipalId> thread_agents;  // Those asked in this thread before.
};

std::vector<PrincipalId> agents_to_wake(const Waking& message);

}  // namespace spoke::hub
