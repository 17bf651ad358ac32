#pragma once

#include "hub/dispatch/call.hpp"
#include "hub/store/rows/approvals.hpp"
#include "shared/api/run_events.hpp"

// Every change of a run's state, each with its event. A method or a timer only chooses among them.
namespace spoke::hub {

// If the agent has too many runs for the chain's origin, this one has failed at once.
StoredRun queue_run(Scope& scope, const StoredMessage& request, const PrincipalId& agent,
                    const Chain& chain, const std::optional<RunId>& retry_of = std::nullopt);
StoredRun start_run(Scope& scope, StoredRun run, const ClaimParams& claim);

// The first final state is the only one: a finished run comes back as it was.
// A completed run's answer is posted in its thread, unless it is a tool's output.
StoredRun finish_run(Scope& scope, const RunId& id, const Outcome& outcome);

// Returns what it ended: the run, if unfinished, and all that it caused.
std::vector<StoredRun> cancel_run(Scope& scope, const StoredRun& run);

// The calling run waits for this one. If it, or a run that it waits for, could then never start
// because the waiting runs leave no room, that run fails.
void await_run(Call& call, const Run& run, Duration patience);

// What the thread's grants allow a run that asks to start, if they cover it.
std::optional<Level> level_granted_to(Tx& tx, const StoredRun& run, bool warned);

StoredApproval request_approval(Scope& scope, StoredRun run, const ApprovalRequest& request);

// `level` is what a run that asked to start may then do.
StoredApproval settle_approval(Scope& scope, StoredApproval approval, ApprovalStatus status,
                               Level level = Level::read);

// Allows the run's askers at this level for the rest of its thread, waiting runs included.
void grant_thread(Scope& scope, const StoredApproval& approval, Level level);

// Stands for a text that is no longer what a run was asked or approved with.
inline constexpr const char* kEditedSince = "[left out: it was edited after this request]";

// The message that asked for the run, unless that is deleted. A tool's args stand in for one.
std::optional<Message> request_of(Tx& tx, const Run& run);

Run with_answer(Tx& tx, Run run);

// Lists and events show as much of an answer as a message holds.
Run cut_answer(Run run, const Limits& limits);

// What it weighs in a page.
std::size_t text_bytes(const Run& run);

}  // namespace spoke::hub
