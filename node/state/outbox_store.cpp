#include "node/state/outbox_store.hpp"

#include <fmt/core.h>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

const std::string kRows = "SELECT number, request, run_id, refusal FROM outbox WHERE node_id = $1 ";

// See `new_id`.
bool looks_like_id(std::string_view name) {
  constexpr std::size_t kAfterPrefix = 26;
  return name.size() > kAfterPrefix && name[name.size() - kAfterPrefix - 1] == '_';
}

}  // namespace

// A DM's own name, such as "ada+builder", is a second name for what "@builder" names.
std::string conversation_of(std::string_view channel) {
  const std::string name = lower_ascii(trim(channel, "@# \t\r\n"));
  if (looks_like_id(name) || name.find('+') != std::string::npos) return "";
  return (channel.find('@') == std::string_view::npos ? "#" : "@") + name;
}

OutboxStore::OutboxStore(sql::Database& db, NodeId node)
    : db_(db),
      node_(std::move(node)),
      size_(db.get<std::int64_t>("SELECT COUNT(*) FROM outbox WHERE node_id = $1", node_)) {}

// In a transaction, because a single write is only held in memory if the disk is full.
Result<std::int64_t> OutboxStore::add(const std::string& request, const std::optional<RunId>& run,
                                      const std::string& conversation) try {
  if (size_ >= kMostInOutbox) {
    return fail(Errc::unavailable,
                fmt::format("the outbox is full, with {} messages", kMostInOutbox),
                "`spoke status` says why they are waiting");
  }
  sql::Transaction transaction(db_, sql::Transaction::Mode::write);
  const auto number = db_.get<std::int64_t>(
      "INSERT INTO outbox (node_id, run_id, request, conversation) VALUES ($1, $2, $3, $4) "
      "RETURNING number",
      node_, run, request, conversation);
  transaction.commit();
  ++size_;
  return number;
} catch (const sql::DatabaseError& error) {
  return fail(Errc::unavailable, fmt::format("the message was not sent: {}", error.what()));
}

void OutboxStore::erase(std::int64_t number) {
  size_ -= db_.run("DELETE FROM outbox WHERE number = $1", number);
}

void OutboxStore::mark_refused(std::int64_t number, const std::string& why) {
  db_.run("UPDATE outbox SET refusal = $2 WHERE number = $1", number, why);
}

void OutboxStore::erase_refused() {
  size_ -= db_.run("DELETE FROM outbox WHERE node_id = $1 AND refusal IS NOT NULL", node_);
}

std::optional<OutboxRow> OutboxStore::oldest() const {
  return db_.one<OutboxRow>(kRows + "AND refusal IS NULL ORDER BY number LIMIT 1", node_);
}

std::optional<OutboxRow> OutboxStore::oldest_in(const std::string& conversation) const {
  return db_.one<OutboxRow>(
      kRows + "AND refusal IS NULL AND conversation = $2 ORDER BY number LIMIT 1", node_,
      conversation);
}

// No message passes one whose conversation is unknown, and such a message passes no other.
std::optional<OutboxRow> OutboxStore::next_for(const std::string& conversation) const {
  auto own = oldest_in(conversation);
  const auto unknown = oldest_in("");
  return own && (!unknown || own->number < unknown->number) ? own : oldest();
}

bool OutboxStore::holds_message_of(const RunId& run) const {
  return db_.one<int>("SELECT 1 FROM outbox WHERE run_id = $1 AND refusal IS NULL LIMIT 1", run)
      .has_value();
}

std::vector<OutboxRow> OutboxStore::all() const {
  return db_.all<OutboxRow>(kRows + "ORDER BY number", node_);
}

std::int64_t OutboxStore::count_queued() const {
  return db_.get<std::int64_t>("SELECT COUNT(*) FROM outbox WHERE node_id = $1 AND refusal IS NULL",
                               node_);
}

}  // namespace spoke::node
