#include "hub/http/api_types.hpp"

#include <fmt/core.h>

#include <boost/core/demangle.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/mp11/tuple.hpp>
#include <stdexcept>

#include "shared/api/catalogue.hpp"
#include "shared/api/run_events.hpp"

namespace spoke::hub {

bool is_required(const Shape::Field& field, Direction direction) {
  return direction == Direction::params ? !field.may_be_absent : field.always_written;
}

std::string type_name(const Shape& shape) {
  const std::string name = boost::core::demangle(shape.type->name());
  return name.substr(name.find_last_of(": ") + 1);
}

void collect_types(const Shape& parent, Shape::Kind kind, Direction direction, NamedTypes& types) {
  for (const Shape::Field& field : parent.fields) {
    Shape shape = field.shape();
    while (shape.item) shape = shape.item();
    if (shape.kind == kind) {
      const auto [entry, is_new] = types.try_emplace(type_name(shape), NamedType{shape, direction});
      if (*entry->second.shape.type != *shape.type) {
        throw std::logic_error("two types in the API are named " + entry->first);
      }
      if (!is_new) continue;
    }
    collect_types(shape, kind, direction, types);
  }
}

// Params go first: a type that is also in a result gets their laxer rule of what is required.
NamedTypes all_records() {
  NamedTypes records;
  for (const Method& each : all_methods()) {
    collect_types(each.params(), Shape::Kind::object, Direction::params, records);
  }
  for (const Method& each : all_methods()) {
    collect_types(each.result(), Shape::Kind::object, Direction::result, records);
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

std::map<std::string_view, Shape> all_event_payloads() {
  std::map<std::string_view, Shape> payloads;
  boost::mp11::tuple_for_each(api::kAllEvents, [&]<class Payload>(api::Event<Payload> event) {
    payloads.emplace(event.name, shape_of<Payload>());
  });
  boost::mp11::mp_for_each<RunEvent>([&]<class Payload>(const Payload&) {
    payloads.emplace(Payload::kName, shape_of<Payload>());
  });
  return payloads;
}

std::string noun_of(const Method& method) {
  return std::string(method.name.substr(0, method.name.find('.')));
}

}  // namespace spoke::hub
