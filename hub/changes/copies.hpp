#pragma once

#include "hub/store/rows/messages.hpp"
#include "hub/store/rows/runs.hpp"
#include "shared/api/tasks.hpp"

namespace spoke::hub {

// A request's words are also in its runs' approvals and activity, and in the task that it was
// posted for. People edit or delete a message because it held a key, so these follow it.

// After an edit. A run that has not started gets the new text. But if its owner may have read the
// old one, it is cancelled and asked again; and if the edit no longer mentions its agent, only
// cancelled.
void update_copies(Tx& tx, const StoredMessage& message,
                   const std::vector<PrincipalId>& no_longer_mentioned);

// After a deletion. It cancels the message's unfinished runs, and its task.
void erase_copies(Tx& tx, const Message& message);

// What `erase_copies` does for one run of the message, and for that run's task.
void erase_request(Tx& tx, const StoredRun& run);
void erase_task(Tx& tx, const TaskId& id);

// Slices of cleanups. A task is posted once for each attempt, and its posts follow its text.
bool update_task_posts(Tx& tx, const TaskId& id, Seq& reached);
bool erase_runs_of_channel(Tx& tx, const ChannelId& channel, Seq& reached);

}  // namespace spoke::hub
