#pragma once

#include "shared/sql/database.hpp"

// What only a SQLite database has: a file, and a write-ahead log beside it.
namespace spoke::sql {

// Nothing of the transaction is stored.
struct DiskFull : DatabaseError {
  using DatabaseError::DatabaseError;
};

// Moves the log into the file, and cuts some megabytes off it. Returns the bytes that are left, or
// nothing if another connection was still using the log after `patience`.
std::optional<std::int64_t> shorten_log(Database& db, Duration patience);

// Shortens the log to nothing, so that neither it nor the file holds an old version of any page.
// False if it was in use.
bool empty_log(Database& db, Duration patience);

// For a file that was written without `zeroing_vfs`. False if the log could not be emptied first.
bool zero_unused_space(Database& db);

// Of pages in the file that hold nothing.
std::int64_t free_bytes(Database& db);

// Without growth, a write that needs more than the file's free pages throws DiskFull.
void allow_growth(Database& db, bool allowed);

}  // namespace spoke::sql
