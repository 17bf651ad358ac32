#pragma once

#include <boost/describe/bases.hpp>
#include <boost/describe/class.hpp>
#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <optional>
#include <type_traits>
#include <vector>

#include "shared/base/id.hpp"

// The kinds of field that a described struct may hold. JSON and SQL conversions both walk these.
namespace spoke {

// An optional that is written as null, where a plain one is left out.
template <class T>
struct Nullable : std::optional<T> {
  using std::optional<T>::optional;
};

template <class T>
concept OptionalField = std::is_base_of_v<std::optional<typename T::value_type>, T>;

template <class T>
concept ListField = std::is_same_v<T, std::vector<typename T::value_type>>;

template <class T>
inline constexpr bool kIsId = false;
template <class Tag>
inline constexpr bool kIsId<Id<Tag>> = true;

// Calls `visit(name, field)` for each field in order, a base's first.
template <class Struct, class Visit>
void for_each_field(Struct& value, const Visit& visit) {
  namespace describe = boost::describe;
  using Fields = describe::describe_members<std::remove_const_t<Struct>,
                                            describe::mod_public | describe::mod_inherited>;
  boost::mp11::mp_for_each<Fields>([&](auto field) { visit(field.name, value.*field.pointer); });
}

// For a method without params, or without a result.
struct Nothing {};
BOOST_DESCRIBE_STRUCT(Nothing, (), ())

}  // namespace spoke
