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

// Gives a run of its own to each correction that the completed run did not get.
void queue_corrections(Tx& tx, const StoredRun& completed,
                       const std::vector<MessageId>& corrections);

}  // namespace spoke::hub
