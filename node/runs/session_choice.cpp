#include "node/runs/session_choice.hpp"

namespace spoke::node {

SessionChoice choose_session(const SessionFacts& facts) {
  using Kind = SessionPlan::Kind;
  const ThreadSession earlier = facts.earlier.value_or(ThreadSession{});
  if (earlier.use == SessionUse::shared) {
    return {earlier.use,
            {Kind::resume, earlier.id},
            std::min(facts.level, earlier.level),
            earlier.seen};
  }
  if (!facts.owner_alone) {
    const bool forks = facts.own && facts.context == SessionContext::fork;
    return {SessionUse::shared, forks ? SessionPlan{Kind::fork, *facts.own} : SessionPlan{},
            facts.level};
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
