#include "hub/changes/access.hpp"

#include "hub/changes/runs.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {

void end_access(Scope& scope, const PrincipalId& id) {
  for (const StoredRun& run : unfinished_runs(scope.tx)) {
    if (contains(run.chain_member_ids, id)) finish_run(scope, run.id, {RunStatus::cancelled});
  }
  erase_access_of_member(scope.tx, id);
  retire_principal(scope.tx, id);
}

SignedOut end_sign_in(Tx& tx, const PrincipalId& member, const CredentialId& id) {
  SignedOut result{current_workspace(tx).name};
  append_event(tx, {.name = "session.ended",
                    .payload = as_json_text(result),
                    .audience = {member},
                    .subject = id.value});
  erase_credential(tx, id);
  return result;
}

void revoke_key(Scope& scope, const ApiKey& key) {
  append_event(
      scope.tx,
      {.name = "key.revoked", .payload = as_json_text(OneKey{key}), .subject = key.id.value});
  end_access(scope, key.id);
}

void revoke_keys_of(Scope& scope, const PrincipalId& creator, std::optional<Role> role) {
  for (const ApiKey& key : api_keys(scope.tx)) {
    if (key.creator_id == creator && (!role || key.role > *role)) revoke_key(scope, key);
  }
}

}  // namespace spoke::hub
