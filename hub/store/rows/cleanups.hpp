#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// Work that is too large for one slice, and how far it has got. changes/cleanups.cpp does it.
BOOST_DEFINE_ENUM_CLASS(CleanupKind, content, answer_events, activity_events, agent_runs,
                        member_runs, granted_runs, task_posts, channel_runs, channel_messages)

struct Cleanup {
  CleanupKind kind = CleanupKind::content;
  std::string subject;  // The id of a content, run, principal, thread, task or channel.
  Seq reached_seq = 0;
  Seq last_seq = 0;  // The log's end when it began.
};
BOOST_DESCRIBE_STRUCT(Cleanup, (), (kind, subject, reached_seq, last_seq))

void save_cleanup(Tx& tx, const Cleanup& cleanup);

// A cleanup has yet to reach it, and will end it because its agent or one of its askers has gone.
bool is_due_to_end(ReadTx& tx, const Run& run);

// Removes one and returns it. Those of a deleted channel's messages come last, if at all.
std::optional<Cleanup> take_cleanup(Tx& tx, bool with_deleted_channels);

}  // namespace spoke::hub
