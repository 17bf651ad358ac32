#include "hub/http/api_types.hpp"

#include <boost/core/demangle.hpp>
#include <stdexcept>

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

}  // namespace spoke::hub
