#pragma once

#include <string>
#include <typeinfo>
#include <vector>

#include "shared/base/codec.hpp"

// What a described type looks like on the wire, as plain data. Every method instantiates this, so
// all that turns it into a schema or a page is elsewhere, and compiled once.
namespace spoke {

struct Shape;
using ShapeOf = Shape (*)();

struct Shape {
  enum class Kind { any, boolean, integer, number, string, time, choice, list, object };

  struct Field {
    const char* name;
    ShapeOf shape;
    bool may_be_absent;   // From params.
    bool always_written;  // To results.
    bool nullable;
  };

  Kind kind = Kind::any;
  const std::type_info* type = nullptr;  // Of an object or a choice.
  std::vector<Field> fields;
  ShapeOf item = nullptr;  // Of a list.
  std::string choices;     // As `all_names` gives them.
};

template <class T>
Shape shape_of() {
  using Kind = Shape::Kind;
  if constexpr (OptionalField<T>) {
    return shape_of<typename T::value_type>();
  } else if constexpr (kIsId<T> || std::is_same_v<T, std::string>) {
    return {Kind::string};
  } else if constexpr (std::is_enum_v<T>) {
    return {.kind = Kind::choice, .type = &typeid(T), .choices = all_names<T>()};
  } else if constexpr (std::is_same_v<T, TimePoint>) {
    return {Kind::time};
  } else if constexpr (std::is_arithmetic_v<T>) {
    if (std::is_same_v<T, bool>) return {Kind::boolean};
    return {std::is_integral_v<T> ? Kind::integer : Kind::number};
  } else if constexpr (ListField<T>) {
    return {.kind = Kind::list, .item = shape_of<typename T::value_type>};
  } else if constexpr (std::is_same_v<T, Json>) {
    return {Kind::any};
  } else {
    Shape shape{Kind::object, &typeid(T)};
    const T sample{};
    for_each_field(sample, [&]<class Field>(const char* name, const Field&) {
      bool nullable = false;
      if constexpr (OptionalField<Field>) {
        nullable = std::is_same_v<Field, Nullable<typename Field::value_type>>;
      }
      shape.fields.push_back({name, shape_of<Field>, codec::MayBeAbsent<Field>,
                              nullable || !OptionalField<Field>, nullable});
    });
    return shape;
  }
}

}  // namespace spoke
