#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// Work that is too large for one slice, and how far it has got. changes/cleanups.cpp does it.
BOOST_DEFINE_ENUM_CLASS(CleanupKind, content, answer_events, activity_events, agent_runs,
                        member_runs, granted_runs, task_posts, channel_runs, channel_messages)

struct Cleanup {
  CleanupKind kind = CleanupKind::content;
  std::string subject;  // The id of what the kind's first word names.
  Seq reached_seq = 0;
  Seq last_seq = 0;  // What was added to the log after this is left alone.
};
BOOST_DESCRIBE_STRUCT(Cleanup, (), (kind, subject, reached_seq, last_seq))

void save_cleanup(Tx& tx, const Cleanup& cleanup);

// Removes one and returns it. A deleted channel's messages come last, and only `with_hidden`.
std::optional<Cleanup> take_cleanup(Tx& tx, bool with_hidden);

}  // namespace spoke::hub
