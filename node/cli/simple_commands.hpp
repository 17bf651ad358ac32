#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"

// For commands that are one method of the hub and no more.
namespace spoke::node {

// Prints the result as JSON, or else the line.
template <class Method>
Result<> call_and_say(const Context& context, const Method& method,
                      const typename Method::Params& params, std::string_view line = "Done.") {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(result, node.call_by_name(method.name, encode(params)));
  return report(context, result, line);
}

struct Column {
  std::string heading;
  std::string field;
};

void print_rows(const Json& rows, const std::vector<Column>& columns);

// Prints every page of a list, as JSON or a table.
template <class Method, class Items>
Result<> print_list(const Context& context, const Method& method, Items items,
                    const std::vector<Column>& columns,
                    const typename Method::Params& params = {}) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(all, node.call_for_all(method, params, items));
  if (context.json || (all.*items).empty()) return report(context, encode(all), "There are none.");
  print_rows(encode(all.*items), columns);
  return {};
}

// Adds the subcommand `list`.
template <class Method, class Items>
void add_list(Command& parent, const Context& context, const std::string& help,
              const Method& method, Items items, const std::vector<Column>& columns) {
  parent.add("list", help).action([=, &context] {
    return print_list(context, method, items, columns);
  });
}

// Gives the command one argument, which is the method's one param.
template <class Method>
void call_with_argument(Command command, const Context& context, const std::string& argument,
                        const Method& method) {
  const auto which = std::make_shared<std::string>();
  command.required(argument, *which, "As `list` shows it").action([=, &context] {
    return call_and_say(context, method, {{*which}});
  });
}

}  // namespace spoke::node
