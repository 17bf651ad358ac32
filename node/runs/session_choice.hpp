#pragma once

#include <optional>
#include <string>

#include "node/providers/provider.hpp"
#include "node/state/agent_settings.hpp"

// Chooses a run's session so that no two runs write to one at once, and so that nobody's request
// can read what was said to the agent in private.
namespace spoke::node {

// `own` is the agent's own session, which is its owner's. `fork` stands in for that in one thread,
// while it is open elsewhere. `shared` serves one thread in which others have asked, and so does
// `isolated`, which has never been outside the thread's checkout.
BOOST_DEFINE_ENUM_CLASS(SessionUse, own, fork, shared, isolated)

// What an agent used in a thread last time.
struct ThreadSession {
  SessionUse use = SessionUse::own;
  std::string id;
  Level level = Level::full;  // For a shared one, the lowest level that has prompted it.
  Seq seen = 0;
  std::vector<PrincipalId> readers;    // It has read from the hub for these, so may know their DMs.
  std::vector<MessageId> corrections;  // It has had these, though they may come after `seen`.
};
BOOST_DESCRIBE_STRUCT(ThreadSession, (), (use, id, level, seen, readers, corrections))

struct SessionFacts {
  bool owner_alone = false;  // Nobody else is in the run's chain.
  std::vector<PrincipalId> members;
  Level level = Level::read;
  std::optional<std::string> own;
  bool own_is_open = false;
  SessionContext context = SessionContext::fresh;
  std::optional<ThreadSession> earlier;
  bool isolated = false;
  bool fresh = false;
};

struct SessionChoice {
  SessionUse use = SessionUse::own;
  SessionPlan plan;
  Level level = Level::read;
  Seq seen = 0;
  std::vector<PrincipalId> readers;
};

SessionChoice choose_session(const SessionFacts& facts);

}  // namespace spoke::node
