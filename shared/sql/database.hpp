#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "shared/os/files.hpp"
#include "shared/sql/columns.hpp"

struct sqlite3;

namespace spoke::sql {

// The database cannot do what was asked: a full disk, a damaged file, a fault in our SQL.
struct DatabaseError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class T>
using Visit = std::function<bool(T)>;

// One connection, for one thread at a time. Every commit is synced to disk.
// Parameters are $1, $2 and so on; columns fill a described struct in the order of its fields.
class Database {
 public:
  explicit Database(const Path& file);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  // Applies the steps that the file has not had. A released step never changes: add another.
  Result<> migrate(std::span<const std::string_view> steps);

  // Returns how many rows changed.
  template <class... Args>
  std::int64_t run(std::string_view sql, const Args&... args) {
    return query(sql, {to_value(args)...}, nullptr);
  }

  // Hands over one row at a time, until `visit` returns false. It may run other queries.
  template <class T, class... Args>
  void scan(const Visit<T>& visit, std::string_view sql, const Args&... args) {
    query(sql, {to_value(args)...}, [&](Row& row) {
      T value{};
      read_columns(row, value);
      return visit(std::move(value));
    });
  }

  template <class T, class... Args>
  std::vector<T> all(std::string_view sql, const Args&... args) {
    std::vector<T> rows;
    query(sql, {to_value(args)...}, [&](Row& row) {
      read_columns(row, rows.emplace_back());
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

  bool in_transaction() const;

 private:
  std::int64_t query(std::string_view sql, std::initializer_list<Value> values,
                     const std::function<bool(Row&)>& on_row);
  sqlite3_stmt* prepare(std::string_view sql);
  void script(const std::string& sql);
  void check(int status) const;

  Path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::map<std::string, sqlite3_stmt*, std::less<>> statements_;
};

// Rolls back unless committed.
class Transaction {
 public:
  enum class Mode { read, write };

  Transaction(Database& db, Mode mode);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Database& db_;
};

}  // namespace spoke::sql
