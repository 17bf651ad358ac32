#include "shared/sql/postgres.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "shared/api/limits.hpp"
#include "shared/base/id.hpp"
#include "shared/sql/postgres_session.hpp"

namespace spoke::sql {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kMostQueued = 512;
constexpr std::size_t kMostQueuedBytes = 1 * kMiB;

// A scan takes more rows at a time as it goes on, unless they are large.
constexpr int kFewestFetched = 16;
constexpr int kMostFetched = 128;
constexpr std::size_t kLargeFetchBytes = 512 * kKiB;

// Clocks that are this close count as agreeing.
constexpr Duration kClockSlack = std::chrono::seconds(1);

constexpr Duration kLongestRest = std::chrono::seconds(1);
constexpr Duration kBellTick = std::chrono::milliseconds(50);
constexpr Duration kBellRetry = std::chrono::milliseconds(500);

// Writers hold their locks until their commit is visible, so a log's order is the order of commits.
constexpr std::int64_t kWriterLock = 0x53504b45;

// The server's own timeout misses a client that stalls in the middle of sending or reading.
constexpr std::string_view kEvictStalledWriter = R"sql(
  SELECT pg_terminate_backend(a.pid) FROM pg_locks l JOIN pg_stat_activity a ON a.pid = l.pid
  WHERE l.locktype = 'advisory' AND l.granted AND l.classid = 0 AND l.objid = $1::oid
    AND a.datname = current_database() AND a.wait_event_type = 'Client'
    AND ABS(EXTRACT(EPOCH FROM clock_timestamp() - a.state_change)) * 1000 > $2)sql";

class PostgresRow final : public Row {
 public:
  PostgresRow(const PGresult* result, int row) : result_(result), row_(row) {}

  int size() const override { return PQnfields(result_); }
  std::string_view name(int column) const override { return PQfname(result_, column); }
  bool is_null(int column) const override { return PQgetisnull(result_, row_, column) != 0; }
  double real(int column) const override { return std::strtod(value(column), nullptr); }
  std::string text(int column) const override { return unescape_nul(value(column)); }

  std::int64_t integer(int column) const override {
    const std::string_view digits = value(column);
    std::int64_t number = digits == "t" ? 1 : 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
  }

  Blob blob(int column) const override {
    std::size_t size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
        PQunescapeBytea(reinterpret_cast<const unsigned char*>(value(column)), &size), PQfreemem);
    if (!bytes) throw std::bad_alloc();
    return {std::string(reinterpret_cast<const char*>(bytes.get()), size)};
  }

 private:
  const char* value(int column) const { return PQgetvalue(result_, row_, column); }

  const PGresult* result_;
  int row_;
};

bool visit_rows(const PostgresResult& result, const OnRow& on_row) {
  for (int index = 0; index < PQntuples(result.get()); ++index) {
    const PostgresRow row(result.get(), index);
    if (!on_row(row)) return false;
  }
  return true;
}

// A column sorts by its bytes, as in SQLite, whatever the database's locale.
std::string with_byte_order(std::string_view step) {
  constexpr std::string_view kType = " TEXT";
  std::string sql(step);
  for (std::size_t at = 0; (at = sql.find(kType, at)) != std::string::npos;) {
    at += kType.size();
    sql.insert(at, " COLLATE \"C\"");
  }
  return sql;
}

class Postgres final : public Driver {
 public:
  explicit Postgres(PostgresAddress address) : address_(std::move(address)) { connect(); }

  Dialect dialect() const override { return Dialect::postgres; }
  std::string name() const override { return without_password(address_.url).value_or(""); }

  std::int64_t query(std::string_view sql, const Values& values, const OnRow& on_row) override {
    queue(sql, values, false);
    const PostgresResult result = sync();
    if (on_row) visit_rows(result, on_row);
    return std::strtoll(PQcmdTuples(result.get()), nullptr, 10);
  }

  void scan(std::string_view sql, const Values& values, const OnRow& on_row) override {
    const std::string cursor = fmt::format("c{}", ++cursors_);
    send_once(fmt::format("DECLARE {} NO SCROLL CURSOR FOR {}", cursor, sql), values);
    for (int count = kFewestFetched;;) {
      send_once(fmt::format("FETCH {} FROM {}", count, cursor));
      const PostgresResult rows = sync();
      if (!visit_rows(rows, on_row) || PQntuples(rows.get()) < count) break;
      const bool large = PQresultMemorySize(rows.get()) > kLargeFetchBytes;
      count = large ? kFewestFetched : std::min(count * 4, kMostFetched);
    }
    send_once("CLOSE " + cursor);
  }

