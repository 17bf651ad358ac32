#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// An owner's decisions, and the record of them.
namespace spoke {

struct ListApprovalsParams : PageParams {
  std::optional<ApprovalStatus> status;
  std::optional<RunId> run_id;
};
BOOST_DESCRIBE_STRUCT(ListApprovalsParams, (PageParams), (status, run_id))

struct ApprovalList {
  std::vector<Approval> approvals;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ApprovalList, (), (approvals, next_cursor))

BOOST_DEFINE_ENUM_CLASS(Decision, allow, deny)

BOOST_DEFINE_ENUM_CLASS(ApprovalScope, once, thread)

struct ResolveParams {
  ApprovalId approval_id;
  Decision decision = Decision::deny;
  std::optional<Level> level;
  std::optional<ApprovalScope> scope;
  bool live = false;
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(ResolveParams, (), (approval_id, decision, level, scope, live, signature))

struct OneApproval {
  Approval approval;
  Run run;
};
BOOST_DESCRIBE_STRUCT(OneApproval, (), (approval, run))

// Only the run's node gets the signature, from which a short hidden command could be guessed.
struct SignedApproval : Approval {
  Signature signature;
};
BOOST_DESCRIBE_STRUCT(SignedApproval, (Approval), (signature))

struct RequestedApproval {
  SignedApproval approval;
  Run run;
};
BOOST_DESCRIBE_STRUCT(RequestedApproval, (), (approval, run))

struct ApprovalRequest {
  RunId run_id;
  std::string key;  // Asking again with the same key returns the same approval.
  std::optional<std::string> tool;
  std::optional<std::string> detail;
  bool discreet = false;  // Only the owner sees the detail.
  std::optional<std::string> warning;
};
BOOST_DESCRIBE_STRUCT(ApprovalRequest, (), (run_id, key, tool, detail, discreet, warning))

struct ListAuditParams : OrderedPageParams {
  std::optional<std::string> agent;
};
BOOST_DESCRIBE_STRUCT(ListAuditParams, (OrderedPageParams), (agent))

struct AuditApproval {
  ApprovalId id;
  ApprovalStatus status = ApprovalStatus::pending;
  bool to_start = false;
  std::optional<std::string> decided_by;
  std::optional<std::string> tool;
  std::optional<std::string> detail;
};
BOOST_DESCRIBE_STRUCT(AuditApproval, (), (id, status, to_start, decided_by, tool, detail))

// It copies what it shows, so that a field added to runs does not reach admins by itself.
struct AuditEntry {
  RunId run_id;
  TimePoint at;
  std::string requester;
  PrincipalId requester_id;
  std::string origin;
  PrincipalId origin_id;
  std::string agent;
  PrincipalId agent_id;
  RunStatus status = RunStatus::queued;
  std::optional<std::string> error_code;
  std::optional<Level> approved_level;
  std::vector<AuditApproval> approvals;
  bool withheld = false;  // It is in a DM of others, so nothing that anyone wrote is shown.
  std::optional<std::string> request;
};
BOOST_DESCRIBE_STRUCT(AuditEntry, (),
                      (run_id, at, requester, requester_id, origin, origin_id, agent, agent_id,
                       status, error_code, approved_level, approvals, withheld, request))

struct AuditList {
  std::vector<AuditEntry> entries;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(AuditList, (), (entries, next_cursor))

// A change in who may do what.
struct AccessChange {
  std::int64_t number = 0;
  TimePoint at;
  std::string actor;
  std::string what;  // Such as "changed ben from admin to member".
};
BOOST_DESCRIBE_STRUCT(AccessChange, (), (number, at, actor, what))

struct AccessChangeList {
  std::vector<AccessChange> changes;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(AccessChangeList, (), (changes, next_cursor))

namespace api {

inline constexpr Read<PageParams, AccessChangeList> kAuditAccess{
    "audit.access",
    {.role = Role::admin, .since = 5},
    "Who changed the members, their roles, the invites, API keys and machines, newest first."};

inline constexpr Read<ListApprovalsParams, ApprovalList> kApprovalsList{
    "approvals.list", {}, "The approvals that are pending, or have another status."};

inline constexpr Write<ResolveParams, OneApproval> kApprovalsResolve{
    "approvals.resolve",
    {.role = Role::member, .people = true},
    "Allow or deny, as the agent's owner. Nobody else can. The `scope` `thread` also "
    "allows the same people's later requests to that agent in that thread. `live` lets this one "
    "request into the owner's open terminal, whose permissions it then has. Allowing needs a "
    "`signature`."};

inline constexpr Write<ApprovalRequest, RequestedApproval> kApprovalsRequest{
    "approvals.request",
    {.nodes_only = true, .unmetered = true},
    "Ask the owner whether a run may start, or may use a tool."};

inline constexpr Read<ListAuditParams, AuditList> kAuditList{
    "audit.list",
    {},
    "Who asked which agent or tool for what, and who approved. An admin also gets the "
    "runs in others' DMs, without any of their text."};

inline constexpr Event<OneApproval> kApprovalRequested{"approval.requested"};
inline constexpr Event<OneApproval> kApprovalResolved{"approval.resolved"};

}  // namespace api
}  // namespace spoke
