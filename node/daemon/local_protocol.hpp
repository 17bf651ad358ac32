#pragma once

#include "node/link/link.hpp"
#include "node/mcp/session_call.hpp"
#include "node/mcp/tools.hpp"
#include "node/state/agent_settings.hpp"
#include "node/trust/devices.hpp"
#include "shared/api/events.hpp"
#include "shared/api/messages.hpp"

// What commands and their own node say to each other: POST /call, with a bearer token.
// The owner's token is in a file that only they can read; a run has its own in its environment.
namespace spoke::node {

// Any program can take the port once the node has gone. So the port also takes TLS, and a command
// sends its token only to the key with this fingerprint, which lasts as long as the node's process.
struct NodeAddress {
  std::string url;
  std::string token;

  // These are absent while a node of release 1.0.0 runs, which a command still has to stop.
  std::optional<std::string> fingerprint;
  std::optional<std::string> version;
};
BOOST_DESCRIBE_STRUCT(NodeAddress, (), (url, token, fingerprint, version))

// A method that starts with "local." is the node's own; any other goes on to the hub.
struct LocalCall {
  std::string method;
  Json params;
  std::optional<std::string> workspace;
};
BOOST_DESCRIBE_STRUCT(LocalCall, (), (method, params, workspace))

struct WorkspaceStatus {
  std::string workspace;
  std::string url;
  std::string member;
  NodeId node_id;
  LinkState state = LinkState::offline;
  std::optional<Error> problem;
  std::vector<std::string> agents;
  std::int64_t queued = 0;
  std::int64_t refused = 0;
  std::optional<std::string> hub_version;
  std::optional<std::string> upgrade;  // If the hub is newer: the command that installs its build.
  // The command adds these two.
  std::optional<std::int64_t> inbox;  // How many things `spoke inbox` lists.
  bool has_unaccepted_instructions = false;
};
BOOST_DESCRIBE_STRUCT(WorkspaceStatus, (),
                      (workspace, url, member, node_id, state, problem, agents, queued, refused,
                       hub_version, upgrade, inbox, has_unaccepted_instructions))

struct NodeStatus {
  bool running = false;
  std::string version;
  std::string home;
  std::optional<std::int64_t> pid;
  std::vector<WorkspaceStatus> workspaces;  // The default one first.
  bool has_anthropic_key = false;  // In its environment, so Claude Code's runs are billed to it.
  std::optional<Error> problem;    // Why it refuses new work.
};
BOOST_DESCRIBE_STRUCT(NodeStatus, (),
                      (running, version, home, pid, workspaces, has_anthropic_key, problem))

struct OutboxParams {
  bool clear = false;
};
BOOST_DESCRIBE_STRUCT(OutboxParams, (), (clear))

struct UnsentMessage {
  std::string channel;
  std::string text;
  std::optional<std::string> refusal;
};
BOOST_DESCRIBE_STRUCT(UnsentMessage, (), (channel, text, refusal))

struct OutboxList {
  std::vector<UnsentMessage> messages;
};
BOOST_DESCRIBE_STRUCT(OutboxList, (), (messages))

// For adding an agent and for editing one. What is absent stays as it is.
struct AgentChange {
  std::string name;
  std::optional<std::string> provider;
  std::vector<std::string> command;
  std::optional<std::string> directory;
  std::vector<std::string> variables;
  std::optional<std::string> description;
  std::optional<Level> owner;
  std::optional<Level> others;
  std::optional<Activity> activity;
  std::optional<std::string> session;  // Or "new".
  std::optional<SessionContext> context;
  std::optional<std::int64_t> daily_cap;  // 0 lifts it.
  std::optional<std::string> url;
  std::optional<std::string> token_file;
  std::optional<IsolationSettings> isolation;  // A list that is not empty replaces the old one.
  std::optional<std::string> model;            // Empty clears it.
  std::optional<double> daily_cost;            // 0 lifts it.
};
BOOST_DESCRIBE_STRUCT(AgentChange, (),
                      (name, provider, command, directory, variables, description, owner, others,
                       activity, session, context, daily_cap, url, token_file, isolation, model,
                       daily_cost))

struct AllowParams {
  std::string name;
  std::string member;
  Level level = Level::deny;
};
BOOST_DESCRIBE_STRUCT(AllowParams, (), (name, member, level))

struct CheckoutUse {
  std::string agent;
  ThreadId thread_id;
  TimePoint used_at;
  bool in_use = false;
  std::optional<std::int64_t> checkout_bytes;  // Absent once it is cleaned up.
  std::int64_t saved_bytes = 0;
};
BOOST_DESCRIBE_STRUCT(CheckoutUse, (),
                      (agent, thread_id, used_at, in_use, checkout_bytes, saved_bytes))

struct CheckoutList {
  std::vector<CheckoutUse> checkouts;
  std::int64_t mirror_bytes = 0;
  std::int64_t most_idle = 0;
  std::int64_t most_idle_bytes = 0;
};
BOOST_DESCRIBE_STRUCT(CheckoutList, (), (checkouts, mirror_bytes, most_idle, most_idle_bytes))

struct LocalAgents {
  std::vector<LocalAgent> agents;
};
BOOST_DESCRIBE_STRUCT(LocalAgents, (), (agents))

struct CleanParams {
  bool all = false;
};
BOOST_DESCRIBE_STRUCT(CleanParams, (), (all))

struct McpAccess {
  std::string agent;
  std::string url;
  std::string token;
};
BOOST_DESCRIBE_STRUCT(McpAccess, (), (agent, url, token))

struct AskParams : SendParams {
  std::string agent;  // As typed. `channel` has its id, which no rename can change.
};
BOOST_DESCRIBE_STRUCT(AskParams, (SendParams), (agent))

BOOST_DEFINE_ENUM_CLASS(DeviceStatus, trusted, revoked, unknown)

struct LocalDevice : KnownDevice {
  DeviceStatus status = DeviceStatus::unknown;
};
BOOST_DESCRIBE_STRUCT(LocalDevice, (KnownDevice), (status))

struct LocalDevices {
  DeviceId own;
  std::vector<LocalDevice> devices;
  std::optional<Error> hub_problem;  // Why the hub was not asked, or not told.
};
BOOST_DESCRIBE_STRUCT(LocalDevices, (), (own, devices, hub_problem))

struct TrustParams : DeviceParams {
  std::optional<std::string> member;  // Absent, it is the owner's.
};
BOOST_DESCRIBE_STRUCT(TrustParams, (DeviceParams), (member))

struct Revocation : LocalDevices {
  std::vector<KnownDevice> vouched_for;  // Still trusted, but only on the revoked one's word.
};
BOOST_DESCRIBE_STRUCT(Revocation, (LocalDevices), (vouched_for))

struct DesktopParams {
  std::optional<bool> on;  // Absent, it stays as it is.
};
BOOST_DESCRIBE_STRUCT(DesktopParams, (), (on))

struct DesktopState {
  bool on = false;
  std::optional<Error> problem;  // Why it cannot show notifications.
};
BOOST_DESCRIBE_STRUCT(DesktopState, (), (on, problem))

struct ShownApproval {
  ApprovalId id;
  std::string digest;  // From `shown_digest`.
};
BOOST_DESCRIBE_STRUCT(ShownApproval, (), (id, digest))

struct Shown {
  std::vector<ShownApproval> approvals;
};
BOOST_DESCRIBE_STRUCT(Shown, (), (approvals))

// Where in the log to go on from. With `run_id`, only that run's events count.
struct FollowParams {
  std::optional<RunId> run_id;
  Seq after = 0;
  std::optional<std::string> epoch;
};
BOOST_DESCRIBE_STRUCT(FollowParams, (), (run_id, after, epoch))

// A streaming method answers with one of these on each line, and each has one field.
struct StreamLine {
  std::optional<JsonText> value;
  std::optional<Error> delay;  // Why the node is waiting. It goes on by itself.
  std::optional<Error> error;  // The stream ends.
};
BOOST_DESCRIBE_STRUCT(StreamLine, (), (value, delay, error))

// The node's own methods, beside those that mcp/tools.hpp declares. A run may call only those with
// `agents`.
namespace local {

using api::Read;
using api::Write;

inline constexpr Read<Nothing, Nothing> kPing{"local.ping"};
inline constexpr Read<Nothing, NodeStatus> kStatus{"local.status"};
inline constexpr Write<Nothing, Nothing> kStop{"local.stop"};
inline constexpr Write<Nothing, Nothing> kReload{"local.reload"};
inline constexpr Write<Nothing, Nothing> kLeave{"local.leave"};
inline constexpr Read<Nothing, CheckoutList> kCheckouts{"local.checkouts"};
inline constexpr Write<CleanParams, CheckoutList> kCheckoutsClean{"local.checkouts.clean"};
inline constexpr Write<OutboxParams, OutboxList> kOutbox{"local.outbox"};
inline constexpr Read<Nothing, LocalAgents> kAgents{"local.agents"};
inline constexpr Read<Nothing, LocalDevices> kDevices{"local.devices"};
inline constexpr Write<TrustParams, LocalDevices> kDevicesTrust{"local.devices.trust"};
inline constexpr Write<DeviceParams, Revocation> kDevicesRevoke{"local.devices.revoke"};
inline constexpr Write<DesktopParams, DesktopState> kDesktop{"local.desktop"};
inline constexpr Write<AgentChange, McpAccess> kMcpAccess{"local.mcp.access"};
inline constexpr Write<SessionCall, SessionReply> kMcp{"local.mcp", {.agents = true}};

// What `spoke approvals` printed last, which is what `spoke approve` then has signed.
inline constexpr Read<Nothing, Shown> kShown{"local.shown"};
inline constexpr Write<Shown, Nothing> kShownSet{"local.shown.set"};

// Each result's `agent` is a LocalAgent, with the hub's fields too if the hub was asked.
// kAgentsAllow also gives the member's `devices`, as LocalDevice.
inline constexpr Write<AgentChange, Json> kAgentsAdd{"local.agents.add"};
inline constexpr Write<AgentChange, Json> kAgentsEdit{"local.agents.edit"};
inline constexpr Write<AllowParams, Json> kAgentsAllow{"local.agents.allow"};

// These two stream. kAsk sends by way of the outbox and has one value, however long that takes;
// closing its stream before then cancels the request. kFollow has a value for each page of events,
// and goes on until it is closed.
inline constexpr Write<AskParams, Sent> kAsk{"local.ask", {.agents = true}};
inline constexpr Read<FollowParams, EventList> kFollow{"local.follow", {.agents = true}};

}  // namespace local
}  // namespace spoke::node
