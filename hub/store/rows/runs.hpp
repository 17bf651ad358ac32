#pragma once

#include "hub/domain/chain.hpp"
#include "hub/store/rows/messages.hpp"

namespace spoke::hub {

// Its `text` is empty until `load_answer` fills it.
struct StoredRun : Run {
  WorkspaceId workspace = 0;
  Audience audience;
  PrincipalId owner_id;
  std::optional<std::string> claim;
  std::int64_t reported = 0;  // How many of its node's events are in the log.
  std::int64_t answer_bytes = 0;
  bool change_settled = false;    // Its change was reported or erased, so no report is taken.
  std::optional<Seq> change_seq;  // Of its one `change.reported` in the log.
};
BOOST_DESCRIBE_STRUCT(StoredRun, (Run),
                      (workspace, audience, owner_id, claim, reported, answer_bytes, change_settled,
                       change_seq))

// Returns it as it now reads, with its names and reason.
StoredRun insert_run(Tx& tx, const StoredRun& run);

// Saves what changes in a run's life. It does nothing to a run that was stored as finished.
void update_run(Tx& tx, const StoredRun& run);

// For a run that ended before its node said what it had used. It does nothing to one that has
// usage.
void save_late_usage(Tx& tx, const RunId& id, const Usage& usage);

// From then on its change is pending.
void mark_isolated(Tx& tx, const RunId& id);

// Saves the fields about its change, which may come after it has finished.
void save_change(Tx& tx, const StoredRun& run);

std::string load_answer(Tx& tx, const Run& run);
void erase_answer(Tx& tx, const RunId& id);

// Its commands, its tool calls and the words of its failure, any of which may quote a message.
void erase_activity(Tx& tx, const Run& run);

std::optional<StoredRun> run_by_id(Tx& tx, const RunId& id);
std::optional<RunId> retry_of(Tx& tx, const Run& run);
void scan_runs(Tx& tx, const From& from, const Visit<StoredRun>& visit);
void scan_runs_in_thread(Tx& tx, const ThreadId& thread, const From& from,
                         const Visit<StoredRun>& visit);
std::vector<StoredRun> runs_in_thread(Tx& tx, const ThreadId& thread);
std::vector<StoredRun> runs_in_chain(Tx& tx, const MessageId& chain);
std::vector<StoredRun> unfinished_runs(Tx& tx);
// In its thread, the latest first.
std::vector<StoredRun> unfinished_runs_before(Tx& tx, const Run& run);
std::vector<StoredRun> unfinished_runs_of(Tx& tx, const PrincipalId& agent);
std::vector<PrincipalId> agents_asked_in(Tx& tx, const ThreadId& thread);
std::int64_t count_unfinished_runs(Tx& tx, const PrincipalId& agent, const PrincipalId& origin);
std::int64_t count_unprompted_runs(Tx& tx, const PrincipalId& agent, TimePoint since);

// Across the hub.
std::vector<StoredRun> runs_unstarted_since(Tx& tx, TimePoint time);
std::vector<StoredRun> runs_without_node_since(Tx& tx, TimePoint time);
// Finished, with the change pending, and with an agent that is gone or a node that is away.
std::vector<StoredRun> runs_owing_a_change(Tx& tx, TimePoint away_since);

}  // namespace spoke::hub
