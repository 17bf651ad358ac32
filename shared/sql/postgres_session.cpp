#include "shared/sql/postgres_session.hpp"

#include <fmt/core.h>
#include <openssl/x509.h>
#include <poll.h>

#include <algorithm>
#include <array>

#include "shared/os/system.hpp"

namespace spoke::sql {
namespace {

// int8, float8, text and bytea, in the order of Value's alternatives.
constexpr std::array<Oid, 4> kTypes{20, 701, 25, 17};

// SQLSTATEs that are about the server and not the statement: a broken connection, a lack of
// resources, a timeout or shutdown, and a server that has become a replica.
constexpr std::array<std::string_view, 6> kAwayStates{"08", "53", "57", "25P03", "55P03", "25006"};

// Every query is written for an index, and a scan mostly stops early. A plan that is made while a
// table is still empty has to suit it when it is large.
constexpr std::string_view kSettings = R"sql(
  SET statement_timeout = {0}; SET idle_in_transaction_session_timeout = {0};
  SET enable_seqscan = off; SET jit = off; SET cursor_tuple_fraction = 0;
  SET max_parallel_workers_per_gather = 0;
  SET plan_cache_mode = force_generic_plan; SET extra_float_digits = 1;
  SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off')sql";

// In the arrays that libpq takes.
struct Parameters {
  explicit Parameters(const Values& values) {
    texts.reserve(values.size());
    for (const Value& value : values) {
      const auto* const blob = std::get_if<Blob>(&value.data);
      const std::string& sent = blob ? blob->bytes : texts.emplace_back(as_text(value));
      types.push_back(kTypes.at(value.data.index()));
      data.push_back(value.null ? nullptr : sent.c_str());
      sizes.push_back(static_cast<int>(sent.size()));
      binary.push_back(blob ? 1 : 0);
      bytes += sent.size();
    }
  }

  static std::string as_text(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value.data)) return escape_nul(*text);
    if (const auto* whole = std::get_if<std::int64_t>(&value.data)) return std::to_string(*whole);
    return fmt::format("{}", std::get<double>(value.data));
  }

  int count() const { return static_cast<int>(types.size()); }

  std::vector<std::string> texts;
  std::vector<Oid> types;
  std::vector<const char*> data;
  std::vector<int> sizes;
  std::vector<int> binary;
  std::size_t bytes = 0;
};

std::string_view field_of(const PostgresResult& result, int field) {
  const char* const text = PQresultErrorField(result.get(), field);
  return text == nullptr ? "" : text;
}

// As the URL has it, or else as libpq's variables and service file do.
std::string setting_of(const std::string& url, std::string_view keyword) {
  using Options = std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)>;
  const std::array sources{Options(PQconninfoParse(url.c_str(), nullptr), PQconninfoFree),
                           Options(PQconndefaults(), PQconninfoFree)};
  for (const Options& source : sources) {
    for (const auto* each = source.get(); each != nullptr && each->keyword != nullptr; ++each) {
      if (each->keyword == keyword && each->val != nullptr) return each->val;
    }
  }
  return "";
}

// libpq trusts no authority unless it is given a file. Empty leaves the choice to it. The system's
// authorities suit only verify-full: they sign for anyone, and weaker modes check no host name.
std::string default_authorities(const std::string& url) {
  std::error_code ignored;
  if (setting_of(url, "sslmode") != "verify-full" || !setting_of(url, "sslrootcert").empty() ||
      !setting_of(url, "service").empty() ||
      std::filesystem::exists(user_home_directory() / ".postgresql/root.crt", ignored)) {
    return "";
  }
  return environment_variable("SSL_CERT_FILE").value_or(X509_get_default_cert_file());
}

PGconn* connect(const PostgresAddress& address, const char* application) {
  const std::string seconds =
      std::to_string(std::chrono::ceil<std::chrono::seconds>(address.timeout).count());
  const std::string authorities = default_authorities(address.url);
  // The URL overrides what comes before it.
  const std::array<const char*, 8> keys{
      "connect_timeout", "keepalives_idle", "target_session_attrs", "application_name",
      "sslrootcert",     "dbname",          "client_encoding",      nullptr};
  const std::array<const char*, 8> values{
      seconds.c_str(),     seconds.c_str(),     "read-write", application,
      authorities.c_str(), address.url.c_str(), "UTF8",       nullptr};
  return PQconnectdbParams(keys.data(), values.data(), 1);
}

}  // namespace

PostgresSession::PostgresSession(const PostgresAddress& address, const char* application)
    : name_(without_password(address.url).value_or("PostgreSQL")),
      longest_silence_(address.timeout * 3 / 2),
      handle_(connect(address, application), PQfinish) {
  check(PQstatus(handle_.get()) == CONNECTION_OK ? 1 : 0);
  const char* const encoding = PQparameterStatus(handle_.get(), "server_encoding");
  if (encoding == nullptr || std::string_view(encoding) != "UTF8") {
    throw DatabaseError(name_ + ": the database must be created with ENCODING 'UTF8'");
  }
  PQsetNoticeProcessor(handle_.get(), [](void*, const char*) {}, nullptr);
  check(PQsetnonblocking(handle_.get(), 1) == 0 ? 1 : 0);
  const auto most_ms = std::numeric_limits<std::int32_t>::max();
  script(fmt::format(kSettings, std::min<std::int64_t>(address.timeout.count(), most_ms)));
}

