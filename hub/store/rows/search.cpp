#include "hub/store/rows/search.hpp"

#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/search_index.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/api/limits.hpp"

namespace spoke::hub {
namespace {

// Bounds on how long indexing holds the writer.
constexpr std::int64_t kMessagesAtOnce = 500;
constexpr std::int64_t kBytesAtOnce = 256 * kKiB;

struct Unindexed {
  Seq seq = 0;
  std::string text;
  std::vector<Artifact> artifacts;  // Only their ids.
};
BOOST_DESCRIBE_STRUCT(Unindexed, (), (seq, text, artifacts))

// A message is found by its text and by the names of its files.
std::string searched_text(std::string text, const std::vector<Artifact>& files) {
  for (const Artifact& file : files) text += "\n" + file.name;
  return text;
}

std::string searched_text(const Message& message) {
  return searched_text(message.text, message.artifacts);
}

void add_words(Tx& tx, Seq seq, const std::string& text) {
  add_to_index(tx, position_of(tx, seq), indexed_words(text));
}

void remove_words(Tx& tx, const Message& message) {
  remove_from_index(tx, position_of(tx, message.seq), indexed_words(searched_text(message)));
}

void note_stale_words(Tx& tx) {
  if (!load_time(tx, HubFact::index_stale_since)) save_time(tx, HubFact::index_stale_since, tx.now);
}

// Building the index takes about a thousandth of this, so a small hub does it almost at once.
Duration wait_before_wiping(ReadTx& tx) {
  constexpr Duration kForEachEvent = std::chrono::milliseconds(20);
  constexpr Duration kLongestWait = std::chrono::hours(12);
  const auto events = tx.get<std::int64_t>("SELECT SUM(last_seq) FROM workspaces");
  return std::min(events * kForEachEvent, kLongestWait);
}

bool is_wiping(ReadTx& tx) {
  return keeps_removed_words(tx) && load_fact(tx, HubFact::index_wiping);
}

}  // namespace

bool index_new_messages(Tx& tx) {
  if (is_wiping(tx)) return false;
  std::int64_t count = 0;
  std::int64_t bytes = 0;
  Seq through = 0;
  const auto has_room = [&] { return count < kMessagesAtOnce && bytes < kBytesAtOnce; };
  tx.scan<Unindexed>(
      [&](Unindexed message) {
        for (Artifact& file : message.artifacts) file = artifact_by_id(tx, file.id).value_or(file);
        add_words(tx, message.seq, searched_text(message.text, message.artifacts));
        through = message.seq;
        ++count;
        bytes += std::ssize(message.text);
        return has_room();
      },
      "SELECT position - $1 AS seq, text, artifact_ids AS artifacts FROM messages "
      "WHERE position > $1 + $2 AND position < $3 ORDER BY position",
      position_of(tx, 0), current_workspace(tx).indexed_seq, last_position(tx));
  if (count == 0) return false;
  tx.run("UPDATE workspaces SET indexed_seq = $2 WHERE id = $1", tx.workspace, through);
  return !has_room();
}

void unindex_message(Tx& tx, const Message& message) {
  if (message.seq > current_workspace(tx).indexed_seq) return;
  // A search passes over rows whose message is gone, so an index that will be wiped is left alone.
  keeps_removed_words(tx) ? note_stale_words(tx) : remove_words(tx, message);
}

void reindex_message(Tx& tx, const Message& message, const std::string& new_text) {
  if (message.seq > current_workspace(tx).indexed_seq) return;
  remove_words(tx, message);
  add_words(tx, message.seq, searched_text(new_text, message.artifacts));
  if (keeps_removed_words(tx)) note_stale_words(tx);
}

bool wipe_stale_index(Tx& tx, bool at_once) {
  if (!keeps_removed_words(tx)) return false;
  if (!is_wiping(tx)) {
    const auto since = load_time(tx, HubFact::index_stale_since);
    if (!since || (!at_once && tx.now < *since + wait_before_wiping(tx))) return false;
    erase_fact(tx, HubFact::index_stale_since);
    save_fact(tx, HubFact::index_wiping, "");
    tx.run("UPDATE workspaces SET indexed_seq = 0");
  }
  tx.erased = true;
  if (wipe_some_of_index(tx)) return true;
  erase_fact(tx, HubFact::index_wiping);
  return false;
}

void scan_matches(ReadTx& tx, const SearchQuery& query, std::optional<Seq> before,
                  const Visit<StoredMessage>& visit) {
  const Visit<StoredMessage> verify = [&](StoredMessage message) {
    return !holds_literals(query, searched_text(message)) || visit(std::move(message));
  };
  if (query.phrases.empty()) return scan_workspace(tx, {Order::desc, before}, verify);

  const PhraseSearch search(tx, query.phrases);
  const Seq indexed = current_workspace(tx).indexed_seq;
  bool wants_more = true;
  scan_workspace(tx, {Order::desc, before}, [&](StoredMessage message) {
    if (message.seq <= indexed) return false;
    return wants_more = !search.matches(searched_text(message)) || verify(std::move(message));
  });
  if (!wants_more || indexed == 0) return;
  const Seq end = indexed + 1;
  search.scan(position_of(tx, 0), position_of(tx, std::min(before.value_or(end), end)),
              [&](std::int64_t row) {
                auto message = message_by_seq(tx, row - position_of(tx, 0));
                return !message || !search.confirms(searched_text(*message)) ||
                       verify(std::move(*message));
              });
}

}  // namespace spoke::hub
