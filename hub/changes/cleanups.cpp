#include "hub/changes/cleanups.hpp"

#include "hub/changes/access.hpp"
#include "hub/changes/agents.hpp"
#include "hub/changes/approvals.hpp"
#include "hub/changes/copies.hpp"
#include "hub/changes/messages.hpp"
#include "hub/store/rows/contents.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

// True once it is finished.
bool do_slice(Tx& tx, Cleanup& cleanup) {
  const std::string& id = cleanup.subject;
  Seq& reached = cleanup.reached_seq;
  switch (cleanup.kind) {
    case CleanupKind::content:
      tx.erased = true;
      erase_content(tx, id);  // It saves what it leaves.
      return true;
    case CleanupKind::answer_events:
      return erase_reported_events(tx, {id}, RunPart::answer, reached);
    case CleanupKind::activity_events:
      return erase_reported_events(tx, {id}, RunPart::activity, reached);
    case CleanupKind::agent_runs:
      return fail_runs_of_agent(tx, {id}, reached, cleanup.last_seq);
    case CleanupKind::member_runs:
      return cancel_runs_of_member(tx, {id}, reached);
    case CleanupKind::granted_runs:
      return allow_granted_runs(tx, {id}, reached);
    case CleanupKind::task_posts:
      return update_task_posts(tx, {id}, reached);
    case CleanupKind::channel_runs:
      return erase_runs_of_channel(tx, {id}, reached);
    case CleanupKind::channel_messages:
      return erase_messages_of_channel(tx, {id});
  }
  return true;
}

}  // namespace

void start_cleanup(Tx& tx, CleanupKind kind, const std::string& subject) {
  Cleanup cleanup{.kind = kind, .subject = subject, .last_seq = current_workspace(tx).last_seq};
  if (!do_slice(tx, cleanup)) save_cleanup(tx, cleanup);
}

bool continue_cleanups(Tx& tx, bool with_deleted_channels) {
  while (tx.slice_has_room()) {
    auto cleanup = take_cleanup(tx, with_deleted_channels);
    if (!cleanup) return false;
    if (!do_slice(tx, *cleanup)) save_cleanup(tx, *cleanup);
  }
  return true;
}

}  // namespace spoke::hub
