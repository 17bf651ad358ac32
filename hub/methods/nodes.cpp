#include "hub/changes/access.hpp"
#include "hub/changes/agents.hpp"
#include "hub/changes/beacon.hpp"
#include "hub/changes/runs.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

Result<Node> find_node(ReadTx& tx, const NodeId& id) {
  auto node = node_by_id(tx, id);
  if (!node) return not_found("node", id.value);
  return std::move(*node);
}

Result<NodeList> list(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Node> page(limit);
  scan_nodes(call.tx, params.cursor.value_or(""),
             [&](const Node& node) { return page.add(node, node.id.value); });
  return page.as<NodeList>();
}

Result<OneNode> revoke(Call& call, const NodeParams& params) {
  SPOKE_TRY(node, find_node(call.tx, params.node_id));
  SPOKE_CHECK(require_owner_or_admin(call, node.owner_id, "revoke a node"));
  return OneNode{revoke_machine(call.tx, node, call.caller.credential.id, call.caller.self)};
}

Presence presence_of(const ReadCall& call) {
  return {call.tx.workspace, call.caller.credential.node_id.value_or(NodeId{}),
          call.connection.value_or(ConnectionId{})};
}

Failure replaced() {
  return fail(Errc::unavailable, "a newer connection holds this node", "connect again");
}

// A reader makes it, because a node can have any number of runs.
Result<Attached> snapshot(ReadCall& call) {
  ReadTx& tx = call.tx;
  const Presence presence = presence_of(call);
  if (!holds_node(tx, presence)) return replaced();
  SPOKE_TRY(member, find_member(tx, call.caller.credential.principal_id.value));
  const Workspace workspace = current_workspace(tx);
  Attached attached{.seq = workspace.last_seq,
                    .epoch = workspace.epoch,
                    .member = as_member(member),
                    .limits = tx.limits.input,
                    .agents = agents_on(tx, presence.node_id),
                    .capability = kCapability,
                    .beacon = current_beacon(tx, call.transport->here->beacon)};
  for (const Agent& agent : attached.agents) {
    std::ranges::move(find_runs(tx, {.agent = agent.id, .unfinished = true}),
                      std::back_inserter(attached.runs));
  }
  call.follow = Follow{attached.seq, call.caller.viewer, presence.node_id};
  return attached;
}

Result<Attached> attach(Call& call, const AttachParams& params) {
  const Presence presence = presence_of(call);
  // An id from before the clock was set back would pass for newer than those that came after it.
  if (presence.connection_id.value > new_id("connection", call.tx.now + std::chrono::seconds(2))) {
    return fail(Errc::unavailable, "the hub's clock has been set back", "connect again");
  }
  if (!begin_presence(call.tx, presence)) return replaced();
  set_capability(call.tx, presence.node_id, params.capability);
  SPOKE_TRY(node, find_node(call.tx, presence.node_id));
  announce_node(call.tx, api::kNodeOnline, node, presence.connection_id.value);
  confirm_stops(call.tx, node.id);
  call.next = step(snapshot);
  return Attached{};
}

}  // namespace

Methods node_methods() {
  return {
      method(api::kNodesList, list),
      method(api::kNodesRevoke, revoke),
      method(api::kNodesAttach, attach),
  };
}

}  // namespace spoke::hub
