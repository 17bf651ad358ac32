#pragma once

#include "hub/store/rows/events.hpp"
#include "hub/store/rows/runs.hpp"
#include "hub/store/tx.hpp"
#include "shared/api/run_events.hpp"

// Every change of a run's state, each with its event. A method or a timer only chooses among them.
namespace spoke::hub {

// For an event about the run, which its node then hears of.
EventOptions about(const StoredRun& run, std::optional<Seq> seq = std::nullopt);

// For a run that has to exist.
StoredRun reload(ReadTx& tx, const RunId& id);

// Works out its status from what it waits for, and returns it as it then reads.
StoredRun save_unfinished(Tx& tx, StoredRun run);

// If the agent has too many runs for the chain's origin, this one has failed at once.
StoredRun queue_run(Tx& tx, const StoredMessage& request, const PrincipalId& agent,
                    const Chain& chain, const std::optional<RunId>& retry_of = std::nullopt,
                    bool fresh = false);
StoredRun start_run(Tx& tx, StoredRun run, const ClaimParams& claim);

// Adds to the answer of a run that is going on. The caller saves the answer's place.
void add_to_answer(Tx& tx, StoredRun& run, const AssistantDelta& delta);

// The first final state is the only one: a finished run comes back as it was.
// A completed run's answer is posted in its thread, unless it is a tool's output. One that is
// longer than a message becomes a file, and needs its hash.
StoredRun finish_run(Tx& tx, const RunId& id, const Outcome& outcome,
                     const std::string& answer_sha256 = "");

// Returns what it ended: the run, if unfinished, and all that it caused.
std::vector<StoredRun> cancel_run(Tx& tx, const StoredRun& run);

// For when the node of a cancelled run has stopped it.
void confirm_stop(Tx& tx, const StoredRun& run);

// For a node that has connected, and so learns of them all, or that never will.
void confirm_stops(Tx& tx, const NodeId& node);

// The waiter, if there is one, waits for this run. If it, or a run that it waits for, could then
// never start because the waiting runs leave no room, that run fails.
void await_run(Tx& tx, const std::optional<StoredRun>& waiter, const Run& run, Duration patience);

// The message that asked for the run, unless that is deleted. A tool's args stand in for one.
std::optional<Message> request_of(ReadTx& tx, const Run& run);

// What it weighs in a page.
std::size_t text_bytes(const Run& run);

}  // namespace spoke::hub
