#pragma once

#include "hub/dispatch/call.hpp"

// A message's text is also in its first event, its runs' approvals and activity, and the task that
// it was posted for. People edit or delete a message because it held a key, so these follow it.
namespace spoke::hub {

// After an edit. A run that has not started gets the new text. But if its owner may have read the
// old one, it is cancelled and asked again; and if the edit no longer mentions its agent, only
// cancelled.
void update_copies(Scope& scope, const StoredMessage& message,
                   const std::vector<PrincipalId>& no_longer_mentioned);

// After a deletion. It cancels the message's unfinished runs, and its task.
void erase_copies(Scope& scope, const Message& message);

// Across the hub: does both for what was edited or deleted under a version that kept the copies.
void erase_old_copies(Scope scope);

}  // namespace spoke::hub
