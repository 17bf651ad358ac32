#pragma once

#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>
#include <optional>
#include <string>
#include <string_view>

// An enumerator's name in C++ is also its name on the wire, in SQL and on the command line.
namespace spoke {

template <class Enum>
std::string_view name_of(Enum value) {
  std::string_view name;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto each) {
    if (each.value == value) name = each.name;
  });
  return name;
}

template <class Enum>
std::optional<Enum> named(std::string_view name) {
  std::optional<Enum> value;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto each) {
    if (name == each.name) value = each.value;
  });
  return value;
}

// "deny, ask, read", for help and errors.
template <class Enum>
std::string all_names() {
  std::string names;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto each) {
    if (!names.empty()) names += ", ";
    names += each.name;
  });
  return names;
}

}  // namespace spoke
