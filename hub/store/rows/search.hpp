#pragma once

#include "hub/domain/search_query.hpp"
#include "hub/store/rows/messages.hpp"

// The index is filled in slices between commits, so that a send never waits for it.
namespace spoke::hub {

// Indexes a bounded number of new messages, and says whether any are left.
bool index_new_messages(Tx& tx);

void unindex_message(Tx& tx, const Message& message);
void reindex_message(Tx& tx, const Message& message, const std::string& new_text);

// SQLite's index keeps the words of edited and deleted messages, so some time after the first such
// change it is wiped, and then built again. This takes one bounded step, and says if more is due.
// With `at_once` it does not wait for that time.
bool wipe_stale_index(Tx& tx, bool at_once);

// Newest first. Messages that are not indexed yet are read one by one.
void scan_matches(ReadTx& tx, const SearchQuery& query, std::optional<Seq> before,
                  const Visit<StoredMessage>& visit);

}  // namespace spoke::hub
