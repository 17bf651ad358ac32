#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// A principal with one credential, which is not a person.
struct ApiKey : Member {
  std::string creator;
  PrincipalId creator_id;
};
BOOST_DESCRIBE_STRUCT(ApiKey, (Member), (creator, creator_id))

ApiKey insert_api_key(Tx& tx, const PrincipalId& id, const PrincipalId& creator);

// Those not revoked, by name.
std::vector<ApiKey> api_keys(Tx& tx);

}  // namespace spoke::hub