void PostgresSession::send(std::string_view sql, const Values& values) {
  const Parameters given(values);
  auto found = prepared_.find(sql);
  if (found == prepared_.end()) {
    const std::string name = fmt::format("s{}", prepared_.size());
    check(PQsendPrepare(handle_.get(), name.c_str(), std::string(sql).c_str(), given.count(),
                        given.types.data()));
    sync();
    found = prepared_.emplace(sql, name).first;
  }
  check(PQsendQueryPrepared(handle_.get(), found->second.c_str(), given.count(), given.data.data(),
                            given.sizes.data(), given.binary.data(), 0));
  ++unsynced_;
  unsynced_bytes_ += given.bytes;
}

void PostgresSession::send_once(const std::string& sql, const Values& values) {
  const Parameters given(values);
  check(PQsendQueryParams(handle_.get(), sql.c_str(), given.count(), given.types.data(),
                          given.data.data(), given.sizes.data(), given.binary.data(), 0));
  ++unsynced_;
}

PostgresResult PostgresSession::sync() {
  unsynced_ = 0;
  unsynced_bytes_ = 0;
  check(PQpipelineSync(handle_.get()));
  PostgresResult last(nullptr, PQclear);
  PostgresResult failure(nullptr, PQclear);
  while (true) {
    PostgresResult result = next_result(false);
    if (!result) continue;  // The end of one statement.
    const ExecStatusType status = PQresultStatus(result.get());
    if (status == PGRES_PIPELINE_SYNC) break;
    (status == PGRES_FATAL_ERROR ? failure : last) = std::move(result);
  }
  check(failure);
  return last;
}

void PostgresSession::script(const std::string& sql, bool patient) {
  if (unsynced_ > 0) sync();
  check(PQexitPipelineMode(handle_.get()));
  check(PQsendQuery(handle_.get(), sql.c_str()));
  PostgresResult failure(nullptr, PQclear);
  while (PostgresResult result = next_result(patient)) {
    if (PQresultStatus(result.get()) == PGRES_FATAL_ERROR) failure = std::move(result);
  }
  check(PQenterPipelineMode(handle_.get()));
  check(failure);
}

std::vector<std::string> PostgresSession::notifications(Duration wait) {
  exchange(wait);
  std::vector<std::string> payloads;
  while (PGnotify* const each = PQnotifies(handle_.get())) {
    payloads.emplace_back(each->extra);
    PQfreemem(each);
  }
  return payloads;
}

PostgresResult PostgresSession::next_result(bool patient) {
  while (PQisBusy(handle_.get()) != 0) {
    if (!exchange(longest_silence_) && !patient) {
      throw DatabaseAway(
          fmt::format("{}: no answer in {}", name_, format_duration(longest_silence_)));
    }
  }
  check(PQstatus(handle_.get()) == CONNECTION_OK ? 1 : 0);
  return {PQgetResult(handle_.get()), PQclear};
}

// Writes and reads what it can. False if nothing moved in the time.
bool PostgresSession::exchange(Duration wait) {
  const int unsent = PQflush(handle_.get());
  check(unsent < 0 ? 0 : 1);
  pollfd socket{.fd = PQsocket(handle_.get()), .events = POLLIN};
  if (unsent > 0) socket.events |= POLLOUT;
  const auto ms = std::min<std::int64_t>(wait.count(), std::numeric_limits<int>::max());
  if (::poll(&socket, 1, static_cast<int>(ms)) == 0) return false;
  check(PQconsumeInput(handle_.get()));
  return true;
}

void PostgresSession::check(int worked) const {
  if (worked != 0) return;
  const std::string_view message = PQerrorMessage(handle_.get());
  throw DatabaseAway(fmt::format("{}: {}", name_, message.substr(0, message.find('\n'))));
}

// A failure's detail is left out, because it quotes rows.
void PostgresSession::check(const PostgresResult& failure) const {
  if (!failure) return;
  const std::string_view state = field_of(failure, PG_DIAG_SQLSTATE);
  check(state.empty() ? 0 : 1);
  const std::string message =
      fmt::format("{}: {}", name_, field_of(failure, PG_DIAG_MESSAGE_PRIMARY));
  if (std::ranges::any_of(kAwayStates, [&](auto away) { return state.starts_with(away); })) {
    throw DatabaseAway(message);
  }
  throw DatabaseError(message);
}

std::string escape_nul(std::string_view text) {
  if (text.find('\0') == std::string_view::npos && text.find('\1') == std::string_view::npos) {
    return std::string(text);
  }
  std::string escaped;
  for (const char c : text) {
    const bool is_special = c == '\0' || c == '\1';
    if (is_special) escaped += '\1';
    escaped += is_special ? static_cast<char>(c + 1) : c;
  }
  return escaped;
}

std::string unescape_nul(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; (at = text.find('\1')) != std::string_view::npos && at + 1 < text.size();
       text.remove_prefix(at + 2)) {
    plain += text.substr(0, at);
    plain += static_cast<char>(text[at + 1] - 1);
  }
  plain += text;
  return plain;
}

}  // namespace spoke::sql
