#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// A request that carried an idempotency key, and what it was answered.
struct Remembered {
  std::string request_digest;
  std::string result;
};
BOOST_DESCRIBE_STRUCT(Remembered, (), (request_digest, result))

std::optional<Remembered> recall(Tx& tx, const PrincipalId& sender, const std::string& key);
void remember(Tx& tx, const PrincipalId& sender, const std::string& key, const Remembered& what);

// Across the hub, a bounded number at a time.
void forget_keys(Tx& tx, TimePoint older_than);

}  // namespace spoke::hub
