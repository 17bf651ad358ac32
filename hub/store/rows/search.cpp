#include "hub/store/rows/search.hpp"

#include "hub/store/rows/search_index.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/api/limits.hpp"

namespace spoke::hub {
namespace {

// Bounds on how long indexing holds the writer.
constexpr std::int64_t kMessagesAtOnce = 2000;
constexpr std::int64_t kBytesAtOnce = 2 * kMiB;

// One index serves every workspace; each has a range of its row ids.
std::int64_t row_of(const Tx& tx, Seq seq) {
  return (tx.workspace * kSeqsPerWorkspace) + seq;
}

struct Unindexed {
  Seq seq = 0;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Unindexed, (), (seq, text))

void add_words(Tx& tx, Seq seq, const std::string& text) {
  add_to_index(tx.db, row_of(tx, seq), indexed_words(text));
}

// Building the index takes about a thousandth of this, so a small hub does it almost at once.
Duration wait_before_wiping(Tx& tx) {
  constexpr Duration kForEachMessage = std::chrono::milliseconds(20);
  constexpr Duration kLongestWait = std::chrono::hours(12);
  const auto messages = tx.db.get<std::int64_t>("SELECT COALESCE(MAX(rowid), 0) FROM messages");
  return std::min(messages * kForEachMessage, kLongestWait);
}

bool is_wiping(Tx& tx) {
  return keeps_removed_words(tx.db) && load_fact(tx, HubFact::index_wiping);
}

}  // namespace

bool index_new_messages(Tx& tx) {
  if (is_wiping(tx)) return false;
  std::int64_t count = 0;
  std::int64_t bytes = 0;
  Seq through = 0;
  const auto has_room = [&] { return count < kMessagesAtOnce && bytes < kBytesAtOnce; };
  tx.db.scan<Unindexed>(
      [&](const Unindexed& message) {
        add_words(tx, message.seq, message.text);
        through = message.seq;
        ++count;
        bytes += std::ssize(message.text);
        return has_room();
      },
      "SELECT seq, text FROM messages WHERE workspace = $1 AND seq > $2 ORDER BY seq", tx.workspace,
      current_workspace(tx).indexed_seq);
  if (count == 0) return false;
  tx.db.run("UPDATE workspaces SET indexed_seq = $2 WHERE id = $1", tx.workspace, through);
  return !has_room();
}

Failure index_is_behind() {
  return fail(Errc::unavailable, "the search index is still catching up with new messages",
              "search again in a moment");
}

void unindex_message(Tx& tx, const Message& message) {
  if (message.seq > current_workspace(tx).indexed_seq) return;
  remove_from_index(tx.db, row_of(tx, message.seq), indexed_words(message.text));
  if (keeps_removed_words(tx.db) && !load_time(tx, HubFact::index_stale_since)) {
    save_time(tx, HubFact::index_stale_since, tx.now);
  }
}

void reindex_message(Tx& tx, const Message& message, const std::string& new_text) {
  unindex_message(tx, message);
  if (message.seq <= current_workspace(tx).indexed_seq) add_words(tx, message.seq, new_text);
}

bool wipe_stale_index(Tx& tx, bool at_once) {
  if (!keeps_removed_words(tx.db)) return false;
  if (!is_wiping(tx)) {
    const auto since = load_time(tx, HubFact::index_stale_since);
    if (!since || (!at_once && tx.now < *since + wait_before_wiping(tx))) return false;
    erase_fact(tx, HubFact::index_stale_since);
    save_fact(tx, HubFact::index_wiping, "");
    tx.db.run("UPDATE workspaces SET indexed_seq = 0");
  }
  tx.erased = true;
  if (wipe_some_of_index(tx.db)) return true;
  erase_fact(tx, HubFact::index_wiping);
  return false;
}

void scan_matches(Tx& tx, const SearchQuery& query, std::optional<Seq> before,
                  const Visit<StoredMessage>& visit) {
  const Visit<StoredMessage> verify = [&](StoredMessage message) {
    return !holds_literals(query, message.text) || visit(std::move(message));
  };
  if (query.phrases.empty()) return scan_workspace(tx, {Order::desc, before}, verify);

  const PhraseSearch search(tx.db, query.phrases);
  const Seq indexed = current_workspace(tx).indexed_seq;
  bool wants_more = true;
  scan_workspace(tx, {Order::desc, before}, [&](StoredMessage message) {
    if (message.seq <= indexed) return false;
    return wants_more = !search.matches(message.text) || verify(std::move(message));
  });
  if (!wants_more || indexed == 0) return;
  const Seq end = indexed + 1;
  search.scan(row_of(tx, 0), row_of(tx, std::min(before.value_or(end), end)),
              [&](std::int64_t row) {
                auto message = message_by_seq(tx, row - row_of(tx, 0));
                return !message || !search.confirms(message->text) || verify(std::move(*message));
              });
}

}  // namespace spoke::hub
