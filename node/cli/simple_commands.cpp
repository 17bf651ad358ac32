#include "node/cli/simple_commands.hpp"

namespace spoke::node {
namespace {

std::string cell(const std::string& field, const Json& value) {
  if (value.is_null()) return "-";
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  const bool is_time = field == "at" || field.ends_with("At");
  if (const auto time = decode<TimePoint>(value); is_time && time) return local_time(*time);
  return value.is_string() ? value.get<std::string>() : dump_json(value);
}

}  // namespace

void print_rows(const Json& rows, const std::vector<Column>& columns) {
  std::vector<std::vector<std::string>> table(1);
  for (const Column& column : columns) table.front().push_back(column.heading);
  for (const Json& row : rows) {
    auto& cells = table.emplace_back();
    for (const Column& column : columns) {
      cells.push_back(cell(column.field, row.value(column.field, Json())));
    }
  }
  print_table(table);
}

}  // namespace spoke::node
