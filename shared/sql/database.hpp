#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/os/files.hpp"
#include "shared/sql/driver.hpp"
#include "shared/sql/row_reader.hpp"

namespace spoke::sql {

template <class T>
using Visit = std::function<bool(T)>;

// One connection, for one thread at a time. Every commit is synced to disk.
// Parameters are $1, $2 and so on; a statement need not use them all. Columns fill a described
// struct by name, as row_reader.hpp says.
class Database {
 public:
  explicit Database(const Path& file);  // SQLite
  explicit Database(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}

  // Applies the steps that the database has not had. A released step never changes: add another.
  Result<> migrate(std::span<const std::string_view> steps);

  // Refuses a database whose schema is newer than `known`.
  Result<std::size_t> schema_version(std::size_t known);

  // Returns how many rows changed.
  template <class... Args>
  std::int64_t run(std::string_view sql, const Args&... args) {
    return driver_->query(sql, {to_value(args)...}, nullptr);
  }

  // Like `run`, inside a transaction, but it costs no round trip of its own to a server. So its
  // failure may be thrown by a later call, the commit at the latest.
  template <class... Args>
  void queue(std::string_view sql, const Args&... args) {
    driver_->queue(sql, {to_value(args)...});
  }

  // Hands over one row at a time, until `visit` returns false. It may run other queries.
  // On PostgreSQL it needs a transaction.
  template <class T, class... Args>
  void scan(const Visit<T>& visit, std::string_view sql, const Args&... args) {
    RowReader<T> reader;
    driver_->scan(sql, {to_value(args)...},
                  [&](const Row& row) { return visit(reader.read(row)); });
  }

  template <class T, class... Args>
  std::vector<T> all(std::string_view sql, const Args&... args) {
    std::vector<T> rows;
    RowReader<T> reader;
    driver_->query(sql, {to_value(args)...}, [&](const Row& row) {
      rows.push_back(reader.read(row));
      return true;
    });
    return rows;
  }

  template <class T, class... Args>
  std::optional<T> one(std::string_view sql, const Args&... args) {
    auto rows = all<T>(sql, args...);
    if (rows.empty()) return std::nullopt;
    return std::move(rows.front());
  }

  // For a row that has to exist.
  template <class T, class... Args>
  T get(std::string_view sql, const Args&... args) {
    auto row = one<T>(sql, args...);
    if (!row) throw DatabaseError("a row that must exist is missing");
    return std::move(*row);
  }

  bool in_transaction() const { return driver_->in_transaction(); }
  Dialect dialect() const { return driver_->dialect(); }
  Driver& driver() { return *driver_; }

 private:
  std::unique_ptr<Driver> driver_;
};

// Rolls back unless committed.
class Transaction {
 public:
  using Mode = Driver::Mode;

  Transaction(Database& db, Mode mode, const Parts& parts = {});
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Database& db_;
};

}  // namespace spoke::sql
