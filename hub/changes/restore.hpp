#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// For a store that has gone back in time. Every workspace gets a new epoch, which expires its
// cursors, and its seqs go on above any that were lost. Its unfinished runs and tasks fail, since
// they may have been done in the time that is lost.
void begin_new_epoch(Tx& tx);

}  // namespace spoke::hub
