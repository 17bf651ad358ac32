#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

NodeId insert_node(Tx& tx, const PrincipalId& owner, const std::string& name);

// Among those not revoked.
std::optional<Node> node_by_id(ReadTx& tx, const NodeId& id);
void scan_nodes(ReadTx& tx, const std::string& after_id, const Visit<Node>& visit);
std::vector<Node> nodes_of(ReadTx& tx, const PrincipalId& owner);

void set_capability(Tx& tx, const NodeId& id, std::optional<Capability> capability);

// False if it was already so.
bool set_accepted_instructions(Tx& tx, const NodeId& id, const std::string& digest);

// Leaves out those that are too old to say what they have accepted.
std::vector<NodeId> nodes_yet_to_accept(ReadTx& tx, const std::string& digest);

void mark_revoked(Tx& tx, const NodeId& id);

// A node is online while one connection holds it. Each change is conditional on that connection,
// so that a late word about an old one does nothing.
struct Presence {
  WorkspaceId workspace = 0;
  NodeId node_id;
  ConnectionId connection_id;
};
BOOST_DESCRIBE_STRUCT(Presence, (), (workspace, node_id, connection_id))

// False if a connection that was opened later holds the node. A hub that has been paused may still
// have a request from one that the node gave up long ago.
bool begin_presence(Tx& tx, const Presence& presence);
bool holds_node(ReadTx& tx, const Presence& presence);

// Returns those that no longer hold their node.
std::vector<Presence> renew_presences(Tx& tx, std::vector<Presence> presences);

bool end_presence(Tx& tx, const Presence& presence);

// Across the hub.
std::vector<Presence> presences_unrenewed_since(ReadTx& tx, TimePoint time);

}  // namespace spoke::hub
