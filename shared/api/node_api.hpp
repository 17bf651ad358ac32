#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/run_events.hpp"
#include "shared/base/codec.hpp"

// Params and results of the methods that pass between a node and its hub.
//
//   node                                   hub
//   nodes.attach       ---------------->   this connection is now the node's only one
//                      <----------------   its agents and unfinished runs, then events about them
//   approvals.request  ---------------->   if its policy says `ask`
//   runs.claim         ---------------->   granted once; the node journals the run first
//   runs.report        ---------------->   numbered events, sent again until acknowledged,
//                                          and with the last of them the outcome
//   runs.reportChange  ---------------->   of an isolated run: before the outcome, or after the
//                                          hub has ended the run
namespace spoke {

struct AcceptParams {
  std::string invite;
  std::optional<std::string> name;  // Not needed when the link signs in an existing member.
  std::optional<std::string> node;  // The machine's name.
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(AcceptParams, (), (invite, name, node, idempotency_key))

struct Joined {
  std::string token;
  Member member;
  std::string workspace;
  std::optional<NodeId> node_id;
};
BOOST_DESCRIBE_STRUCT(Joined, (), (token, member, workspace, node_id))

struct Attached {
  Seq seq = 0;  // What follows is true as of here; later changes arrive as events.
  std::string epoch;
  Member member;
  InputLimits limits;
  std::vector<Agent> agents;  // Archived and deleted ones too.
  std::vector<Run> runs;
};
BOOST_DESCRIBE_STRUCT(Attached, (), (seq, epoch, member, limits, agents, runs))

struct ClaimParams {
  RunId run_id;
  std::string claim;  // Repeating a claim whose reply was lost succeeds; any other is a conflict.
  bool isolated = false;
};
BOOST_DESCRIBE_STRUCT(ClaimParams, (), (run_id, claim, isolated))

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

struct ApprovalRequest {
  RunId run_id;
  std::string key;  // Asking again with the same key returns the same approval.
  std::optional<std::string> tool;
  std::optional<std::string> detail;
  bool discreet = false;  // Only the owner sees the detail.
  std::optional<std::string> warning;
};
BOOST_DESCRIBE_STRUCT(ApprovalRequest, (), (run_id, key, tool, detail, discreet, warning))

// Registering a name that this node's agent already has, or had, updates and revives that agent.
struct Registration {
  std::string name;
  std::string provider;
  std::optional<std::string> description;
  std::optional<std::string> project;  // It joins the channel project-NAME.
  bool inbox_only = false;             // It cannot be invoked, so no message wakes it.
};
BOOST_DESCRIBE_STRUCT(Registration, (), (name, provider, description, project, inbox_only))

struct MemberLevel {
  PrincipalId member_id;
  Level level = Level::deny;
};
BOOST_DESCRIBE_STRUCT(MemberLevel, (), (member_id, level))

// A copy of what the node enforces, so that the hub can tell people what to expect.
struct AgentTerms {
  Isolate isolate = Isolate::none;
  std::int64_t parallel = 1;
  Level others = Level::ask;
  std::vector<MemberLevel> members;  // The owner is among them.
};
BOOST_DESCRIBE_STRUCT(AgentTerms, (), (isolate, parallel, others, members))

struct AgentReport {
  std::string agent;
  std::optional<bool> connected;
  bool gone = false;  // It is archived.
  std::optional<AgentTerms> terms;
};
BOOST_DESCRIBE_STRUCT(AgentReport, (), (agent, connected, gone, terms))

}  // namespace spoke
