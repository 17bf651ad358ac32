#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "node/cli/commands.hpp"
#include "shared/base/json.hpp"

// For commands that are one method of the hub and no more.
namespace spoke::node {

// Prints the result as JSON, or else the line.
Result<> call_and_say(const Context& context, const std::string& method, const Json& params,
                      std::string_view line);

struct Column {
  std::string heading;
  std::string field;
};

// Every page of `NOUN.list`, as JSON or a table.
Result<> print_list(const Context& context, const std::string& noun, const Json& params,
                    const std::vector<Column>& columns);

void print_rows(const Json& rows, const std::vector<Column>& columns);

// A kind of access to a workspace. Its first column names the one to end.
struct Access {
  std::string noun;
  std::vector<Column> columns;
  std::string list_help;
  std::string verb = "revoke";
  std::string verb_help;
  std::string param;
};

// Adds `list` and the verb, which call `NOUN.list` and `NOUN.VERB`.
void add_list_and_end(Command& parent, const Context& context, const Access& access);

}  // namespace spoke::node
