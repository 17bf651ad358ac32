#pragma once

#include <string>
#include <string_view>

#include "shared/base/codec.hpp"

// The same JSON as `dump_json(encode(value))`, without building the tree in between, which takes
// several times as long. A struct's fields keep their order.
namespace spoke {

struct JsonText {
  std::string text;
};

namespace codec {

void write_string(std::string& out, std::string_view text);
void write_key(std::string& out, const char* snake_case);
void write_tree(std::string& out, const Json& value);

// Ends an array or object, each of whose items has left a comma behind it.
void write_end(std::string& out, char bracket);

template <class T>
void write(std::string& out, const T& value) {
  if constexpr (kIsId<T>) {
    write_string(out, value.value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    write_string(out, value);
  } else if constexpr (std::is_same_v<T, JsonText>) {
    out += value.text;
  } else if constexpr (std::is_enum_v<T>) {
    write_string(out, name_of(value));
  } else if constexpr (std::is_same_v<T, TimePoint>) {
    write_string(out, format_time(value));
  } else if constexpr (OptionalField<T>) {
    value ? write(out, *value) : write_tree(out, nullptr);
  } else if constexpr (ListField<T>) {
    out += '[';
    for (const auto& item : value) {
      write(out, item);
      out += ',';
    }
    write_end(out, ']');
  } else if constexpr (boost::describe::has_describe_members<T>::value) {
    out += '{';
    for_each_field(value, [&]<class Field>(const char* name, const Field& field) {
      if constexpr (OptionalField<Field>) {
        if (!field && std::is_same_v<Field, std::optional<typename Field::value_type>>) return;
      }
      write_key(out, name);
      write(out, field);
      out += ',';
    });
    write_end(out, '}');
  } else {
    write_tree(out, value);
  }
}

}  // namespace codec

template <class T>
JsonText as_json_text(const T& value) {
  constexpr std::size_t kUsualBytes = 800;
  JsonText json;
  json.text.reserve(kUsualBytes);
  codec::write(json.text, value);
  return json;
}

}  // namespace spoke
