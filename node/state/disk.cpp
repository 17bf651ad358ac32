#include "node/state/disk.hpp"

#include <fmt/core.h>

namespace spoke::node {
namespace {

using sql::OnRow;
using sql::Values;

// Held writes are in an open transaction, which touches no file before its commit. A commit that
// fails rolls it back, so the statements are kept too, to run again.
class HoldingDriver final : public sql::Driver {
 public:
  HoldingDriver(std::unique_ptr<Driver> sqlite, std::size_t most)
      : sqlite_(std::move(sqlite)), most_(most) {
    sqlite_->queue("PRAGMA cache_spill = OFF", {});
  }

  sql::Dialect dialect() const override { return sqlite_->dialect(); }
  std::string name() const override { return sqlite_->name(); }

  // A statement that returns rows is taken to be a read, unless it is in a transaction.
  std::int64_t query(std::string_view sql, const Values& values, const OnRow& on_row) override {
    if (!held_.empty()) reopen();
    if (on_row || in_transaction()) return sqlite_->query(sql, values, on_row);
    if (!held_.empty()) return hold(sql, values);
    try {
      return sqlite_->query(sql, values, nullptr);
    } catch (const sql::DatabaseError&) {
      return hold(sql, values);  // If the disk was not the cause, this throws too.
    }
  }

  void scan(std::string_view sql, const Values& values, const OnRow& on_row) override {
    query(sql, values, on_row);
  }

  void queue(std::string_view sql, const Values& values) override { query(sql, values, nullptr); }

  void flush() override {
    if (held_.empty()) return;
    reopen();
    sqlite_->commit();
    held_.clear();
  }

  void begin(Mode mode, const sql::Parts& parts) override {
    flush();
    sqlite_->begin(mode, parts);
  }

  void commit() override { sqlite_->commit(); }
  bool in_transaction() const override { return held_.empty() && sqlite_->in_transaction(); }
  std::size_t schema_version() override { return sqlite_->schema_version(); }

  void migrate_to(std::size_t version, std::string_view step) override {
    sqlite_->migrate_to(version, step);
  }

 private:
  void reopen() {
    if (sqlite_->in_transaction()) return;
    sqlite_->begin(Mode::write, {});
    try {
      for (const auto& [sql, values] : held_) sqlite_->queue(sql, values);
    } catch (const sql::DatabaseError&) {
      roll_back();
      throw;
    }
  }

  std::int64_t hold(std::string_view sql, const Values& values) try {
    if (held_.size() >= most_) throw sql::DatabaseError(name() + ": too many writes wait for room");
    reopen();
    const std::int64_t changed = sqlite_->query(sql, values, nullptr);
    held_.emplace_back(sql, values);
    return changed;
  } catch (const sql::DatabaseError&) {
    roll_back();
    throw;
  }

  void roll_back() {
    if (sqlite_->in_transaction()) sqlite_->queue("ROLLBACK", {});
  }

  std::unique_ptr<Driver> sqlite_;
  std::size_t most_;
  std::vector<std::pair<std::string, Values>> held_;
};

}  // namespace

std::unique_ptr<sql::Driver> holding_writes(std::unique_ptr<sql::Driver> sqlite, std::size_t most) {
  return std::make_unique<HoldingDriver>(std::move(sqlite), most);
}

Result<> check_disk(const Home& home, sql::Database& db) {
  Result<> result;
  try {
    db.driver().flush();
  } catch (const sql::DatabaseError& error) {
    result = fail(Errc::unavailable, error.what(), "check that disk");
  }
  if (!home.disk_is_full()) return result;
  return fail(Errc::unavailable, fmt::format("the disk of {} is full", home.root().string()),
              "make room there; the node then goes on by itself");
}

}  // namespace spoke::node
