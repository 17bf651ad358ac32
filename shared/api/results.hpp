#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/frames.hpp"
#include "shared/api/records.hpp"

// Results of the hub's methods, which are also the payloads of its events.
namespace spoke {

using Cursor = Nullable<std::string>;

struct OneAgent {
  Agent agent;
};
BOOST_DESCRIBE_STRUCT(OneAgent, (), (agent))

struct OneApproval {
  Approval approval;
  Run run;
};
BOOST_DESCRIBE_STRUCT(OneApproval, (), (approval, run))

struct OneChannel {
  Channel channel;
};
BOOST_DESCRIBE_STRUCT(OneChannel, (), (channel))

struct OneMember {
  Member member;
};
BOOST_DESCRIBE_STRUCT(OneMember, (), (member))

struct OneMessage {
  Message message;
};
BOOST_DESCRIBE_STRUCT(OneMessage, (), (message))

struct OneNode {
  Node node;
};
BOOST_DESCRIBE_STRUCT(OneNode, (), (node))

struct OneRun {
  Run run;
};
BOOST_DESCRIBE_STRUCT(OneRun, (), (run))

struct Sent {
  Message message;
  std::vector<Run> runs;
};
BOOST_DESCRIBE_STRUCT(Sent, (), (message, runs))

struct AgentList {
  std::vector<Agent> agents;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(AgentList, (), (agents, next_cursor))

struct ApprovalList {
  std::vector<Approval> approvals;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ApprovalList, (), (approvals, next_cursor))

struct ChannelList {
  std::vector<Channel> channels;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ChannelList, (), (channels, next_cursor))

struct MemberList {
  std::vector<Member> members;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(MemberList, (), (members, next_cursor))

struct MessageList {
  std::vector<Message> messages;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(MessageList, (), (messages, next_cursor))

struct NodeList {
  std::vector<Node> nodes;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(NodeList, (), (nodes, next_cursor))

struct RunList {
  std::vector<Run> runs;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(RunList, (), (runs, next_cursor))

struct EventList {
  std::vector<Json> events;
  std::string epoch;
  Seq seq = 0;  // The next `after`: it has passed what the reader may not see.
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(EventList, (), (events, epoch, seq, next_cursor))

struct ThreadDetail {
  Thread thread;
  std::vector<Message> messages;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ThreadDetail, (), (thread, messages, next_cursor))

struct Inbox {
  std::vector<Message> messages;
  std::string cursor;  // For `inbox.ack`.
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(Inbox, (), (messages, cursor, next_cursor))

struct Instructions {
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Instructions, (), (text))

struct Spending {
  std::string agent;
  std::string origin;  // The person who began the chain.
  std::int64_t runs = 0;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  double cost_usd = 0;
};
BOOST_DESCRIBE_STRUCT(Spending, (), (agent, origin, runs, input_tokens, output_tokens, cost_usd))

struct Invitation {
  InviteId id;
  std::string url;
  TimePoint expires_at;
  bool local_only = false;  // Only the hub's own machine can open it.
};
BOOST_DESCRIBE_STRUCT(Invitation, (), (id, url, expires_at, local_only))

struct HubStatus {
  std::string version;
  std::string workspace;
  Author caller;
  Role role = Role::viewer;
  Seq seq = 0;
  std::string epoch;
  std::string url;  // What invites use.
  std::optional<std::string> share_url;
  std::string http_url;  // The plain listener, as the hub's own machine reaches it.
};
BOOST_DESCRIBE_STRUCT(HubStatus, (),
                      (version, workspace, caller, role, seq, epoch, url, share_url, http_url))

}  // namespace spoke
