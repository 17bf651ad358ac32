#include "hub/http/typescript.hpp"

#include <fmt/format.h>

#include <map>

#include "hub/http/api_types.hpp"
#include "hub/methods/table.hpp"
#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

std::string fields_of(const Shape& shape, Direction direction, std::string_view gap);

std::string object_type(const Shape& shape, Direction direction) {
  return shape.fields.empty() ? "object" : "{" + fields_of(shape, direction, " ") + " }";
}

// A record's name stands for it as a result, so one within params is spelled out.
std::string field_type(const Shape& shape, Direction direction) {
  switch (shape.kind) {
    case Shape::Kind::any:
      break;
    case Shape::Kind::boolean:
      return "boolean";
    case Shape::Kind::integer:
    case Shape::Kind::number:
      return "number";
    case Shape::Kind::string:
    case Shape::Kind::time:
      return "string";
    case Shape::Kind::choice:
      return type_name(shape);
    case Shape::Kind::list:
      return field_type(shape.item(), direction) + "[]";
    case Shape::Kind::object:
      return direction == Direction::params ? object_type(shape, direction) : type_name(shape);
  }
  return "unknown";
}

std::string fields_of(const Shape& shape, Direction direction, std::string_view gap) {
  std::string text;
  for (const Shape::Field& field : shape.fields) {
    // The hub takes a null param as an absent one.
    const bool required = is_required(field, direction);
    const bool nullable = field.nullable || (!required && direction == Direction::params);
    const std::string type = field_type(field.shape(), direction);
    text += fmt::format("{}{}{}: {}{};", gap, codec::camel_case(field.name), required ? "" : "?",
                        type, nullable && type != "unknown" ? " | null" : "");
  }
  return text;
}

// Collects the named types that methods and events use, to declare them at the end.
struct Declarations {
  std::string use(const Shape& shape, Direction direction) {
    collect_types(shape, Shape::Kind::choice, direction, enums);
    if (direction == Direction::result)
      collect_types(shape, Shape::Kind::object, direction, records);
    return shape.kind == Shape::Kind::any ? "unknown" : object_type(shape, direction);
  }

  std::string text() const {
    std::string all;
    for (const auto& [name, each] : enums) {
      all += fmt::format("export type {} = \"{}\";\n", name,
                         fmt::join(split(each.shape.choices, ", "), "\" | \""));
    }
    for (const auto& [name, each] : records) {
      all += fmt::format("\nexport interface {} {{{}\n}}\n", name,
                         fields_of(each.shape, Direction::result, "\n  "));
    }
    return all;
  }

  NamedTypes enums;
  NamedTypes records;
};

std::string interface_of(std::string_view name,
                         const std::map<std::string_view, std::string>& members) {
  std::string text = fmt::format("\nexport interface {} {{\n", name);
  for (const auto& [key, member] : members) text += member;
  return text + "}\n";
}

}  // namespace

std::string typescript_types() {
  Declarations declarations;
  std::map<std::string_view, std::string> methods;
  for (const Method& method : all_methods()) {
    methods[method.name] =
        fmt::format("  /** {} */\n  \"{}\": [\n    {},\n    {},\n  ];\n", method.help, method.name,
                    declarations.use(method.params(), Direction::params),
                    declarations.use(method.result(), Direction::result));
  }
  std::map<std::string_view, std::string> events;
  for (const auto& [name, payload] : all_event_payloads()) {
    events[name] =
        fmt::format("  \"{}\": {};\n", name, declarations.use(payload, Direction::result));
  }
  return "// Generated from shared/api by scripts/generate.sh. Do not edit.\n"
         "// Times are RFC 3339, in UTC. A method is [its params, its result].\n\n" +
         declarations.text() + interface_of("Methods", methods) + interface_of("Payloads", events);
}

}  // namespace spoke::hub
