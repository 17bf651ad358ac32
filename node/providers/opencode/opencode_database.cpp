#include "node/providers/opencode/opencode_database.hpp"

#include <sqlite3.h>

#include <memory>

#include "node/providers/common/access.hpp"
#include "node/providers/common/cli.hpp"

namespace spoke::node {
namespace {

constexpr int kBusyTimeoutMs = 200;

using OnRow = std::function<void(sqlite3_stmt*)>;

// Not sql::Database, which creates its file and sets how it is journalled.
bool query(const Environment& environment, const char* sql,
           std::initializer_list<std::string> parameters, const OnRow& on_row) {
  const Path directory = opencode_data_directory(environment);
  if (directory.empty()) return false;
  const std::string name = variable(environment, "OPENCODE_DB");
  const Path file = directory / (name.empty() ? "opencode.db" : name);

  sqlite3* opened = nullptr;
  int status = sqlite3_open_v2(file.string().c_str(), &opened, SQLITE_OPEN_READONLY, nullptr);
  const std::unique_ptr<sqlite3, int (*)(sqlite3*)> database(opened, sqlite3_close);
  if (status != SQLITE_OK) return false;
  sqlite3_busy_timeout(opened, kBusyTimeoutMs);

  sqlite3_stmt* prepared = nullptr;
  status = sqlite3_prepare_v2(opened, sql, -1, &prepared, nullptr);
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
  if (status != SQLITE_OK) return false;
  int number = 0;
  for (const std::string& parameter : parameters) {
    sqlite3_bind_text(prepared, ++number, parameter.c_str(), -1, SQLITE_STATIC);
  }
  while ((status = sqlite3_step(prepared)) == SQLITE_ROW) on_row(prepared);
  return status == SQLITE_DONE;
}

std::string first_column(sqlite3_stmt* row) {
  const auto* text = static_cast<const char*>(sqlite3_column_blob(row, 0));
  return text == nullptr ? "" : std::string(text, sqlite3_column_bytes(row, 0));
}

// Sessions in the middle of an answer, and whether that answer has a call to us under way. The
// answer's row is written before the model is asked; the call's row may trail the call itself.
constexpr const char* kAnswering = R"(
  SELECT session.id, EXISTS (
    SELECT 1 FROM part WHERE message_id = message.id
      AND json_extract(part.data, '$.tool') GLOB 'spoke_*'
      AND json_extract(part.data, '$.state.status') IN ('pending', 'running'))
  FROM session JOIN message ON message.id = (
    SELECT id FROM message WHERE session_id = session.id
      AND json_extract(data, '$.role') = 'assistant'
    ORDER BY time_created DESC, id DESC LIMIT 1)
  WHERE session.directory = ?1 AND session.parent_id IS NULL
    AND json_extract(message.data, '$.time.completed') IS NULL)";

}  // namespace

Path opencode_data_directory(const Environment& environment) {
  const Path data = state_directory(environment, "XDG_DATA_HOME", ".local/share");
  return data.empty() ? data : data / "opencode";
}

// Nothing on disk tells whether a session is open.
SessionState inspect_opencode_session(const std::string& id, const Environment& environment) {
  std::optional<Path> directory;
  if (!query(environment, "SELECT directory FROM session WHERE id = ?1", {id},
             [&](sqlite3_stmt* row) { directory = first_column(row); })) {
    return {};
  }
  return {.exists = directory ? Known::yes : Known::no, .directory = directory};
}

std::optional<Usage> opencode_total_usage(const std::string& id, const Environment& environment) {
  std::optional<Usage> usage;
  query(environment,
        "SELECT tokens_input + tokens_cache_read + tokens_cache_write, "
        "tokens_output + tokens_reasoning, cost FROM session WHERE id = ?1",
        {id}, [&](sqlite3_stmt* row) {
          usage = Usage{sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                        sqlite3_column_double(row, 2)};
        });
  return usage;
}

Known is_opencode_answer(const std::string& message, const Environment& environment) {
  Known answer = Known::unknown;
  query(environment, "SELECT json_extract(data, '$.summary') IS 1 FROM message WHERE id = ?1",
        {message}, [&](sqlite3_stmt* row) {
          answer = sqlite3_column_int(row, 0) == 0 ? Known::yes : Known::no;
        });
  return answer;
}

// Ids sort by time, and an answer names the latest prompt that it was given.
bool has_opencode_had(const std::string& session, const std::string& prompt,
                      const Environment& environment) {
  bool found = false;
  query(environment, R"(
          SELECT 1 FROM (
            SELECT json_extract(data, '$.parentID') AS prompt FROM message
            WHERE session_id = ?1 AND json_extract(data, '$.role') = 'assistant'
            ORDER BY time_created DESC, id DESC LIMIT 1)
          JOIN part ON part.session_id = ?1 AND part.message_id <= prompt
          WHERE json_extract(part.data, '$.text') = ?2 LIMIT 1)",
        {session, prompt}, [&](sqlite3_stmt*) { found = true; });
  return found;
}

std::string last_opencode_message(const std::string& session, const Environment& environment) {
  std::string id;
  query(environment,
        "SELECT id FROM message WHERE session_id = ?1 ORDER BY time_created DESC, id DESC LIMIT 1",
        {session}, [&](sqlite3_stmt* row) { id = first_column(row); });
  return id;
}

bool is_unattended_opencode_session(const std::string& id, const Environment& environment) {
  bool found = false;
  query(environment,
        "SELECT 1 FROM session, json_each(session.permission) AS rule WHERE session.id = ?1 "
        "AND json_extract(rule.value, '$.permission') = 'question' "
        "AND json_extract(rule.value, '$.action') = 'deny'",
        {id}, [&](sqlite3_stmt*) { found = true; });
  return found;
}

std::optional<std::string> find_calling_opencode_session(const Path& directory,
                                                         const Environment& environment) {
  std::vector<std::string> answering;
  std::vector<std::string> calling;
  if (!query(environment, kAnswering, {real_path(directory).string()}, [&](sqlite3_stmt* row) {
        answering.push_back(first_column(row));
        if (sqlite3_column_int(row, 1) != 0) calling.push_back(answering.back());
      })) {
    return std::nullopt;
  }
  const auto& candidates = calling.empty() ? answering : calling;
  if (candidates.size() != 1) return std::nullopt;
  return candidates.front();
}

}  // namespace spoke::node
