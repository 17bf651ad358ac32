#include "hub/http/reference.hpp"

#include <fmt/format.h>

#include "hub/http/api_types.hpp"
#include "shared/api/agent_tools.hpp"
#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

constexpr const char* kIntroduction = R"(# API reference

<!-- Generated from shared/api by scripts/generate.sh. Do not edit. -->

The methods, [events](#log-events), [MCP tools](#mcp-tools) and [types](#types). The
[protocol](protocol.md) says how to call them, and [CI and apps](apps.md) has examples.
`GET /api/openapi.json` serves the methods as OpenAPI 3.1.
A field marked `?` may be absent. Times are RFC 3339, in UTC.
)";

std::string type_text(const Shape& shape) {
  if (shape.kind == Shape::Kind::list) return "list of " + type_text(shape.item());
  if (shape.kind == Shape::Kind::time) return "time";
  if (shape.kind == Shape::Kind::choice) {
    return fmt::format("`{}`", fmt::join(split(shape.choices, ", "), "`, `"));
  }
  if (shape.kind == Shape::Kind::boolean) return "boolean";
  if (shape.kind == Shape::Kind::integer) return "integer";
  if (shape.kind == Shape::Kind::number) return "number";
  if (shape.kind == Shape::Kind::string) return "string";
  if (shape.kind == Shape::Kind::any) return "any JSON";
  const std::string name = type_name(shape);
  return fmt::format("[{}](#{})", name, lower_ascii(name));
}

std::string table(std::string_view heading, const Shape& shape, Direction direction) {
  if (shape.fields.empty()) return "";
  std::string text = fmt::format("\n| {} | Type |\n|---|---|\n", heading);
  for (const Shape::Field& field : shape.fields) {
    text += fmt::format("| `{}{}` | {}{} |\n", codec::camel_case(field.name),
                        is_required(field, direction) ? "" : "?", type_text(field.shape()),
                        field.nullable ? " or null" : "");
  }
  return text;
}

std::string methods_by_noun() {
  std::map<std::string, std::string> nouns;
  for (const Method& method : all_methods()) {
    nouns[noun_of(method)] +=
        fmt::format("\n### {}\n\n{}\n{}\n{}{}", method.name, method.help,
                    who_may_call(method.rules), table("Param", method.params(), Direction::params),
                    table("Result", method.result(), Direction::result));
  }
  std::string text;
  for (const auto& [noun, methods] : nouns) text += fmt::format("\n## {}\n{}", noun, methods);
  return text;
}

std::string events_table() {
  std::string text = "\n| Event | Payload |\n|---|---|\n";
  for (const auto& [name, payload] : all_event_payloads()) {
    std::vector<std::string> fields;
    fields.reserve(payload.fields.size());
    for (const Shape::Field& field : payload.fields) {
      fields.push_back(fmt::format("`{}{}`: {}", codec::camel_case(field.name),
                                   is_required(field, Direction::result) ? "" : "?",
                                   type_text(field.shape())));
    }
    text += fmt::format("| `{}` | {} |\n", name, fmt::join(fields, "; "));
  }
  return text;
}

std::string describe_tool(const AgentTool& tool) {
  std::string rows;
  const auto add = [&](const ToolParameter& each, const char* mark) {
    rows += fmt::format("| `{}{}` | {} | {} |\n", each.name, mark, each.type, each.help);
  };
  for (const ToolParameter& each : tool.required) add(each, "");
  for (const ToolParameter& each : tool.optional) add(each, "?");
  return fmt::format("\n### `{}`\n\n{}\n{}{}", tool.name, tool.help,
                     rows.empty() ? "" : "\n| Param | Type | Is |\n|---|---|---|\n", rows);
}

}  // namespace

std::string api_reference() {
  std::string text = kIntroduction + methods_by_noun() + "\n## Log events\n" + events_table();
  text += "\n## MCP tools\n";
  for (const AgentTool& tool : agent_tools()) text += describe_tool(tool);
  text += "\n## Types\n";
  NamedTypes records = all_records();
  for (const auto& [name, payload] : all_event_payloads()) {
    collect_types(payload, Shape::Kind::object, Direction::result, records);
  }
  for (const auto& [name, record] : records) {
    text += fmt::format("\n### {}\n{}", name, table("Field", record.shape, record.direction));
  }
  return text;
}

}  // namespace spoke::hub
