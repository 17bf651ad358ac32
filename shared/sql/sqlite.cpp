#include "shared/sql/sqlite.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cerrno>
#include <map>
#include <system_error>

#include "shared/sql/sqlite_vfs.hpp"

namespace spoke::sql {
namespace {

constexpr int kBusyTimeoutMs = 10'000;

// The commit that takes the log past this moves it into the file, and every other write waits.
constexpr int kLogPages = 400;

int bind(sqlite3_stmt* statement, int index, const Value& value) {
  if (value.null) return sqlite3_bind_null(statement, index);
  if (const auto* text = std::get_if<std::string>(&value.data)) {
    return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  if (const auto* blob = std::get_if<Blob>(&value.data)) {
    return sqlite3_bind_blob64(statement, index, blob->bytes.data(), blob->bytes.size(),
                               SQLITE_STATIC);
  }
  if (const auto* whole = std::get_if<std::int64_t>(&value.data)) {
    return sqlite3_bind_int64(statement, index, *whole);
  }
  return sqlite3_bind_double(statement, index, std::get<double>(value.data));
}

class SqliteRow final : public Row {
 public:
  explicit SqliteRow(sqlite3_stmt* statement) : statement_(statement) {}

  int size() const override { return sqlite3_column_count(statement_); }
  std::string_view name(int at) const override { return sqlite3_column_name(statement_, at); }
  bool is_null(int at) const override { return sqlite3_column_type(statement_, at) == SQLITE_NULL; }
  std::int64_t integer(int at) const override { return sqlite3_column_int64(statement_, at); }
  double real(int at) const override { return sqlite3_column_double(statement_, at); }
  std::string text(int at) const override { return copy(sqlite3_column_text(statement_, at), at); }
  Blob blob(int at) const override { return {copy(sqlite3_column_blob(statement_, at), at)}; }

 private:
  std::string copy(const void* data, int column) const {
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_, column));
    return std::string(std::string_view(static_cast<const char*>(data), size));
  }

  sqlite3_stmt* statement_;
};

class Sqlite final : public Driver {
 public:
  explicit Sqlite(const Path& file) : name_(file.string()), handle_(nullptr, sqlite3_close) {
    // Counting its memory would take a lock at each allocation.
    [[maybe_unused]] static const int kConfigured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(
        name_.c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
        zeroing_vfs());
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
    script(fmt::format("PRAGMA wal_autocheckpoint = {}", kLogPages));
    allow_growth(true);
  }

  Dialect dialect() const override { return Dialect::sqlite; }
  std::string name() const override { return name_; }

  std::int64_t query(std::string_view sql, const Values& values, const OnRow& on_row) override {
    const Statement statement(prepare(sql), sqlite3_reset);
    for (int index = sqlite3_bind_parameter_count(statement.get()); index > 0; --index) {
      check(bind(statement.get(), index, values.at(static_cast<std::size_t>(index) - 1)));
    }
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
      const SqliteRow row(statement.get());
      if (on_row && !on_row(row)) return 0;
    }
    if (status != SQLITE_DONE) check(status);
    return sqlite3_changes(handle_.get());
  }

  void scan(std::string_view sql, const Values& values, const OnRow& on_row) override {
    query(sql, values, on_row);
  }

  void queue(std::string_view sql, const Values& values) override { query(sql, values, nullptr); }
  void flush() override {}

  void begin(Mode mode, const Parts& /*parts*/) override {
    queue(mode == Mode::write ? "BEGIN IMMEDIATE" : "BEGIN", {});
  }
  void commit() override { queue("COMMIT", {}); }
  bool in_transaction() const override { return sqlite3_get_autocommit(handle_.get()) == 0; }

  std::size_t schema_version() override {
    std::size_t version = 0;
    query("PRAGMA user_version", {}, [&](const Row& row) {
      read_column(row, 0, version);
      return true;
    });
    return version;
  }

  void migrate_to(std::size_t version, std::string_view step) override {
    script(fmt::format("{};\nPRAGMA user_version = {}", step, version));
  }

  void allow_growth(bool allowed) {
    // The limit is never set below the present size.
    script(fmt::format("PRAGMA max_page_count = {}", allowed ? kMostPages : 1));
  }

