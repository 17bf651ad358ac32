#pragma once

#include "hub/store/rows/cleanups.hpp"

namespace spoke::hub {

// No job on the writer may take long, because every other write waits for it. So a change that
// could touch any number of rows does one slice of them, and stores the rest as a cleanup. Its
// caller is answered once that is finished. If the hub stops first, a sweep finishes it.

void start_cleanup(Tx& tx, CleanupKind kind, const std::string& subject);

// Does one slice of the workspace's cleanups, and says whether there may be more. The messages of
// a deleted channel are hidden at once and can wait, so they go only `with_deleted_channels`.
bool continue_cleanups(Tx& tx, bool with_deleted_channels);

}  // namespace spoke::hub
