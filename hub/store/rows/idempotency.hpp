#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

// A request that carried an idempotency key, and what it was answered. The answer is stored without
// the text of its message, task, run or file, which is read afresh for a repeat. So an edit or a
// deletion has nothing to look for here.
struct Remembered {
  std::string request_digest;
  std::string result;
  std::optional<Seq> message_seq;  // In place of `result`: see posted.hpp.
};
BOOST_DESCRIBE_STRUCT(Remembered, (), (request_digest, result, message_seq))

// It always has its `result`.
std::optional<Remembered> recall(Tx& tx, const PrincipalId& sender, const std::string& key);

// In a batch, a key that is already there fails the batch.
void remember(Tx& tx, const PrincipalId& sender, const std::string& key, const Remembered& what);

// Across the hub: takes the texts out of results that an earlier version stored whole.
void erase_texts_of_results(Tx& tx);

// Across the hub, a bounded number at a time. The keys that outboxes make are never forgotten,
// because a machine that is off can repeat a send after any time.
void forget_keys(Tx& tx, TimePoint older_than);

}  // namespace spoke::hub
