#include "hub/store/rows/search_index.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "hub/domain/search_query.hpp"
#include "shared/api/limits.hpp"

namespace spoke::hub {
namespace {

// PostgreSQL limits a word to 2 KiB and a row's words to 1 MiB. A row with too many holds only
// `*`, which every search asks for too.
constexpr std::size_t kLongestWord = 64;
constexpr std::size_t kMostWordBytes = 512 * kKiB;

// A common word fills a page from the newest rows, read in order. For a rare one that would mean
// reading them all, so the older rows are found through the index and then sorted.
constexpr std::int64_t kNewestRows = 20'000;

// Each phrase can cost a pass over much of the index. It is asked only for the longest, which tell
// the most, and the rest are looked for in the text.
constexpr std::size_t kMostAskedPhrases = 6;

// FTS5's default, which folds case and drops diacritics.
class Tokeniser {
 public:
  Tokeniser() {
    sqlite3* handle = nullptr;
    sqlite3_open(":memory:", &handle);
    db_.reset(handle);
    fts5_api* api = nullptr;
    sqlite3_stmt* statement = nullptr;
    sqlite3_prepare_v2(handle, "SELECT fts5(?1)", -1, &statement, nullptr);
    sqlite3_bind_pointer(statement, 1, static_cast<void*>(&api), "fts5_api_ptr", nullptr);
    sqlite3_step(statement);
    sqlite3_finalize(statement);
    void* context = nullptr;
    if (api == nullptr || api->xFindTokenizer(api, "unicode61", &context, &calls_) != SQLITE_OK ||
        calls_.xCreate(context, nullptr, 0, &state_) != SQLITE_OK) {
      throw sql::DatabaseError("SQLite has no FTS5 tokeniser");
    }
  }

  Tokeniser(const Tokeniser&) = delete;
  Tokeniser& operator=(const Tokeniser&) = delete;
  ~Tokeniser() { calls_.xDelete(state_); }

