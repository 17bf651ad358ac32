#include "hub/admin/maintenance.hpp"

#include <fmt/core.h>

#include "hub/admin/upgrade.hpp"
#include "hub/changes/cleanups.hpp"
#include "hub/changes/restore.hpp"
#include "hub/store/copy.hpp"
#include "hub/store/rows/search.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

using Mode = sql::Transaction::Mode;

bool has_file(const Location& location) {
  std::error_code unknown;
  return std::filesystem::exists(location.file(), unknown);
}

// SQLite writes beside the file even to read it, and on a read-only disk says that it is missing.
Result<std::unique_ptr<sql::Database>> open_to_copy(const Location& source) {
  try {
    return std::make_unique<sql::Database>(source.file());
  } catch (const sql::DatabaseError&) {
    const auto writable = FileLock::try_take(source.directory / "hub.lock");
    if (writable) throw;
    return fail(writable.error().code, writable.error().message,
                "if no hub is running on it, a plain copy of the directory is a backup");
  }
}

// The mark goes into the copy, so that each start from a copy of it has an epoch of its own.
void write_backup(sql::Database& source, const Path& draft, const Limits& limits) {
  source.run("VACUUM INTO $1", draft.string());
  sql::Database copy(draft);
  const bool is_current = copy.driver().schema_version() == kSchemaVersion;
  Batch batch(copy, limits);
  for (bool more = true; more;) {
    Tx tx(batch);
    save_fact(tx, HubFact::is_backup, "");
    more = is_current && erase_what_is_left(tx);
  }
  batch.commit();
}

}  // namespace

Result<> require_file(const Location& location) {
  if (location.is_shared() || has_file(location)) return {};
  return fail(Errc::not_found, "there is no hub's data in " + location.directory.string(),
              "name its directory with --data");
}

Result<std::unique_ptr<FileLock>> lock_unless_shared(const Location& location) {
  if (location.is_shared()) return nullptr;
  SPOKE_CHECK(prepare_data_directory(location.directory));
  SPOKE_TRY(lock, FileLock::try_take(location.directory / "hub.lock"));
  if (lock) return std::move(lock);
  return fail(Errc::conflict,
              "another hub is already using the data directory " + location.directory.string(),
              "stop that hub, or name another directory with --data");
}

bool erase_what_is_left(Tx& tx) {
  for (const Workspace& workspace : all_workspaces(tx)) {
    tx.workspace = workspace.id;
    if (continue_cleanups(tx, true)) return true;
  }
  return wipe_stale_index(tx, true);
}

Result<> back_up(const Config& config, const std::string& directory) {
  if (directory.empty()) return wrong_usage("--to is required");
  const Location source = location_of(config);
  if (source.is_shared()) {
    return fail(Errc::invalid_request, "`database` is set, so the hub's data is in PostgreSQL",
                "back that up with pg_dump");
  }
  SPOKE_CHECK(require_file(source));
  SPOKE_TRY(live, open_to_copy(source));
  const Location target{directory};
  const auto lock = lock_unless_shared(target);
  SPOKE_CHECK(lock);
  if (has_file(target)) {
    return fail(Errc::conflict, directory + " already holds a hub's data", "name a new directory");
  }
  // It gets its name only once it is whole.
  const Path draft = target.directory / "unfinished.db";
  const auto discard_draft = [&] {
    for (const char* suffix : {"", "-journal", "-wal", "-shm"}) {
      std::filesystem::remove(draft.string() + suffix);
    }
  };
  discard_draft();
  try {
    write_backup(*live, draft, config.limits);
  } catch (const sql::DatabaseError& error) {
    discard_draft();
    // The error names the source even when it is the copy that cannot be written.
    const std::string named = source.file().string() + ": ";
    std::string_view cause = error.what();
    if (cause.starts_with(named)) cause.remove_prefix(named.size());
    return fail(Errc::unavailable, fmt::format("cannot back up to {}: {}", directory, cause));
  }
  std::filesystem::rename(draft, target.file());
  fmt::print(stderr, "Backed up to {}\n", directory);
  return {};
}

Result<> migrate(const Config& config, const std::string& url) {
  if (url.empty()) return wrong_usage("--to is required");
  SPOKE_TRY(shown, sql::without_password(url));
  const Location from{config.data};
  SPOKE_CHECK(require_file(from));
  auto lock = lock_unless_shared(from);
  if (!lock && lock.error().code == Errc::conflict) {
    return fail(Errc::conflict, "a hub is running on " + config.data,
                "stop it first, or what it accepts from now on would be left behind");
  }
  SPOKE_CHECK(lock);
  SPOKE_TRY(source, open_database(from, config.limits, true));
  SPOKE_TRY(target, open_database({.postgres = {url, config.database.timeout}}, config.limits));

  // As a writer, so that `spoke-hub invite` adds nothing meanwhile.
  const sql::Transaction reading(*source, Mode::write);
  Batch writing(*target, config.limits);
  Tx tx(writing);
  if (!all_workspaces(tx).empty()) {
    return fail(Errc::conflict, shown + " already holds a hub's data",
                "migrate into an empty database, before any hub has run on it");
  }
  const std::int64_t rows = copy_store(*source, *target);
  for (const Workspace& workspace : all_workspaces(tx)) {
    tx.workspace = workspace.id;
    while (index_new_messages(tx)) {
    }
  }
  writing.commit();
  fmt::print(stderr, "Copied {} rows to {}. Start the hub with --database.\n", rows, shown);
  return {};
}

Result<> declare_restored(const Config& config) {
  const Location location = location_of(config);
  SPOKE_CHECK(require_file(location));
  SPOKE_TRY(db, open_database(location, config.limits));
  Batch batch(*db, config.limits);
  Tx tx(batch);
  if (all_workspaces(tx).empty()) return fail(Errc::not_found, "the database holds no hub's data");
  begin_new_epoch(tx);
  batch.commit();
  return {};
}

}  // namespace spoke::hub
