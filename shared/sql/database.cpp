#include "shared/sql/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

namespace spoke::sql {
namespace {

constexpr int kBusyTimeoutMs = 10'000;

int bind(sqlite3_stmt* statement, int index, const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  if (const auto* blob = std::get_if<Blob>(&value)) {
    return sqlite3_bind_blob64(statement, index, blob->bytes.data(), blob->bytes.size(),
                               SQLITE_STATIC);
  }
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    return sqlite3_bind_int64(statement, index, *whole);
  }
  if (const auto* real = std::get_if<double>(&value)) {
    return sqlite3_bind_double(statement, index, *real);
  }
  return sqlite3_bind_null(statement, index);
}

}  // namespace

bool Row::next_is_null() const {
  return sqlite3_column_type(statement_, column_) == SQLITE_NULL;
}

std::int64_t Row::integer() {
  return sqlite3_column_int64(statement_, column_++);
}

double Row::real() {
  return sqlite3_column_double(statement_, column_++);
}

std::string Row::text() {
  const auto* data = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column_));
  const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_, column_++));
  return std::string(std::string_view(data, size));
}

Blob Row::blob() {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column_));
  const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_, column_++));
  return {std::string(std::string_view(data, size))};
}

Database::Database(const Path& file) : file_(file), handle_(nullptr, sqlite3_close) {
  sqlite3* handle = nullptr;
  const int status =
      sqlite3_open_v2(file.string().c_str(), &handle,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(handle);
  check(status);
  sqlite3_busy_timeout(handle, kBusyTimeoutMs);
  // Two programs that make the file at once get SQLITE_BUSY here without the timeout applying.
  for (int waited = 0; waited < kBusyTimeoutMs; waited += sqlite3_sleep(10)) {
    if (sqlite3_exec(handle, "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr) !=
        SQLITE_BUSY) {
      break;
    }
  }
  script(
      "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
      "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
}

Result<> Database::migrate(std::span<const std::string_view> steps) {
  if (get<std::size_t>("PRAGMA user_version") == steps.size()) return {};
  Transaction transaction(*this, Transaction::Mode::write);
  const auto version = get<std::size_t>("PRAGMA user_version");
  if (version > steps.size()) {
    return fail(Errc::conflict,
                fmt::format("{} was written by a newer Spoke: its schema is version {}, and this "
                            "program knows up to {}",
                            file_.string(), version, steps.size()),
                "upgrade Spoke; the file has not been changed");
  }
  for (const auto step : steps.subspan(version)) script(std::string(step));
  script(fmt::format("PRAGMA user_version = {}", steps.size()));
  transaction.commit();
  return {};
}

bool Database::in_transaction() const {
  return sqlite3_get_autocommit(handle_.get()) == 0;
}

std::int64_t Database::query(std::string_view sql, std::initializer_list<Value> values,
                             const std::function<bool(Row&)>& on_row) {
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepare(sql),
                                                                        sqlite3_reset);
  int index = 0;
  for (const Value& value : values) check(bind(statement.get(), ++index, value));
  int status = SQLITE_OK;
  while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
    Row row(statement.get());
    if (on_row && !on_row(row)) return 0;
  }
  if (status != SQLITE_DONE) check(status);
  return sqlite3_changes(handle_.get());
}

sqlite3_stmt* Database::prepare(std::string_view sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second;
  // SQLite numbers $n by first appearance, and ?n by its number as PostgreSQL does $n.
  std::string numbered(sql);
  for (std::size_t at = 0; (at = numbered.find('$', at)) != std::string::npos; ++at) {
    if (numbered[at + 1] >= '1' && numbered[at + 1] <= '9') numbered[at] = '?';
  }
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v3(handle_.get(), numbered.c_str(), -1, SQLITE_PREPARE_PERSISTENT,
                           &statement, nullptr));
  statements_.emplace(sql, statement);
  return statement;
}

void Database::script(const std::string& sql) {
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::check(int status) const {
  if (status == SQLITE_OK) return;
  throw DatabaseError(fmt::format("{}: {}", file_.string(), sqlite3_errmsg(handle_.get())));
}

Transaction::Transaction(Database& db, Mode mode) : db_(db) {
  db_.run(mode == Mode::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  try {
    if (db_.in_transaction()) db_.run("ROLLBACK");
  } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch): the next BEGIN reports it
  }
}

void Transaction::commit() {
  db_.run("COMMIT");
}

}  // namespace spoke::sql
