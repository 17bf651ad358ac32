#include "hub/store/copy.hpp"

#include <fmt/format.h>

namespace spoke::hub {
namespace {

struct Column {
  std::string name;
  std::string type;
};
BOOST_DESCRIBE_STRUCT(Column, (), (name, type))

sql::Value value_of(const sql::Row& row, int at, const Column& column) {
  const bool null = row.is_null(at);
  if (column.type == "BIGINT" || column.type == "INTEGER") return {row.integer(at), null};
  if (column.type == "TEXT") return {row.text(at), null};
  if (column.type == "BYTEA") return {row.blob(at), null};
  if (column.type == "DOUBLE PRECISION") return {row.real(at), null};
  throw sql::DatabaseError("a column has the unknown type " + column.type);
}

std::int64_t copy_table(sql::Database& sqlite, sql::Database& target, const std::string& table) {
  const auto columns = sqlite.all<Column>("SELECT name, type FROM pragma_table_info($1)", table);
  std::vector<std::string> names;
  std::vector<std::string> parameters;
  for (const Column& column : columns) {
    names.push_back(column.name);
    parameters.push_back(fmt::format("${}", names.size()));
  }
  const std::string insert = fmt::format("INSERT INTO {} ({}) VALUES ({})", table,
                                         fmt::join(names, ", "), fmt::join(parameters, ", "));
  std::int64_t rows = 0;
  sqlite.driver().scan(
      fmt::format("SELECT {} FROM {} ORDER BY rowid", fmt::join(names, ", "), table), {},
      [&](const sql::Row& row) {
        sql::Values values;
        for (const Column& column : columns) {
          values.push_back(value_of(row, static_cast<int>(values.size()), column));
        }
        target.driver().queue(insert, values);
        ++rows;
        return true;
      });
  return rows;
}

}  // namespace

std::int64_t copy_store(sql::Database& sqlite, sql::Database& target) {
  // In the order in which they were made, which puts each after those that it refers to.
  const auto tables = sqlite.all<std::string>(
      "SELECT s.name FROM sqlite_schema s JOIN pragma_table_list t ON t.name = s.name "
      "WHERE t.type = 'table' AND s.name NOT LIKE 'sqlite%' ORDER BY s.rowid");
  std::int64_t rows = 0;
  for (const std::string& table : tables) rows += copy_table(sqlite, target, table);
  target.run("UPDATE workspaces SET indexed_seq = 0");
  return rows;
}

}  // namespace spoke::hub