  std::string fold(std::string_view words) {
    const std::scoped_lock lock(mutex_);
    std::string folded;
    const auto add = [](void* into, int, const char* word, int size, int, int) {
      static_cast<std::string*>(into)->append(" ").append(word, static_cast<std::size_t>(size));
      return SQLITE_OK;
    };
    calls_.xTokenize(state_, &folded, FTS5_TOKENIZE_DOCUMENT, words.data(),
                     static_cast<int>(words.size()), add);
    return folded;
  }

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> db_{nullptr, sqlite3_close};
  fts5_tokenizer calls_{};
  Fts5Tokenizer* state_ = nullptr;
  std::mutex mutex_;
};

// With a space before each word.
std::string fold(std::string_view words) {
  static Tokeniser tokeniser;
  return tokeniser.fold(words);
}

std::string distinct_words(const std::string& words) {
  std::set<std::string> distinct;
  for (const std::string& word : split(fold(words), " ")) {
    distinct.emplace(cut_text(word, kLongestWord));
  }
  std::string joined = fmt::to_string(fmt::join(distinct, " "));
  return joined.size() > kMostWordBytes ? "*" : std::move(joined);
}

// A word holds only letters and digits, so nothing in it is syntax.
std::string as_tsquery(const std::vector<std::string>& phrases) {
  std::vector<std::string> terms;
  for (const std::string& phrase : phrases) {
    for (const std::string& word : split(phrase, " ")) {
      terms.push_back(fmt::format("'{}'", cut_text(word, kLongestWord)));
    }
    terms.back() += ":*";
  }
  return fmt::format("({}) | '*'", fmt::join(terms, " & "));
}

}  // namespace

std::string_view search_index_schema(sql::Dialect dialect) {
  if (dialect == sql::Dialect::sqlite) {
    // Now and then a commit merges some hundred pages of the index. Small pages keep that short.
    return "CREATE VIRTUAL TABLE message_words USING fts5 (words, content = '', columnsize = 0);"
           "INSERT INTO message_words (message_words, rank) VALUES ('pgsz', 990);";
  }
  return "CREATE TABLE message_words (rowid BIGINT PRIMARY KEY, words TSVECTOR NOT NULL);"
         "CREATE INDEX message_words_by_word ON message_words USING GIN (words);";
}

bool keeps_removed_words(const ReadTx& tx) {
  return tx.dialect() == sql::Dialect::sqlite;
}

// FTS5 can be emptied only in one step, so its pages go first. Up to 10, they describe the index.
bool wipe_some_of_index(Tx& tx) {
  constexpr std::int64_t kPagesAtOnce = 256;
  // A savepoint has it write what it holds in memory, for which it may need those pages.
  tx.run("SAVEPOINT words");
  tx.run("RELEASE words");
  const std::int64_t deleted = tx.run(
      "DELETE FROM message_words_data WHERE id IN "
      "(SELECT id FROM message_words_data WHERE id > 10 LIMIT $1)",
      kPagesAtOnce);
  if (deleted == kPagesAtOnce) return true;
  tx.run("INSERT INTO message_words (message_words) VALUES ('delete-all')");
  return false;
}

void add_to_index(Tx& tx, std::int64_t row, const std::string& words) {
  if (tx.dialect() == sql::Dialect::sqlite) {
    return tx.queue("INSERT INTO message_words (rowid, words) VALUES ($1, $2)", row, words);
  }
  tx.queue("INSERT INTO message_words VALUES ($1, array_to_tsvector(string_to_array($2, ' ')))",
           row, distinct_words(words));
}

void remove_from_index(Tx& tx, std::int64_t row, const std::string& words) {
  if (tx.dialect() == sql::Dialect::postgres) {
    return tx.queue("DELETE FROM message_words WHERE rowid = $1", row);
  }
  tx.queue("INSERT INTO message_words (message_words, rowid, words) VALUES ('delete', $1, $2)", row,
           words);
}

PhraseSearch::PhraseSearch(ReadTx& tx, std::vector<std::string> phrases)
    : tx_(tx), phrases_(std::move(phrases)) {
  std::ranges::sort(phrases_, std::greater(), &std::string::size);
  for (std::string& phrase : phrases_) phrase = fold(phrase);
  std::erase(phrases_, "");
}

void PhraseSearch::scan(std::int64_t above, std::int64_t below,
                        const sql::Visit<std::int64_t>& visit) const {
  if (phrases_.empty()) return;
  std::vector<std::string> asked = phrases_;
  asked.resize(std::min(asked.size(), kMostAskedPhrases));
  if (tx_.dialect() == sql::Dialect::sqlite) {
    return tx_.scan(visit,
                    "SELECT rowid FROM message_words WHERE message_words MATCH $1 AND rowid > $2 "
                    "AND rowid < $3 ORDER BY rowid DESC",
                    fmt::format("\"{}\"*", fmt::join(asked, "\"* \"")), above, below);
  }
  const std::string matches =
      "SELECT rowid FROM message_words WHERE words @@ $1::tsquery AND rowid > $2 AND rowid < $3 ";
  const std::string query = as_tsquery(asked);
  const std::int64_t middle = std::max(above, below - kNewestRows);
  bool wants_more = true;
  tx_.scan<std::int64_t>([&](std::int64_t row) { return wants_more = visit(row); },
                         matches + "ORDER BY rowid DESC", query, middle, below);
  if (wants_more && middle > above) {
    tx_.scan(visit, matches + "ORDER BY rowid + 0 DESC", query, above, middle + 1);
  }
}

// PostgreSQL's index would forget where the words of a long text stand, so it is not told.
bool PhraseSearch::index_decides() const {
  return tx_.dialect() == sql::Dialect::sqlite && phrases_.size() <= kMostAskedPhrases;
}

bool PhraseSearch::confirms(std::string_view text) const {
  return index_decides() || matches(text);
}

bool PhraseSearch::matches(std::string_view text) const {
  if (phrases_.empty()) return false;
  const std::string words = fold(indexed_words(text));
  return std::ranges::all_of(
      phrases_, [&](const std::string& phrase) { return words.find(phrase) != std::string::npos; });
}

}  // namespace spoke::hub
