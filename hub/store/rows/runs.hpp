#pragma once

#include "hub/store/rows/messages.hpp"
#include "shared/api/runs.hpp"

namespace spoke::hub {

// Its `text` is empty until `with_answer` fills it.
struct StoredRun : Run {
  Audience audience;
  PrincipalId owner_id;
  std::optional<TaskId> task_id;
  std::optional<std::string> claim;
  std::int64_t reported = 0;  // How many events its node has reported.
  std::int64_t answer_bytes = 0;
  std::optional<std::string> answer_content;  // Until its answer is posted.
  std::optional<Seq> answer_seq;              // Of the message that then holds the answer.
  bool change_settled = false;  // Its change was reported or erased, so no report is taken.
  Signature retry_signature;
  std::optional<TextSpan> last_message;
};
BOOST_DESCRIBE_STRUCT(StoredRun, (Run),
                      (audience, owner_id, task_id, claim, reported, answer_bytes, answer_content,
                       answer_seq, change_settled, retry_signature, last_message))

// Returns it as it now reads, with its names and reason.
StoredRun insert_run(Tx& tx, const StoredRun& run);

// Saves what changes in a run's life. It must not have been stored as finished.
void update_run(Tx& tx, const StoredRun& run);

// For a run that ended before its node said what it had used. It does nothing to one that has
// usage.
void save_late_usage(Tx& tx, const RunId& id, const Usage& usage);

// A run is unseen from its end until its requester has looked at it.
void set_unseen(Tx& tx, const RunId& run, const PrincipalId& requester, bool unseen);

// By the agent's present terms.
void name_refused_members(ReadTx& tx, Run& run);

void set_stop_pending(Tx& tx, const RunId& run, bool pending);
std::vector<RunId> runs_being_stopped(ReadTx& tx, const NodeId& node);
void set_task_of_run(Tx& tx, const RunId& run, const TaskId& task);

void set_retry_signature(Tx& tx, const RunId& run, const Signature& signature);

// From then on its change is pending.
void mark_isolated(Tx& tx, const RunId& id);

// These save fields that can change after it has finished.
void save_change(Tx& tx, const StoredRun& run);
void save_answer_place(Tx& tx, const StoredRun& run);

// Its failure, its questions and the commands that it asked to run, any of which may quote a
// message.
void erase_run_details(Tx& tx, const RunId& id);

// With its `final_text` too.
StoredRun with_answer(ReadTx& tx, StoredRun run);

// Lists and events show as much of an answer as a message holds.
StoredRun with_short_answer(ReadTx& tx, StoredRun run);

// A run is found if it matches all that is given.
struct RunFilter {
  std::optional<MessageId> message;
  std::optional<MessageId> chain;
  std::optional<TaskId> task;
  std::optional<ThreadId> thread;
  std::optional<PrincipalId> agent;
  std::optional<ChannelId> channel;
  std::optional<RunStatus> status;
  std::optional<PrincipalId> chain_member;
  std::optional<PrincipalId> seen_by;
  bool unfinished = false;
  bool unstarted = false;
  std::optional<PrincipalId> unseen_by;
};

std::optional<StoredRun> run_by_id(ReadTx& tx, const RunId& id);
void scan_runs(ReadTx& tx, const RunFilter& filter, const From& from,
               const Visit<StoredRun>& visit);
std::vector<StoredRun> find_runs(ReadTx& tx, const RunFilter& filter);
std::optional<StoredRun> next_run(ReadTx& tx, const RunFilter& filter, Seq after = 0);

// Acts on one run after another from `reached` on, while the slice has room. True once none is
// left.
bool for_each_run(Tx& tx, const RunFilter& filter, Seq& reached,
                  const std::function<void(const StoredRun&)>& act);

std::vector<StoredRun> started_runs(ReadTx& tx);

// The next two give one of the runs that a deadline has overtaken.
std::optional<StoredRun> run_without_node_since(ReadTx& tx, TimePoint time);

// Finished, with the change pending, and with an agent that is gone or a node that is away.
std::optional<StoredRun> run_owing_a_change(ReadTx& tx, TimePoint away_since);

std::int64_t count_unfinished_runs(ReadTx& tx, const PrincipalId& agent, const PrincipalId& origin);
std::int64_t count_unprompted_runs(ReadTx& tx, const PrincipalId& agent, TimePoint since);

struct ChainSize {
  std::int64_t runs = 0;
  std::int64_t stopped = 0;  // Those among them that the chain's budget refused.
};
BOOST_DESCRIBE_STRUCT(ChainSize, (), (runs, stopped))

ChainSize size_of_chain(ReadTx& tx, const MessageId& chain);

}  // namespace spoke::hub
