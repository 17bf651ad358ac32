#pragma once

#include <memory>

#include "shared/sql/database.hpp"
#include "shared/sql/postgres.hpp"

namespace spoke::hub {

// Where a hub keeps everything: in PostgreSQL if that has a URL, or else in the directory.
struct Location {
  Path directory;
  sql::PostgresAddress postgres;

  // Other hubs may be using it too.
  bool is_shared() const { return !postgres.url.empty(); }
  Path file() const { return directory / "hub.db"; }
};

// Makes it if need be. All that this process then writes is closed to other users.
Result<> prepare_data_directory(const Path& directory);

// Whatever its schema. The address must be sound, and the directory prepared.
std::unique_ptr<sql::Database> connect(const Location& location);

// Release 1.0.0 has version 1. hub/admin/upgrade.cpp brings a database from there to here.
inline constexpr std::size_t kSchemaVersion = 11;

// Creates the tables and indexes that a database lacks.
std::string schema_sql(sql::Dialect dialect);

}  // namespace spoke::hub