  void queue(std::string_view sql, const Values& values) override { queue(sql, values, true); }

  void flush() override {
    if (!session_ || session_->unsynced() > 0) sync();
  }

  // Only here is a connection made again. Elsewhere, the rest of a transaction would run without
  // its start. One that broke while it was idle costs the caller nothing.
  void begin(Mode mode, const Parts& parts) override {
    try {
      if (session_) return start(mode, parts);
    } catch (const DatabaseAway&) {  // NOLINT(bugprone-empty-catch): a lasting cause is met again
    }
    connect();
    if (mode == Mode::write) {
      query(kEvictStalledWriter, {to_value(kWriterLock), to_value(address_.timeout.count())},
            nullptr);
    }
    start(mode, parts);
  }

  void commit() override {
    queue("COMMIT", {}, false);
    // After a failed statement, PostgreSQL answers COMMIT with success and rolls back.
    if (std::string_view(PQcmdStatus(sync().get())) != "COMMIT") {
      throw DatabaseError(name() + ": the transaction had failed");
    }
  }

  bool in_transaction() const override { return session_ && session_->in_transaction(); }

  Duration clock_lead() const override { return clock_lead_; }

  std::size_t schema_version() override {
    const bool founded = number(
                             "SELECT COUNT(*) FROM pg_tables WHERE tablename = 'schema_version' "
                             "AND schemaname = current_schema()") > 0;
    return founded ? number("SELECT MAX(version) FROM schema_version") : 0;
  }

  void migrate_to(std::size_t version, std::string_view step) override {
    const std::string sql = fmt::format(
        "SET LOCAL statement_timeout = 0; {};\n"
        "CREATE TABLE IF NOT EXISTS schema_version (version BIGINT PRIMARY KEY);"
        "INSERT INTO schema_version VALUES ({})",
        with_byte_order(step), version);
    use([&](PostgresSession& session) { session.script(sql, true); });
  }

 private:
  // After a slow failure the next attempts fail at once, so that a queue of callers drains.
  void connect() {
    const auto began = Clock::now();
    if (began < rest_until_) throw DatabaseAway(why_away_);
    try {
      session_ = std::make_unique<PostgresSession>(address_, "spoke-hub");
    } catch (const DatabaseAway& away) {
      const auto now = Clock::now();
      why_away_ = away.what();
      if (now - began > kLongestRest) rest_until_ = now + kLongestRest;
      throw;
    }
  }

  void start(Mode mode, const Parts& parts) {
    if (mode == Mode::read) {
      queue("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", {});
      return compare_clocks();
    }
    // A snapshot for the whole transaction would date from before the wait for the lock.
    queue("BEGIN ISOLATION LEVEL READ COMMITTED", {});
    queue(parts.empty() ? "SELECT pg_advisory_xact_lock($1)"
                        : "SELECT pg_advisory_xact_lock_shared($1)",
          {to_value(kWriterLock)});
    for (const std::int64_t part : parts) {
      queue("SELECT pg_advisory_xact_lock($1::int, $2::int)",
            {to_value(kWriterLock), to_value(part)});
    }
    compare_clocks();
  }

  // The server reads its clock at some moment between the question and the answer. The lead stays
  // as it is while it fits that, so a slow answer does not make the time waver. The wait is timed
  // by the steady clock: if ours were set meanwhile, the old lead would seem to fit.
  void compare_clocks() {
    const auto asked = Clock::now();
    const TimePoint theirs{
        Duration(number("SELECT CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)"))};
    const Duration least = theirs - current_time();
    const Duration most = least + std::chrono::ceil<Duration>(Clock::now() - asked);
    if (clock_lead_ < least - kClockSlack || clock_lead_ > most + kClockSlack) clock_lead_ = least;
  }

  void use(const std::function<void(PostgresSession&)>& work) {
    if (!session_) throw DatabaseAway(why_away_);
    try {
      work(*session_);
    } catch (const DatabaseAway& away) {
      why_away_ = away.what();
      session_.reset();
      throw;
    }
  }

