#include "hub/store/rows/nodes.hpp"
#include "shared/api/workspace.hpp"

#include <set>

namespace spoke::hub {
namespace {

const std::string kNodes =
    "SELECT n.id, n.name, p.name AS owner, n.owner_id, n.connection_id IS NOT NULL AS online, "
    "n.last_seen_at, n.capability FROM nodes n JOIN principals p ON p.id = n.owner_id "
    "WHERE n.workspace = $1 AND n.revoked = 0 ";

}  // namespace

NodeId insert_node(Tx& tx, const PrincipalId& owner, const std::string& name) {
  NodeId id{new_id("node", tx.now)};
  tx.run(
      "INSERT INTO nodes (id, workspace, owner_id, name, last_seen_at) VALUES ($1, $2, $3, $4, $5)",
      id, tx.workspace, owner, name, tx.now);
  return id;
}

std::optional<Node> node_by_id(ReadTx& tx, const NodeId& id) {
  return tx.one<Node>(kNodes + "AND n.id = $2", tx.workspace, id);
}

void scan_nodes(ReadTx& tx, const std::string& after_id, const Visit<Node>& visit) {
  tx.scan(visit, kNodes + "AND n.id > $2 ORDER BY n.id", tx.workspace, after_id);
}

std::vector<Node> nodes_of(ReadTx& tx, const PrincipalId& owner) {
  return tx.all<Node>(kNodes + "AND n.owner_id = $2", tx.workspace, owner);
}

void set_capability(Tx& tx, const NodeId& id, std::optional<Capability> capability) {
  tx.run("UPDATE nodes SET capability = $2 WHERE id = $1", id, capability);
}

bool set_accepted_instructions(Tx& tx, const NodeId& id, const std::string& digest) {
  return tx.run(
             "UPDATE nodes SET accepted_instructions = $2 "
             "WHERE id = $1 AND COALESCE(accepted_instructions, '') <> $2",
             id, digest) > 0;
}

std::vector<NodeId> nodes_yet_to_accept(ReadTx& tx, const std::string& digest) {
  return tx.all<NodeId>(
      "SELECT id FROM nodes WHERE workspace = $1 AND revoked = 0 AND capability >= $2 "
      "AND COALESCE(accepted_instructions, '') <> $3 ORDER BY id",
      tx.workspace, api::kInstructionsReport.rules.since, digest);
}

void mark_revoked(Tx& tx, const NodeId& id) {
  tx.run("UPDATE nodes SET revoked = 1, connection_id = NULL WHERE id = $1", id);
}

bool begin_presence(Tx& tx, const Presence& presence) {
  return tx.run(
             "UPDATE nodes SET connection_id = $2, last_seen_at = $3 "
             "WHERE id = $1 AND (connection_id IS NULL OR connection_id <= $2)",
             presence.node_id, presence.connection_id, tx.now) > 0;
}

bool holds_node(ReadTx& tx, const Presence& presence) {
  return tx
      .one<int>("SELECT 1 FROM nodes WHERE id = $1 AND connection_id = $2", presence.node_id,
                presence.connection_id)
      .has_value();
}

std::vector<Presence> renew_presences(Tx& tx, std::vector<Presence> presences) {
  for (const Presence& presence : presences) {
    tx.queue("UPDATE nodes SET last_seen_at = $3 WHERE id = $1 AND connection_id = $2",
             presence.node_id, presence.connection_id, tx.now);
  }
  const auto renewed = tx.all<NodeId>(
      "SELECT id FROM nodes WHERE connection_id IS NOT NULL AND last_seen_at = $1", tx.now);
  const std::set<NodeId> online(renewed.begin(), renewed.end());
  std::erase_if(presences, [&](const Presence& each) { return online.contains(each.node_id); });
  return presences;
}

bool end_presence(Tx& tx, const Presence& presence) {
  return tx.run(
             "UPDATE nodes SET connection_id = NULL, last_seen_at = $3 "
             "WHERE id = $1 AND connection_id = $2",
             presence.node_id, presence.connection_id, tx.now) > 0;
}

std::vector<Presence> presences_unrenewed_since(ReadTx& tx, TimePoint time) {
  return tx.all<Presence>(
      "SELECT workspace, id AS node_id, connection_id FROM nodes "
      "WHERE connection_id IS NOT NULL AND last_seen_at < $1",
      time);
}

}  // namespace spoke::hub
