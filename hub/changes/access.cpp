#include "hub/changes/access.hpp"

#include "hub/changes/agents.hpp"
#include "hub/changes/cleanups.hpp"
#include "hub/changes/runs.hpp"
#include "hub/store/rows/access_changes.hpp"
#include "hub/store/rows/credentials.hpp"
#include "hub/store/rows/devices.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/runs.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {

bool cancel_runs_of_member(Tx& tx, const PrincipalId& id, Seq& reached) {
  return for_each_run(tx, {.chain_member = id, .unfinished = true}, reached,
                      [&](const Run& run) { finish_run(tx, run.id, {RunStatus::cancelled}); });
}

void end_access(Tx& tx, const PrincipalId& id) {
  start_cleanup(tx, CleanupKind::member_runs, id.value);
  erase_access_of_member(tx, id);
  retire_principal(tx, id);
}

SignedOut end_sign_in(Tx& tx, const PrincipalId& member, const CredentialId& id) {
  SignedOut result{current_workspace(tx).name};
  append_event(tx, api::kSessionEnded, result, {.audience = {member}, .subject = id.value});
  erase_credential(tx, id);
  return result;
}

void revoke_device(Tx& tx, const Device& device) {
  if (device.revoked) return;
  mark_device_revoked(tx, device);
  append_event(tx, api::kDeviceUpdated, {device.id}, {.audience = {device.member_id}});
}

void revoke_sign_in(Tx& tx, const PrincipalId& member, const CredentialId& id) {
  for (const StoredDevice& device : devices_of(tx, member)) {
    if (device.credential_id == id) revoke_device(tx, device);
  }
  revoke_invites_made_with(tx, id);
  end_sign_in(tx, member, id);
}

Node revoke_machine(Tx& tx, const Node& node, const CredentialId& spared, const Author& by) {
  record_access_change(tx, by.name, fmt::format("revoked {}'s machine {}", node.owner, node.name));
  for (const SignIn& each : sign_ins_of(tx, node.owner_id)) {
    if (each.node_id == node.id && each.id != spared) revoke_sign_in(tx, node.owner_id, each.id);
  }
  for (const StoredDevice& device : devices_of(tx, node.owner_id)) {
    if (device.node_id == node.id) revoke_device(tx, device);
  }
  return revoke_node(tx, node);
}

void revoke_key(Tx& tx, const ApiKey& key, const Author& by) {
  record_access_change(tx, by.name, "revoked the API key " + key.name);
  append_event(tx, api::kKeyRevoked, {key}, {.subject = key.id.value});
  end_access(tx, key.id);
}

void revoke_keys_of(Tx& tx, const PrincipalId& creator, std::optional<Role> role,
                    const Author& by) {
  for (const ApiKey& key : api_keys(tx)) {
    if (key.creator_id == creator && (!role || key.role > *role)) revoke_key(tx, key, by);
  }
}

}  // namespace spoke::hub
