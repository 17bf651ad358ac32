#pragma once

#include "hub/store/rows/api_keys.hpp"
#include "hub/store/tx.hpp"
#include "shared/api/devices.hpp"

// People and API keys losing their access. History always stays.
namespace spoke::hub {

// For what may have been lost. Each also revokes the device that used the credential, and the links
// that it made.
void revoke_sign_in(Tx& tx, const PrincipalId& member, const CredentialId& id);

// With the sign-ins that came from it, but for `spared`, which may be all that its owner has left.
Node revoke_machine(Tx& tx, const Node& node, const CredentialId& spared, const Author& by);

void revoke_device(Tx& tx, const Device& device);

// Ends its credentials and every request that it is behind, and frees its handle.
void end_access(Tx& tx, const PrincipalId& id);
bool cancel_runs_of_member(Tx& tx, const PrincipalId& id, Seq& reached);  // A slice of that.

// Its connections close.
SignedOut end_sign_in(Tx& tx, const PrincipalId& member, const CredentialId& id);

void revoke_key(Tx& tx, const ApiKey& key, const Author& by);

// Whoever made a key has seen its token, and so must not be left with one above their own role.
// Without `role` they are leaving.
void revoke_keys_of(Tx& tx, const PrincipalId& creator, std::optional<Role> role, const Author& by);

}  // namespace spoke::hub
