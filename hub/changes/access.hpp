#pragma once

#include "hub/dispatch/call.hpp"
#include "hub/store/rows/api_keys.hpp"

// People and API keys losing their access. History always stays.
namespace spoke::hub {

// Ends its credentials and every request that it is behind, and frees its handle.
void end_access(Scope& scope, const PrincipalId& id);

// Its connections close.
SignedOut end_sign_in(Tx& tx, const PrincipalId& member, const CredentialId& id);

void revoke_key(Scope& scope, const ApiKey& key);

// Whoever made a key has seen its token, and so must not be left with one above their own role.
// Without `role` they are leaving.
void revoke_keys_of(Scope& scope, const PrincipalId& creator, std::optional<Role> role);

}  // namespace spoke::hub
