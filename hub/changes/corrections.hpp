#pragma once

#include "hub/changes/messages.hpp"
#include "hub/store/rows/runs.hpp"

// A correction is a message in a run's thread. It is pending until the run's node reports that the
// agent has had it.
namespace spoke::hub {

// Posts it without waking anyone.
Steered post_correction(Tx& tx, StoredRun run, Post post);

// It has reached the agent.
void settle_correction(Tx& tx, StoredRun& run, const MessageId& correction);

// Takes those that can become runs off a completed run's list, with any that were deleted. One
// whose author or agent is gone stays there, as never delivered.
std::vector<StoredMessage> take_corrections(Tx& tx, StoredRun& completed);

// Gives each a run of its own.
void queue_corrections(Tx& tx, const StoredRun& completed,
                       const std::vector<StoredMessage>& corrections);

}  // namespace spoke::hub
