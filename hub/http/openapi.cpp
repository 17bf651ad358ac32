#include "hub/http/openapi.hpp"

#include <fmt/format.h>

#include <boost/mp11/algorithm.hpp>

#include "hub/http/api_types.hpp"
#include "hub/http/resource_paths.hpp"
#include "hub/http/run_feed.hpp"
#include "hub/methods/table.hpp"
#include "shared/api/run_events.hpp"
#include "shared/os/system.hpp"

namespace spoke::hub {
namespace {

using Kind = Shape::Kind;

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

}  // namespace

const Json& openapi_document() {
  static const Json kDocument = make_openapi();
  return kDocument;
}

}  // namespace spoke::hub
