#pragma once

#include <functional>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "shared/os/files.hpp"
#include "shared/sql/columns.hpp"

namespace spoke::sql {

// The database cannot do what was asked: a full disk, a damaged file, a fault in our SQL.
struct DatabaseError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The server is gone or does not answer in time. The transaction is over, and if it was being
// committed, nobody knows whether it was. The next one connects again.
struct DatabaseAway : DatabaseError {
  using DatabaseError::DatabaseError;
};

enum class Dialect { sqlite, postgres };

using Values = std::vector<Value>;
using OnRow = std::function<bool(const Row&)>;  // False to stop.

// The numbered parts of the database that a writer locks; with none, it locks them all. On
// PostgreSQL, writers of different parts go on at once. SQLite has one writer at a time.
using Parts = std::set<std::int64_t>;

// What differs between the two databases. `Database` says what each call means.
class Driver {
 public:
  // A reader sees one moment throughout. Writers of one part wait for each other, across all
  // connections, and each sees all that came before it.
  enum class Mode { read, write };

  Driver() = default;
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  virtual Dialect dialect() const = 0;
  virtual std::string name() const = 0;  // For people; it holds no secret.

  virtual std::int64_t query(std::string_view sql, const Values& values, const OnRow& on_row) = 0;
  virtual void scan(std::string_view sql, const Values& values, const OnRow& on_row) = 0;
  virtual void queue(std::string_view sql, const Values& values) = 0;
  virtual void flush() = 0;  // Waits for what is queued.

  virtual void begin(Mode mode, const Parts& parts) = 0;
  virtual void commit() = 0;
  virtual bool in_transaction() const = 0;

  // How far the database's clock was ahead of this machine's, at the last `begin`.
  virtual Duration clock_lead() const { return {}; }

  virtual std::size_t schema_version() = 0;
  virtual void migrate_to(std::size_t version, std::string_view step) = 0;
};

std::unique_ptr<Driver> open_sqlite(const Path& file);

}  // namespace spoke::sql
