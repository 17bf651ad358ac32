#include "node/cli/simple_commands.hpp"

#include <fmt/core.h>

#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"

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

Result<> call_and_say(const Context& context, const std::string& method, const Json& params,
                      std::string_view line) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(result, node.call(method, params));
  return report(context, result, line);
}

Result<> print_list(const Context& context, const std::string& noun, const Json& params,
                    const std::vector<Column>& columns) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(result, node.call_for_all(noun + ".list", params, noun));
  if (context.json || result[noun].empty()) return report(context, result, "There are none.");
  print_rows(result[noun], columns);
  return {};
}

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

void add_list_and_end(Command& parent, const Context& context, const Access& access) {
  const auto which = std::make_shared<std::string>();
  parent.add("list", access.list_help).action([&context, access] {
    return print_list(context, access.noun, Json::object(), access.columns);
  });
  parent.add(access.verb, access.verb_help)
      .required(access.columns.front().heading, *which, "As `list` shows it")
      .action([&context, which, access] {
        return call_and_say(context, fmt::format("{}.{}", access.noun, access.verb),
                            {{access.param, *which}}, "Done.");
      });
}

}  // namespace spoke::node
