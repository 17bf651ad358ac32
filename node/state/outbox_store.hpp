#pragma once

#include "shared/sql/database.hpp"

namespace spoke::node {

inline constexpr std::int64_t kMostInOutbox = 10'000;

struct OutboxRow {
  std::int64_t number = 0;
  std::string request;                 // The whole call, as JSON.
  std::optional<RunId> run_id;         // The run that sent it.
  std::optional<std::string> refusal;  // Why the hub refused it, if its sender had left by then.
};
BOOST_DESCRIBE_STRUCT(OutboxRow, (), (number, request, run_id, refusal))

// The same for every spelling of one channel's or DM's name. Empty for an id, which could belong
// to any conversation: only the hub knows which.
std::string conversation_of(std::string_view channel);

// One workspace's unsent messages on this machine, numbered in the order in which they came.
class OutboxStore {
 public:
  OutboxStore(sql::Database& db, NodeId node);

  // Returns the row's number once it is on disk.
  Result<std::int64_t> add(const std::string& request, const std::optional<RunId>& run,
                           const std::string& conversation);
  void erase(std::int64_t number);
  void mark_refused(std::int64_t number, const std::string& why);
  void erase_refused();

  // These two pass over the refused ones. `next_for` is the message to send so that one in this
  // conversation gets closer to its turn, without any conversation's order changing.
  std::optional<OutboxRow> oldest() const;
  std::optional<OutboxRow> next_for(const std::string& conversation) const;

  bool holds_message_of(const RunId& run) const;
  std::vector<OutboxRow> all() const;
  std::int64_t size() const { return size_; }
  std::int64_t count_queued() const;

 private:
  std::optional<OutboxRow> oldest_in(const std::string& conversation) const;

  sql::Database& db_;
  NodeId node_;
  std::int64_t size_;  // Counted once, because SQL counts by reading every row.
};

}  // namespace spoke::node
