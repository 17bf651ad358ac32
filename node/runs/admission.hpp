#pragma once

#include "node/isolation/shells.hpp"
#include "node/state/agent_settings.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::node {

// With the provider's default, for an agent whose owner has not chosen.
Isolate isolate_of(const AgentSettings& settings);
std::int64_t parallel_of(const AgentSettings& settings);

// On what terms a run may start.
struct Admission {
  Level level = Level::deny;  // `ask` until its owner has approved it.
  bool isolated = false;

  // Why isolation will not keep it from the owner's files, for which reason it has to ask.
  std::optional<std::string> warning;

  // The sandbox may have worked when the owner approved, so only an approval that showed the
  // warning counts.
  bool lacks_sandbox = false;
};

Admission admit(const AgentSettings& settings, const PrincipalId& owner, const Run& run,
                SandboxCheck& sandbox);

// What `admit` would say to each member, for the hub to show.
AgentTerms terms_of(const AgentSettings& settings, const PrincipalId& owner, SandboxCheck& sandbox);

}  // namespace spoke::node
