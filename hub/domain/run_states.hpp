#pragma once

#include "shared/api/records.hpp"
#include "shared/base/error.hpp"

//   queued <--> waiting        for the owner's approval to start
//     |
//   running <--> waiting       for the owner's approval of a tool, or the answer to a question
//
// Each of these can go to a final state, and no final state goes anywhere.
namespace spoke::hub {

// The state of an unfinished run follows from two facts, so no order of events can strand it.
constexpr RunStatus unfinished_status(bool started, bool awaits_someone) {
  if (awaits_someone) return RunStatus::waiting;
  return started ? RunStatus::running : RunStatus::queued;
}

// A node may end a run that it has not started, but only by refusing it.
constexpr bool node_may_report(bool started, RunStatus outcome) {
  return is_final(outcome) && (started || outcome == RunStatus::failed);
}

inline bool may_cancel(const Run& run, const PrincipalId& agent_owner, const PrincipalId& asker,
                       Role role) {
  return role == Role::admin || asker == run.requester_id || asker == run.origin_id ||
         asker == agent_owner || (run.trigger && asker == run.trigger->owner_id);
}

inline Failure may_not_cancel() {
  return fail(Errc::forbidden,
              "a run can be cancelled only by who asked for it, its agent's owner or an admin");
}

}  // namespace spoke::hub
