#pragma once

#include <map>
#include <string>

#include "hub/methods/table.hpp"
#include "shared/base/shape_of.hpp"

// What OpenAPI, the reference and the TypeScript types have in common.
namespace spoke::hub {

enum class Direction { params, result };

// A list or a boolean may be left out of params, but is always in a result.
bool is_required(const Shape::Field& field, Direction direction);

// The C++ name of a struct or an enum, without its namespace.
std::string type_name(const Shape& shape);

struct NamedType {
  Shape shape;
  Direction direction;  // Where it was first found.
};
using NamedTypes = std::map<std::string, NamedType>;

// Adds each type of this kind that `parent` holds, at any depth. Throws if two have one name.
void collect_types(const Shape& parent, Shape::Kind kind, Direction direction, NamedTypes& types);

// The objects within all methods' params and results.
NamedTypes all_records();

// The payload of each event, by the event's name.
std::map<std::string_view, Shape> all_event_payloads();

std::string noun_of(const Method& method);
std::string who_may_call(const api::Rules& rules);

}  // namespace spoke::hub
