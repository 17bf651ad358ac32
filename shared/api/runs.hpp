#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/approvals.hpp"
#include "shared/api/devices.hpp"
#include "shared/api/events.hpp"
#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"
#include "shared/api/run_events.hpp"
#include "shared/api/tasks.hpp"
#include "shared/api/workspace.hpp"
#include "shared/base/json.hpp"

// Runs. These methods pass between a node and its hub:
//
//   node                                   hub
//   nodes.attach       ---------------->   this connection is now the node's only one
//                      <----------------   its agents and unfinished runs, then events about them
//   runs.evidence      ---------------->   the signed request, which the node checks itself
//   approvals.request  ---------------->   if its policy says `ask`
//   runs.claim         ---------------->   granted once; the node journals the run first
//   questions.ask      ---------------->   if the agent has one
//   runs.report        ---------------->   numbered events, sent again until acknowledged,
//                                          and with the last of them the outcome
//   runs.reportChange  ---------------->   of an isolated run: before the outcome, or after the
//                                          hub has ended the run
namespace spoke {

// What hub and node need for turns in an open terminal, and for `wokenBy`.
inline constexpr Capability kLiveCapability = 2;

struct RunEventsParams : ListEventsParams {
  RunId run_id;
  bool snapshots = false;
};
BOOST_DESCRIBE_STRUCT(RunEventsParams, (ListEventsParams), (run_id, snapshots))

struct ClaimParams {
  RunId run_id;
  std::string claim;  // Repeating a claim whose reply was lost succeeds; any other is a conflict.
  bool isolated = false;
  bool live = false;
  std::optional<std::string> unverified;
};
BOOST_DESCRIBE_STRUCT(ClaimParams, (), (run_id, claim, isolated, live, unverified))

// How much of a thread a run is shown. The hub sends the oldest of those messages whole, so that
// its signature can be checked, and the node cuts it.
inline constexpr std::size_t kHistoryBytes = 64 * kKiB;

// An answer that is longer than a message is posted as its start, with this file.
inline constexpr const char* kLongAnswerFile = "answer.md";

// Stands for a text that is no longer what a run was asked or approved with.
inline constexpr const char* kEditedSince = "[left out: it was edited after this request]";

struct TaskBrief {
  TaskId id;
  TaskLinks links;
  bool must_claim = false;  // It is assigned to the agent, and does not follow this run.
};
BOOST_DESCRIBE_STRUCT(TaskBrief, (), (id, links, must_claim))

// Earlier work that a run builds on: a task that its own waited for, or another agent's change in
// its thread.
struct EarlierWork {
  std::string by;
  std::optional<TaskId> task_id;
  std::optional<Message> result;  // A task's answer, or its worker's last note.
  std::optional<Artifact> patch;
  bool lacks_patch = false;  // It was done in place, or its change has not come.
};
BOOST_DESCRIBE_STRUCT(EarlierWork, (), (by, task_id, result, patch, lacks_patch))

// All that a node needs to check who asks for a run, and who has approved it.
struct Evidence {
  Message request;
  std::vector<Message> history;
  Signature retry;                        // Of whoever asked for it again.
  std::vector<SignedApproval> approvals;  // Those to start it, oldest first.
  std::vector<Device> devices;            // Of its agent's owner, and of everyone in its chain.
  std::optional<TaskBrief> task;
  std::vector<EarlierWork> earlier;  // In the order in which their patches apply.
};
BOOST_DESCRIBE_STRUCT(Evidence, (), (request, history, retry, approvals, devices, task, earlier))

struct Claimed {
  Run run;
  Message request;
  Channel channel;
  std::vector<Message> history;  // The end of the thread before the request, oldest first.
  std::string instructions;      // The workspace's, which the owner may not have accepted.
};
BOOST_DESCRIBE_STRUCT(Claimed, (), (run, request, channel, history, instructions))

struct ReportedEvent {
  std::string event;
  Json payload;
};
BOOST_DESCRIBE_STRUCT(ReportedEvent, (), (event, payload))

struct ReportParams {
  RunId run_id;
  std::int64_t offset = 0;  // How many of the run's events came before these.
  std::vector<ReportedEvent> events;
  std::optional<Outcome> outcome;
};
BOOST_DESCRIBE_STRUCT(ReportParams, (), (run_id, offset, events, outcome))

struct Reported {
  RunStatus status = RunStatus::running;
};
BOOST_DESCRIBE_STRUCT(Reported, (), (status))

// With neither `change` nor `problem`, nothing has changed. The first report stands.
struct ChangeReport {
  RunId run_id;
  std::optional<Change> change;  // Its artifact is an upload of the node's owner.
  std::optional<std::string> problem;
};
BOOST_DESCRIBE_STRUCT(ChangeReport, (), (run_id, change, problem))

struct RunParams {
  RunId run_id;
};
BOOST_DESCRIBE_STRUCT(RunParams, (), (run_id))

struct RetryParams : RunParams {
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(RetryParams, (RunParams), (signature))

struct OneRun {
  Run run;
};
BOOST_DESCRIBE_STRUCT(OneRun, (), (run))

struct ListRunsParams : OrderedPageParams {
  std::optional<std::string> agent;
  std::optional<ThreadId> thread_id;
  std::optional<RunStatus> status;
  bool unseen = false;  // Only the caller's own that have ended, and that they have not seen since.
};
BOOST_DESCRIBE_STRUCT(ListRunsParams, (OrderedPageParams), (agent, thread_id, status, unseen))

struct SeenParams {
  std::vector<RunId> run_ids;
};
BOOST_DESCRIBE_STRUCT(SeenParams, (), (run_ids))

// A run without any of its words.
struct ChainLink {
  RunId id;
  std::optional<RunId> parent_run_id;
  std::string agent;
  RunStatus status = RunStatus::waiting;
  std::optional<Usage> usage;
};
BOOST_DESCRIBE_STRUCT(ChainLink, (), (id, parent_run_id, agent, status, usage))

struct RunChain {
  std::vector<ChainLink> runs;
  UsageTotal total;
};
BOOST_DESCRIBE_STRUCT(RunChain, (), (runs, total))

struct RunList {
  std::vector<Run> runs;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(RunList, (), (runs, next_cursor))

struct WaitParams : RunParams {
  std::optional<std::int64_t> timeout_ms;
};
BOOST_DESCRIBE_STRUCT(WaitParams, (RunParams), (timeout_ms))

inline constexpr std::size_t kMostPendingCorrections = 20;

struct SteerParams : RunParams {
  std::string text;
  std::optional<std::string> idempotency_key;
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(SteerParams, (RunParams), (text, idempotency_key, signature))

struct Steered {
  Run run;
  Message message;
};
BOOST_DESCRIBE_STRUCT(Steered, (), (run, message))

namespace api {

inline constexpr Read<RunEventsParams, EventList> kRunsEvents{
    "runs.events",
    {.agents = true, .waits = true},
    "One run's events; with `waitMs`, a long poll."};

inline constexpr Read<RunParams, Evidence> kRunsEvidence{
    "runs.evidence",
    {.nodes_only = true, .unmetered = true, .since = 3},
    "A run's request, thread and approvals with their signatures, for its node to check."};

inline constexpr Write<ClaimParams, Claimed> kRunsClaim{
    "runs.claim",
    {.nodes_only = true, .unmetered = true},
    "Get the right to start a run, which is granted once."};

inline constexpr Write<ReportParams, Reported> kRunsReport{
    "runs.report",
    {.nodes_only = true, .unmetered = true},
    "Add a run's events, each stored once however often it is sent, and its outcome. "
    "A run that has ended takes only the outcome's `usage`, if it has none yet."};

inline constexpr Write<ChangeReport, Nothing> kRunsReportChange{
    "runs.reportChange",
    {.nodes_only = true, .unmetered = true, .since = 1},
    "Say what an isolated run has changed, even after it has ended. The first report "
    "stands."};

inline constexpr Read<RunParams, OneRun> kRunsGet{
    "runs.get", {.agents = true}, "One run, with its whole answer so far."};

inline constexpr Read<RunParams, RunChain> kRunsChain{
    "runs.chain",
    {.agents = true, .since = 5},
    "The runs of this one's chain, and what they used. Who began it gets them all, and others "
    "those "
    "that they may see."};

inline constexpr Event<RunParams> kStopConfirmed{"stop.confirmed"};

inline constexpr Write<SeenParams, Nothing> kRunsMarkSeen{
    "runs.markSeen", {.since = 5}, "Take the caller's own ended runs out of the `unseen` list."};

inline constexpr Read<ListRunsParams, RunList> kRunsList{
    "runs.list", {.agents = true}, "Runs, by agent, thread or status."};

inline constexpr Read<WaitParams, OneRun> kRunsWait{
    "runs.wait",
    {.agents = true, .waits = true},
    "The run once it has ended, or as it is when the time runs out."};

inline constexpr Write<RunParams, OneRun> kRunsCancel{
    "runs.cancel",
    {.role = Role::member, .agents = true, .essential = true},
    "Cancel a run and all that it caused. A finished run comes back unchanged."};

inline constexpr Write<RetryParams, OneRun> kRunsRetry{
    "runs.retry",
    {.role = Role::member, .people = true},
    "Ask again with a run's message as it now reads, in a new chain with a new budget. "
    "A repeat gives the same new run."};

inline constexpr Write<SteerParams, Steered> kRunsSteer{
    "runs.steer",
    {.role = Role::member, .since = 2},
    "Post a correction in an unfinished run's thread, as its requester or its agent's owner. If "
    "the run completes before the agent has had it, it becomes the thread's next run."};

inline constexpr Write<WaitParams, Nothing> kRunsAwait{
    "runs.await",
    {.agents = true, .nodes_only = true, .unmetered = true},
    "Say that the calling run waits for this one, which fails if that would deadlock."};

inline constexpr Event<OneRun> kRunQueued{"run.queued"};
inline constexpr Event<OneRun> kRunStarted{"run.started"};
inline constexpr Event<OneRun> kRunSteered{"run.steered"};
inline constexpr Event<OneRun> kRunCompleted{"run.completed"};
inline constexpr Event<OneRun> kRunFailed{"run.failed"};
inline constexpr Event<OneRun> kRunCancelled{"run.cancelled"};
inline constexpr Event<OneRun> kRunTimedOut{"run.timed_out"};
inline constexpr Event<OneRun> kChangeReported{"change.reported"};

}  // namespace api
}  // namespace spoke
