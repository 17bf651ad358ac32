#pragma once

#include "node/isolation/shells.hpp"
#include "node/state/agent_settings.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::node {

// The owner's choice, or else the provider's default.
Isolate isolate_of(const AgentSettings& settings);
std::int64_t parallel_of(const AgentSettings& settings);

// On what terms a run may start.
struct Admission {
  Level level = Level::deny;  // `ask` until its owner has approved it.
  bool isolated = false;

  // Set if isolation does not protect the owner's files. The run then needs approval.
  std::optional<std::string> warning;

  bool live = false;  // It goes into the open terminal. The runner decides that, not `admit`.
};

Admission admit(const AgentSettings& settings, const PrincipalId& owner, const Run& run,
                SandboxCheck& sandbox);

// Which of a run's words may go into its agent's open terminal. A turn there has the terminal's
// permissions, which no level binds.
enum class LiveWords {
  none,
  request,  // The owner has read the request and approved it for the terminal.
  thread,   // They are all the owner's, so its history and files go too.
};

LiveWords live_words(const AgentSettings& settings, const PrincipalId& owner, const Run& run);

// What `admit` would say to each member, for the hub to show.
AgentTerms terms_of(const AgentSettings& settings, const PrincipalId& owner, SandboxCheck& sandbox);

}  // namespace spoke::node