  void queue(std::string_view sql, const Values& values, bool may_sync) {
    use([&](PostgresSession& session) {
      session.send(sql, values);
      const bool full =
          session.unsynced() >= kMostQueued || session.unsynced_bytes() >= kMostQueuedBytes;
      if (may_sync && full) session.sync();
    });
  }

  void send_once(const std::string& sql, const Values& values = {}) {
    use([&](PostgresSession& session) { session.send_once(sql, values); });
  }

  PostgresResult sync() {
    PostgresResult result(nullptr, PQclear);
    use([&](PostgresSession& session) { result = session.sync(); });
    return result;
  }

  std::size_t number(std::string_view sql) {
    std::size_t value = 0;
    query(sql, {}, [&](const Row& row) {
      read_column(row, 0, value);
      return true;
    });
    return value;
  }

  PostgresAddress address_;
  std::unique_ptr<PostgresSession> session_;
  std::string why_away_;
  Clock::time_point rest_until_;
  std::uint64_t cursors_ = 0;
  Duration clock_lead_{};
};

// libpq's own complaints quote the URL. And it takes a password with a bare `@` or `/` for part of
// the host or the database's name, which it quotes when it cannot connect.
bool is_sound(const std::string& url) {
  if (!url.starts_with("postgresql://") && !url.starts_with("postgres://")) return false;
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  const std::size_t at = url.find('@');
  const std::size_t host_end = url.find('/', url.find("//") + 2);
  if (!options || at == std::string::npos) return options != nullptr;
  const std::size_t user_end = url.find_first_of(":@", url.find("//"));
  return at == url.rfind('@') && at < host_end && url.find('?') > user_end;
}

}  // namespace

Result<std::string> without_password(const std::string& url) {
  if (!is_sound(url)) {
    return fail(Errc::invalid_request,
                "the database must be a URL such as postgresql://USER:PASSWORD@HOST:5432/NAME",
                "in a password, write @ as %40, / as %2F and % as %25");
  }
  std::string shown = url;
  const std::size_t at = shown.find('@');
  const std::size_t colon = shown.find(':', shown.find("//"));
  if (at != std::string::npos && colon < at) shown.erase(colon, at - colon);
  const std::size_t query = shown.find('?');
  if (query == std::string::npos) return shown;
  auto options = split(std::string_view(shown).substr(query + 1), "&");
  std::erase_if(options, [](const std::string& option) {
    const std::string key = option.substr(0, option.find('='));
    return key.ends_with("password") || key.ends_with("secret") || key.ends_with("_key") ||
           key.find('%') != std::string::npos;
  });
  shown.resize(query);
  return options.empty() ? shown : fmt::format("{}?{}", shown, fmt::join(options, "&"));
}

std::unique_ptr<Driver> open_postgres(PostgresAddress address) {
  return std::make_unique<Postgres>(std::move(address));
}

Doorbell::Doorbell(PostgresAddress address, std::function<void()> on_ring)
    : address_(std::move(address)),
      on_ring_(std::move(on_ring)),
      own_id_(new_id("bell")),
      thread_([this] { run(); }) {}

Doorbell::~Doorbell() {
  stopping_ = true;
  thread_.join();
}

void Doorbell::ring(Driver& transaction) const {
  transaction.queue("SELECT pg_notify('spoke', $1)", {to_value(own_id_)});
}

void Doorbell::run() {
  while (!stopping_) {
    try {
      listen();
    } catch (const DatabaseError&) {
      // The connections that matter meet the same cause, and report it.
      for (Duration waited{}; waited < kBellRetry && !stopping_; waited += kBellTick) {
        std::this_thread::sleep_for(kBellTick);
      }
    }
  }
}

// Asking again now and then finds a link that has died without a word.
void Doorbell::listen() {
  PostgresSession session(address_, "spoke-hub doorbell");
  session.script("LISTEN spoke");
  on_ring_();
  for (auto asked = Clock::now(); !stopping_;) {
    const auto ringers = session.notifications(kBellTick);
    if (std::ranges::count(ringers, own_id_) < std::ssize(ringers)) on_ring_();
    if (Clock::now() - asked < address_.timeout) continue;
    session.script("LISTEN spoke");
    asked = Clock::now();
  }
}

}  // namespace spoke::sql
