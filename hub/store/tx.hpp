#pragma once

#include <any>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "hub/domain/audience.hpp"
#include "hub/domain/limits.hpp"
#include "shared/api/records.hpp"
#include "shared/sql/database.hpp"

namespace spoke::hub {

using sql::Visit;

// Internal: the API knows a workspace by its name.
using WorkspaceId = std::int64_t;

struct LoggedEvent {
  WorkspaceId workspace = 0;
  Seq seq = 0;
  std::string name;
  std::optional<RunId> run_id;
  std::optional<NodeId> node_id;  // The node that has to hear of it.
  std::string subject;  // The id of a credential, member, node or connection that it ends.
  Audience audience;
  std::string frame;  // As a WebSocket sends it.
};
BOOST_DESCRIBE_STRUCT(LoggedEvent, (),
                      (workspace, seq, name, run_id, node_id, subject, audience, frame))

// Shared, so that a hundred readers cost one copy.
using SharedEvent = std::shared_ptr<const LoggedEvent>;

// One database transaction, and what the requests in it share. It rolls back unless committed.
struct Batch {
  using Mode = sql::Transaction::Mode;

  // A writer locks these workspaces; with none, the whole hub.
  Batch(sql::Database& database, const Limits& hub_limits, Mode mode = Mode::write,
        const sql::Parts& workspaces = {})
      : db(database), limits(hub_limits), transaction(database, mode, workspaces) {}

  void commit() {
    for (const auto& [workspace, seq] : last_seqs) {
      db.queue("UPDATE workspaces SET last_seq = $2 WHERE id = $1", workspace, seq);
    }
    transaction.commit();
  }

  // By the database's clock, which all its hubs share. Setting a clock affects only later batches.
  TimePoint now() const {
    return began + std::chrono::floor<Duration>(std::chrono::steady_clock::now() - steady_began);
  }

  sql::Database& db;
  const Limits& limits;
  sql::Transaction transaction;
  TimePoint began = current_time() + db.driver().clock_lead();
  std::chrono::steady_clock::time_point steady_began = std::chrono::steady_clock::now();
  std::map<WorkspaceId, Seq> last_seqs;             // Of the logs that have grown.
  std::unordered_map<std::string, std::any> cache;  // See `ReadTx::cached`.
  std::unordered_set<std::string> unused_keys;      // Idempotency keys that no request has had.
};

// One request's view of a transaction, which can only read. Queries see only `workspace`, unless
// they say otherwise.
class ReadTx {
 public:
  explicit ReadTx(Batch& batch) : limits(batch.limits), now(batch.now()), batch_(batch) {}

  template <class T, class... Args>
  std::optional<T> one(std::string_view sql, const Args&... args) {
    return counted().one<T>(sql, args...);
  }

  template <class T, class... Args>
  T get(std::string_view sql, const Args&... args) {
    return counted().get<T>(sql, args...);
  }

  template <class T, class... Args>
  std::vector<T> all(std::string_view sql, const Args&... args) {
    return counted().all<T>(sql, args...);
  }

  template <class T, class... Args>
  void scan(const Visit<T>& visit, std::string_view sql, const Args&... args) {
    counted().scan(visit, sql, args...);
  }

  // Like `one`, for the credentials, principals and channels that every request looks up. $1 is the
  // workspace and $2 the key. The answer serves the whole batch, until the next `Tx::run`.
  template <class T>
  std::optional<T> cached(const std::string& sql, std::string_view key) {
    std::any& row = batch_.cache[std::to_string(workspace).append(sql).append(key)];
    if (!row.has_value()) row = one<T>(sql, workspace, key);
    return std::any_cast<std::optional<T>>(row);
  }

  sql::Dialect dialect() const { return batch_.db.dialect(); }
  const Batch& batch() const { return batch_; }

  const Limits& limits;
  TimePoint now;
  WorkspaceId workspace = 0;

 protected:
  sql::Database& counted() {
    ++work_;
    return batch_.db;
  }

  Batch& batch_;
  std::int64_t work_ = 0;  // One for each statement, changed row and page of text.
};

// One request's share of a write transaction. Nothing of it can be undone alone, so a request does
// all its checks before its first write.
class Tx : public ReadTx {
 public:
  using ReadTx::ReadTx;

  // Returns how many rows changed.
  template <class... Args>
  std::int64_t run(std::string_view sql, const Args&... args) {
    batch_.cache.clear();
    const std::int64_t rows = counted().run(sql, args...);
    work_ += rows;
    has_written = has_written || rows > 0;
    return rows;
  }

  // Costs no round trip to PostgreSQL. Not for the tables that `cached` reads.
  template <class... Args>
  void queue(std::string_view sql, const Args&... args) {
    counted().queue(sql, args...);
    has_written = true;
  }

  // Work that could grow without bound goes on only while this holds: see changes/cleanups.hpp.
  // A slice takes a few milliseconds, and fits in the room that is kept for a full disk.
  bool slice_has_room() const { return work_ < kSliceWork; }
  void count_bytes(std::int64_t bytes) { work_ += bytes / kPageBytes; }

  Batch& batch() { return batch_; }

  std::vector<SharedEvent> events;  // Published once they are committed.
  bool has_written = false;
  bool erased = false;        // It took out text, which must then leave SQLite's log too.
  bool left_cleanup = false;  // Its caller is answered once later slices have finished that.

 private:
  static constexpr std::int64_t kSliceWork = 250;
  static constexpr std::int64_t kPageBytes = 4096;
};

}  // namespace spoke::hub
