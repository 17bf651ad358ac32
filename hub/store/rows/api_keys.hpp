#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

ApiKey insert_api_key(Tx& tx, const PrincipalId& id, const PrincipalId& creator);

// Those not revoked, by name.
std::vector<ApiKey> api_keys(ReadTx& tx);

}  // namespace spoke::hub
