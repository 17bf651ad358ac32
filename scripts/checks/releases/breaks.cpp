#include "scripts/checks/releases/breaks.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::testing {
namespace {

enum class Flow { to_spoke, from_spoke };

Json resolved(const Json& all, const Json& schema) {
  if (!schema.contains("$ref")) return schema;
  return all.at("type " + split(schema["$ref"].get<std::string>(), "/").back());
}

Json list_in(const Json& schema, const char* key) {
  return schema.value(key, Json::array());
}

bool lists(const Json& schema, const char* key, const Json& value) {
  return contains(list_in(schema, key).get<Json::array_t>(), value);
}

// What must stay exactly as it is. A value that may be null has `anyOf` in place of a type.
Json kind_of(const Json& schema) {
  return Json::array({schema.value("type", ""), schema.value("format", ""), schema.contains("enum"),
                      list_in(schema, "anyOf").size()});
}

struct Comparison {
  void compare(const std::string& place, Flow flow, const Json& old_schema,
               const Json& new_schema) {
    const Json was = resolved(released, old_schema);
    const Json is = resolved(now, new_schema);
    if (kind_of(was) != kind_of(is)) return note(place, "has another type");
    for (const Json& choice : list_in(was, "enum")) {
      if (!lists(is, "enum", choice)) note(place, "has lost the value " + dump_json(choice));
    }
    if (was.contains("anyOf")) compare(place, flow, was["anyOf"][0], is["anyOf"][0]);
    if (was.contains("items")) compare(place + "[]", flow, was["items"], is.at("items"));
    if (was.contains("properties")) compare_fields(place, flow, was, is);
  }

  void compare_fields(const std::string& place, Flow flow, const Json& was, const Json& is) {
    for (const auto& [name, schema] : was["properties"].get_ref<const Json::object_t&>()) {
      const std::string field = fmt::format("{}: {}", place, name);
      if (!is["properties"].contains(name)) {
        note(field, "is gone");
        continue;
      }
      compare(field, flow, schema, is["properties"][name]);
      if (flow == Flow::from_spoke && lists(was, "required", name) &&
          !lists(is, "required", name)) {
        note(field, "may now be absent");
      }
    }
    if (flow == Flow::from_spoke) return;
    for (const Json& name : list_in(is, "required")) {
      if (!lists(was, "required", name)) note(place, "now requires " + dump_json(name));
    }
  }

  void note(const std::string& place, const std::string& what) {
    found.push_back(fmt::format("{} {}", place, what));
  }

  Json released;
  Json now;
  std::vector<std::string> found;
};

}  // namespace

std::vector<std::string> breaks(const Json& released, const Json& now) {
  Comparison comparison{released, now};
  for (const auto& [name, schema] : released.get_ref<const Json::object_t&>()) {
    const bool is_output = name.starts_with("result ") || name.starts_with("event ");
    if (!now.contains(name)) {
      comparison.note(name, "is gone");
    } else if (!name.starts_with("type ")) {  // A type is compared wherever it is used.
      comparison.compare(name, is_output ? Flow::from_spoke : Flow::to_spoke, schema, now[name]);
    }
  }
  return comparison.found;
}

}  // namespace spoke::testing
