#include "hub/domain/waking.hpp"

#include "shared/base/lists.hpp"

namespace spoke::hub {

std::vector<PrincipalId> agents_to_wake(const Waking& message) {
  const auto wakeable = [&](std::vector<PrincipalId> ids) {
    std::erase_if(ids, [&](const PrincipalId& id) {
      const bool outsider = !message.parties.empty() && !contains(message.parties, id);
      return outsider || id == message.author.id || !contains(message.agents, id);
    });
    return ids;
  };
  const bool by_person = message.author.kind == PrincipalKind::member;
  if (message.author.kind == PrincipalKind::system) return {};
  if (message.mentions_everyone && by_person) return wakeable(message.agents);

  auto named = wakeable(message.mentioned);
  if (!named.empty() || message.is_answer) return named;
  if (auto other_party = wakeable(message.parties); other_party.size() == 1) return other_party;
  const bool is_follow_up = message.author.kind != PrincipalKind::agent &&
                            message.mentioned.empty() && message.thread_agents.size() == 1;
  return is_follow_up ? wakeable(message.thread_agents) : named;
}

}  // namespace spoke::hub
