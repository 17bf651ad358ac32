#pragma once

#include "hub/store/rows/messages.hpp"

namespace spoke::hub {

// A request that carried an idempotency key, and what it was answered. A plain send's key is in its
// message's row, and any other in a table of its own.
struct StoredResult {
  std::string request_digest;
  std::string result;
};
BOOST_DESCRIBE_STRUCT(StoredResult, (), (request_digest, result))

// A digest only has to tell one sender's requests apart, for which its start is enough.
inline constexpr std::size_t kRequestDigestLength = 11;

// Looks up a batch's keys in one query, so that `recall` needs none for a new key.
void find_unused_keys(Batch& batch, const std::vector<std::string>& keys);

// The result has its texts as they now are.
std::optional<StoredResult> recall(Tx& tx, const PrincipalId& sender, const std::string& key);

void remember(Tx& tx, const PrincipalId& sender, const RequestKey& request,
              const std::string& result, TimePoint at);

// For a message that is about to be erased: a repeat of its send must still not post it again.
void remember_send(Tx& tx, const StoredMessage& message);

// Across the hub, some at a time. True if more are due.
bool forget_keys(Tx& tx, TimePoint older_than);

}  // namespace spoke::hub