  std::optional<std::int64_t> shorten_log(Duration patience) {
    sqlite3* const handle = handle_.get();
    sqlite3_busy_timeout(handle, static_cast<int>(patience.count()));
    const int status =
        sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    sqlite3_busy_timeout(handle, kBusyTimeoutMs);
    if (status == SQLITE_BUSY) return std::nullopt;
    check(status);
    // The cached pages have not had their unused space zeroed, and would take it to the next log.
    sqlite3_db_release_memory(handle);
    sqlite3_file* log = nullptr;
    check(sqlite3_file_control(handle, "main", SQLITE_FCNTL_JOURNAL_POINTER,
                               static_cast<void*>(&log)));
    sqlite3_int64 left = 0;
    if (log->pMethods && log->pMethods->xFileSize(log, &left) != SQLITE_OK) return std::nullopt;
    return left;
  }

  // Only unused bytes change, so it is harmless to readers, and if it is cut short.
  void zero_file(int page_bytes) {
    sqlite3_file* file = nullptr;
    check(sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                               static_cast<void*>(&file)));
    std::vector<unsigned char> page(static_cast<std::size_t>(page_bytes));
    sqlite3_int64 size = 0;
    int status = file->pMethods->xFileSize(file, &size);
    for (sqlite3_int64 at = 0; status == SQLITE_OK && at < size; at += page_bytes) {
      status = file->pMethods->xRead(file, page.data(), page_bytes, at);
      if (status == SQLITE_OK && zero_unused_space(page)) {
        status = file->pMethods->xWrite(file, page.data(), page_bytes, at);
      }
    }
    if (status == SQLITE_OK) status = file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
    if (status != SQLITE_OK) throw DatabaseError(name_ + ": " + sqlite3_errstr(status));
    sqlite3_db_release_memory(handle_.get());
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  sqlite3_stmt* prepare(std::string_view sql) {
    const auto found = statements_.find(sql);
    if (found != statements_.end()) return found->second.get();
    // SQLite numbers $n by first appearance, and ?n by its number as PostgreSQL does $n.
    std::string numbered(sql);
    for (std::size_t at = 0; (at = numbered.find('$', at)) != std::string::npos; ++at) {
      if (numbered[at + 1] >= '1' && numbered[at + 1] <= '9') numbered[at] = '?';
    }
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v3(handle_.get(), numbered.c_str(), -1, SQLITE_PREPARE_PERSISTENT,
                             &statement, nullptr));
    statements_.emplace(sql, Statement(statement, sqlite3_finalize));
    return statement;
  }

  void script(const std::string& sql) {
    check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
  }

  void check(int status) const {
    if (status == SQLITE_OK) return;
    std::string message = fmt::format("{}: {}", name_, sqlite3_errmsg(handle_.get()));
    // These two say nothing of the cause, such as a full disk.
    if (const int cause = sqlite3_system_errno(handle_.get());
        cause != 0 && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN)) {
      message += ": " + std::system_category().message(cause);
      if (cause == ENOSPC) throw DiskFull(message);
    }
    if (status == SQLITE_FULL) throw DiskFull(message);
    throw DatabaseError(message);
  }

  std::string name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::map<std::string, Statement, std::less<>> statements_;
};

Sqlite& sqlite_of(Database& db) {
  return dynamic_cast<Sqlite&>(db.driver());
}

}  // namespace

std::unique_ptr<Driver> open_sqlite(const Path& file) {
  return std::make_unique<Sqlite>(file);
}

std::optional<std::int64_t> shorten_log(Database& db, Duration patience) {
  return sqlite_of(db).shorten_log(patience);
}

bool empty_log(Database& db, Duration patience) {
  auto left = shorten_log(db, patience);
  while (left > 0) left = shorten_log(db, patience);
  return left.has_value();
}

bool zero_unused_space(Database& db) {
  const auto version = db.get<std::int64_t>("PRAGMA data_version");
  if (!empty_log(db, Duration(kBusyTimeoutMs))) return false;
  // While the log is empty and stays so, no other connection writes to the file.
  const Transaction alone(db, Transaction::Mode::write);
  if (db.get<std::int64_t>("PRAGMA data_version") != version) return false;
  sqlite_of(db).zero_file(db.get<int>("PRAGMA page_size"));
  return true;
}

std::int64_t free_bytes(Database& db) {
  return db.get<std::int64_t>("PRAGMA freelist_count") * db.get<std::int64_t>("PRAGMA page_size");
}

void allow_growth(Database& db, bool allowed) {
  sqlite_of(db).allow_growth(allowed);
}

}  // namespace spoke::sql
