#include "shared/sql/database.hpp"

#include <fmt/core.h>

namespace spoke::sql {

Database::Database(const Path& file) : driver_(open_sqlite(file)) {}

std::vector<int> match_columns(const Row& row, const std::vector<std::string>& fields) {
  std::vector<int> columns(fields.size(), kNoColumn);
  std::size_t field = 0;
  for (int column = 0; column < row.size(); ++column) {
    // Columns mostly come in the fields' order, so each search goes on where the last one ended.
    const std::string_view name = row.name(column);
    for (std::size_t tried = 0; fields[field] != name; field = (field + 1) % fields.size()) {
      if (++tried == fields.size()) throw DatabaseError(fmt::format("no field for `{}`", name));
    }
    columns[field] = column;
  }
  return columns;
}

Result<std::size_t> Database::schema_version(std::size_t known) {
  const std::size_t version = driver_->schema_version();
  if (version <= known) return version;
  return fail(Errc::conflict,
              fmt::format("{} was written by a newer Spoke: its schema is version {}, and this "
                          "program knows up to {}",
                          driver_->name(), version, known),
              "upgrade Spoke; the database has not been changed");
}

Result<> Database::migrate(std::span<const std::string_view> steps) {
  if (driver_->schema_version() == steps.size()) return {};
  Transaction transaction(*this, Transaction::Mode::write);
  SPOKE_TRY(version, schema_version(steps.size()));
  for (const auto step : steps.subspan(version)) driver_->migrate_to(++version, step);
  transaction.commit();
  return {};
}

Transaction::Transaction(Database& db, Mode mode, const Parts& parts) : db_(db) {
  db_.driver().begin(mode, parts);
}

Transaction::~Transaction() {
  // The first attempt may only bring out the failure of something that was queued.
  for (int attempt = 0; attempt < 2 && db_.in_transaction(); ++attempt) {
    try {
      db_.run("ROLLBACK");
    } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch): the next BEGIN reports it
    }
  }
}

void Transaction::commit() {
  db_.driver().commit();
}

}  // namespace spoke::sql
