#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/hub.hpp"
#include "shared/api/limits.hpp"
#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// The machines that run agents. runs.hpp shows what a node says to its hub.
namespace spoke {

struct NodeList {
  std::vector<Node> nodes;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(NodeList, (), (nodes, next_cursor))

struct NodeParams {
  NodeId node_id;
};
BOOST_DESCRIBE_STRUCT(NodeParams, (), (node_id))

struct OneNode {
  Node node;
};
BOOST_DESCRIBE_STRUCT(OneNode, (), (node))

struct AttachParams {
  std::optional<Capability> capability;  // The node's. A node of release 1.0.0 gives none.
};
BOOST_DESCRIBE_STRUCT(AttachParams, (), (capability))

struct Attached {
  Seq seq = 0;  // What follows is true as of here; later changes arrive as events.
  std::string epoch;
  Member member;
  InputLimits limits;
  std::vector<Agent> agents;  // Archived and deleted ones too.
  std::vector<Run> runs;
  std::optional<Capability> capability;  // The hub's. A hub of release 1.0.0 gives none.
  std::optional<Beacon> beacon;
};
BOOST_DESCRIBE_STRUCT(Attached, (), (seq, epoch, member, limits, agents, runs, capability, beacon))

namespace api {

inline constexpr Read<PageParams, NodeList> kNodesList{
    "nodes.list", {}, "The machines in the workspace, and which are online."};

inline constexpr Write<NodeParams, OneNode> kNodesRevoke{
    "nodes.revoke",
    {.essential = true},
    "End a machine's credential, and the sign-ins and links that came from it, and archive "
    "its agents."};

inline constexpr Write<AttachParams, Attached> kNodesAttach{
    "nodes.attach",
    {.nodes_only = true, .websocket = true, .unmetered = true, .essential = true},
    "Make this connection the node's only one, and get its agents and runs."};

inline constexpr Event<OneNode> kNodeOnline{"node.online"};
inline constexpr Event<OneNode> kNodeOffline{"node.offline"};
inline constexpr Event<OneNode> kNodeRevoked{"node.revoked"};
inline constexpr Event<OneNode> kNodeReconcile{"node.reconcile"};

}  // namespace api
}  // namespace spoke
