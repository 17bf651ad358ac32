#include "hub/http/openapi.hpp"

#include <fmt/format.h>

#include <boost/mp11/algorithm.hpp>
#include <map>

#include "hub/http/api_types.hpp"
#include "hub/http/resource_paths.hpp"
#include "hub/http/run_feed.hpp"
#include "hub/methods/table.hpp"
#include "shared/api/run_events.hpp"
#include "shared/os/system.hpp"

namespace spoke::hub {
namespace {

using Kind = Shape::Kind;

// The objects within params and results. Params go first: a type that is in both gets their laxer
// rule of what is required.
NamedTypes all_records() {
  NamedTypes records;
  for (const Method& each : all_methods()) {
    collect_types(each.params(), Kind::object, Direction::params, records);
  }
  for (const Method& each : all_methods()) {
    collect_types(each.result(), Kind::object, Direction::result, records);
  }
  return records;
}

std::string who_may_call(const api::Rules& rules) {
  if (rules.open) return "Open: it needs no credential.";
  std::string text = fmt::format("Least role: `{}`.", name_of(rules.role));
  if (rules.nodes_only) text += " Nodes only.";
  if (rules.people) text += " Not for API keys.";
  if (rules.agents) text += " Agents may call it.";
  if (rules.websocket) text += " WebSocket only.";
  return text;
}

Json schema_of(const Shape& shape) {
  switch (shape.kind) {
    case Kind::any:
      break;
    case Kind::boolean:
      return {{"type", "boolean"}};
    case Kind::integer:
      return {{"type", "integer"}};
    case Kind::number:
      return {{"type", "number"}};
    case Kind::string:
      return {{"type", "string"}};
    case Kind::time:
      return {{"type", "string"}, {"format", "date-time"}};
    case Kind::choice:
      return {{"type", "string"}, {"enum", split(shape.choices, ", ")}};
    case Kind::list:
      return {{"type", "array"}, {"items", schema_of(shape.item())}};
    case Kind::object:
      return {{"$ref", "#/components/schemas/" + type_name(shape)}};
  }
  return Json::object();
}

Json object_schema(const Shape& shape, Direction direction) {
  Json schema{{"type", "object"}, {"properties", Json::object()}};
  for (const Shape::Field& field : shape.fields) {
    const std::string key = codec::camel_case(field.name);
    const Json type = schema_of(field.shape());
    schema["properties"][key] =
        field.nullable ? Json{{"anyOf", Json::array({type, {{"type", "null"}}})}} : type;
    if (is_required(field, direction)) schema["required"].push_back(key);
  }
  return schema;
}

Json body(const char* description, Json schema) {
  Json described{{"description", description}};
  described["content"]["application/json"]["schema"] = std::move(schema);
  return described;
}

std::string noun_of(const Method& method) {
  return std::string(method.name.substr(0, method.name.find('.')));
}

Json operation(const Method& method) {
  Json post{{"operationId", method.name},
            {"summary", method.help},
            {"description", who_may_call(method.rules)},
            {"tags", Json::array({noun_of(method)})},
            {"requestBody", body("The params", object_schema(method.params(), Direction::params))}};
  post["responses"]["200"] = body("The result", object_schema(method.result(), Direction::result));
  post["responses"]["default"]["$ref"] = "#/components/responses/Failure";
  if (method.rules.open) post["security"] = Json::array();
  return post;
}

struct Refusal {
  Error error;
};
BOOST_DESCRIBE_STRUCT(Refusal, (), (error))

Json make_openapi() {
  Json document{{"openapi", "3.1.0"}, {"info", {{"title", "Spoke"}, {"version", spoke_version()}}}};
  document["security"][0]["token"] = Json::array();
  for (const Method& method : all_methods()) {
    const std::string name(method.name);
    Json& place = method.rules.websocket ? document["x-websocket-methods"][name]
                                         : document["paths"]["/api/" + name]["post"];
    place = operation(method);
  }
  Json& paths = document["paths"];
  paths.update(resource_paths(paths, object_schema(shape_of<FeedStart>(), Direction::params)));
  boost::mp11::mp_for_each<RunEvent>([&]<class Payload>(const Payload&) {
    document["x-run-events"][std::string(Payload::kName)] =
        object_schema(shape_of<Payload>(), Direction::result);
  });
  Json& components = document["components"];
  components["securitySchemes"]["token"] = {{"type", "http"}, {"scheme", "bearer"}};
  components["responses"]["Failure"] =
      body("A failure", object_schema(shape_of<Refusal>(), Direction::result));
  NamedTypes records = all_records();
  collect_types(shape_of<Refusal>(), Kind::object, Direction::result, records);
  for (const auto& [name, record] : records) {
    components["schemas"][name] = object_schema(record.shape, record.direction);
  }
  return document;
}

std::string type_text(const Shape& shape) {
  if (shape.kind == Kind::list) return "list of " + type_text(shape.item());
  if (shape.kind == Kind::time) return "time";
  if (shape.kind == Kind::choice) {
    return fmt::format("`{}`", fmt::join(split(shape.choices, ", "), "`, `"));
  }
  if (shape.kind != Kind::object) return schema_of(shape).value("type", "any JSON");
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

constexpr const char* kIntroduction = R"(# API reference

<!-- Generated from shared/api by scripts/generate.sh. Do not edit. -->

Call a method with `POST /api/METHOD`, its params as a JSON body and `Authorization: Bearer TOKEN`,
or in a `req` frame at `/ws`. `GET /api/openapi.json` serves this reference, and the routes for
[streams and files](apps.md), as OpenAPI 3.1.
A field marked `?` may be absent. Times are RFC 3339, in UTC.

An app uses an API key, which an admin makes:

```sh
spoke call keys.create '{"name":"ci","role":"member"}'     # shows the token once
curl -H "Authorization: Bearer $TOKEN" -d '{"channel":"general","text":"hello"}' \
  http://127.0.0.1:7480/api/messages.send
```

A key has a handle of its own, and its messages' author has the kind `key`. It cannot use `@all`,
approve, invite or make keys. A node counts it among "others" until `spoke agent allow` names it.
It is revoked when the admin who made it is removed, or gets a role below the key's.
)";

}  // namespace

const Json& openapi_document() {
  static const Json kDocument = make_openapi();
  return kDocument;
}

std::string api_reference() {
  std::map<std::string, std::string> nouns;
  for (const Method& method : all_methods()) {
    nouns[noun_of(method)] +=
        fmt::format("\n### {}\n\n{}\n{}\n{}{}", method.name, method.help,
                    who_may_call(method.rules), table("Param", method.params(), Direction::params),
                    table("Result", method.result(), Direction::result));
  }
  std::string text = kIntroduction;
  for (const auto& [noun, methods] : nouns) text += fmt::format("\n## {}\n{}", noun, methods);
  text += "\n## Types\n";
  for (const auto& [name, record] : all_records()) {
    text += fmt::format("\n### {}\n{}", name, table("Field", record.shape, record.direction));
  }
  return text;
}

}  // namespace spoke::hub
