#include "node/runs/session_choice.hpp"

#include "shared/base/lists.hpp"

namespace spoke::node {

SessionChoice choose_session(const SessionFacts& facts) {
  using Kind = SessionPlan::Kind;
  const ThreadSession earlier = facts.earlier.value_or(ThreadSession{});
  const SessionUse use = facts.isolated ? SessionUse::isolated : SessionUse::shared;
  if (facts.fresh) return {use, {}, facts.level};
  const bool shared = earlier.use == use;
  // An isolated session keeps its level: whatever an earlier prompt makes it do shows in its
  // change.
  const Level level =
      shared && !facts.isolated ? std::min(facts.level, earlier.level) : facts.level;
  const auto is_reader = [&](const PrincipalId& id) { return contains(earlier.readers, id); };
  if (shared && (earlier.readers.empty() || std::ranges::all_of(facts.members, is_reader))) {
    return {use, {Kind::resume, earlier.id}, level, earlier.seen, earlier.readers};
  }
  if (shared || facts.isolated || !facts.owner_alone) {
    const bool forks = facts.own && facts.context == SessionContext::fork;
    return {use, forks ? SessionPlan{Kind::fork, *facts.own} : SessionPlan{}, level};
  }
  if (earlier.use == SessionUse::fork) {
    return {earlier.use, {Kind::resume, earlier.id}, facts.level, earlier.seen};
  }
  if (!facts.own) return {SessionUse::own, {}, facts.level};
  const Seq seen = earlier.id == *facts.own ? earlier.seen : 0;
  if (facts.own_is_open) return {SessionUse::fork, {Kind::fork, *facts.own}, facts.level, seen};
  return {SessionUse::own, {Kind::resume, *facts.own}, facts.level, seen};
}

}  // namespace spoke::node
