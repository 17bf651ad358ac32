#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hub/store/tx.hpp"

// The one part of the store that differs between the databases. Both find the same rows, because
// both split and fold words with SQLite's tokeniser.
namespace spoke::hub {

std::string_view search_index_schema(sql::Dialect dialect);

// SQLite's index keeps the words of a row that is removed, until it is emptied.
bool keeps_removed_words(const ReadTx& tx);

// Deletes a bounded part of such an index, which cannot be used again until this returns false.
bool wipe_some_of_index(Tx& tx);

// `words` are from `indexed_words`.
void add_to_index(Tx& tx, std::int64_t row, const std::string& words);
void remove_from_index(Tx& tx, std::int64_t row, const std::string& words);

// Finds texts that hold every phrase, whose last word may be only the start of one.
class PhraseSearch {
 public:
  PhraseSearch(ReadTx& tx, std::vector<std::string> phrases);

  // The rows between the two that may match, highest first.
  void scan(std::int64_t above, std::int64_t below, const sql::Visit<std::int64_t>& visit) const;

  // Whether the text of such a row does.
  bool confirms(std::string_view text) const;

  // The same for a text that is not in the index.
  bool matches(std::string_view text) const;

 private:
  bool index_decides() const;

  ReadTx& tx_;
  std::vector<std::string> phrases_;  // Folded, and the longest first.
};

}  // namespace spoke::hub
