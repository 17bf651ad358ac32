#pragma once

#include "hub/store/rows/api_keys.hpp"
#include "hub/store/tx.hpp"

// People and API keys losing their access. History always stays.
namespace spoke::hub {

// Ends its credentials and every request that it is behind, and frees its handle.
void end_access(Tx& tx, const PrincipalId& id);
bool cancel_runs_of_member(Tx& tx, const PrincipalId& id, Seq& reached);  // A slice of that.

// Its connections close.
SignedOut end_sign_in(Tx& tx, const PrincipalId& member, const CredentialId& id);

void revoke_key(Tx& tx, const ApiKey& key);

// Whoever made a key has seen its token, and so must not be left with one above their own role.
// Without `role` they are leaving.
void revoke_keys_of(Tx& tx, const PrincipalId& creator, std::optional<Role> role);

}  // namespace spoke::hub
