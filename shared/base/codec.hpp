#pragma once

#include <cstdint>
#include <exception>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "shared/base/json.hpp"
#include "shared/base/shapes.hpp"

// JSON for any struct declared with BOOST_DESCRIBE_STRUCT. Fields are camelCase on the wire.
// Optionals, lists, booleans and raw JSON may be absent; every other field is required.
namespace spoke {

// JSON that is already written.
struct JsonText {
  std::string text;
};

namespace codec {

// What to do about an enumerator that this program does not know.
enum class Unknown { refuse, keep_default };

// Each object and list adds its part of the path as this passes through it.
struct Mismatch : std::exception {
  explicit Mismatch(std::string what_is_wrong, std::string field = "")
      : problem(std::move(what_is_wrong)), path(std::move(field)) {}

  void add_parent(const std::string& key);
  Failure failure() const;

  std::string problem;
  std::string path;
};

std::string camel_case(std::string_view snake_case);

// Null when absent. Unknown keys are ignored, but not one such as `thread_id` for `threadId`.
const Json* find_field(const Json& object, const std::string& key);

void read(const Json& in, std::string& out, Unknown unknown);
void read(const Json& in, std::int64_t& out, Unknown unknown);
void read(const Json& in, double& out, Unknown unknown);
void read(const Json& in, bool& out, Unknown unknown);
void read(const Json& in, TimePoint& out, Unknown unknown);
void read(const Json& in, Json& out, Unknown unknown);

template <class T>
concept MayBeAbsent =
    OptionalField<T> || ListField<T> || std::is_same_v<T, bool> || std::is_same_v<T, Json>;

template <class T>
void read(const Json& in, T& out, Unknown unknown);

template <class T>
void read_field(const Json& object, const std::string& key, T& field, Unknown unknown) {
  const Json* const value = find_field(object, key);
  if (value == nullptr && !MayBeAbsent<T>) throw Mismatch("is required", key);
  try {
    if (value != nullptr) read(*value, field, unknown);
  } catch (Mismatch& mismatch) {
    mismatch.add_parent(key);
    throw;
  }
}

template <class T>
void read(const Json& in, T& out, Unknown unknown) {
  if constexpr (kIsId<T>) {
    read(in, out.value, unknown);
  } else if constexpr (std::is_enum_v<T>) {
    const auto value = in.is_string() ? named<T>(in.get_ref<const std::string&>()) : std::nullopt;
    if (!value && unknown == Unknown::refuse) throw Mismatch("must be one of " + all_names<T>());
    out = value.value_or(out);
  } else if constexpr (OptionalField<T>) {
    using Value = std::remove_reference_t<decltype(*out)>;
    if constexpr (std::is_enum_v<Value>) {
      if (unknown == Unknown::keep_default && in.is_string() &&
          !named<Value>(in.get_ref<const std::string&>())) {
        return;
      }
    }
    read(in, out.emplace(Value{}), unknown);
  } else if constexpr (ListField<T>) {
    if (!in.is_array()) throw Mismatch("must be an array");
    try {
      for (const Json& item : in) read(item, out.emplace_back(), unknown);
    } catch (Mismatch& mismatch) {
      mismatch.add_parent("[]");
      throw;
    }
  } else {
    if (!in.is_object()) throw Mismatch("must be a JSON object");
    for_each_field(out, [&](const char* name, auto& field) {
      read_field(in, camel_case(name), field, unknown);
    });
  }
}

void write_string(std::string& out, std::string_view text);
void write_key(std::string& out, const char* snake_case);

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
    value ? write(out, *value) : write(out, JsonText{"null"});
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
  } else if constexpr (std::is_same_v<T, bool>) {
    out += value ? "true" : "false";
  } else if constexpr (std::is_integral_v<T>) {
    out += std::to_string(value);
  } else {
    out += dump_json(value);
  }
}

}  // namespace codec

// The one encoder. A struct's fields keep their order.
template <class T>
JsonText as_json_text(const T& value) {
  JsonText json;
  codec::write(json.text, value);
  return json;
}

// For a caller that goes on to change or inspect the JSON.
template <class T>
Json encode(const T& value) {
  return parse_own_json(as_json_text(value).text);
}

// The error names the field.
template <class T>
Result<T> decode(const Json& json, codec::Unknown unknown = codec::Unknown::refuse) {
  try {
    T value{};
    codec::read(json, value, unknown);
    return value;
  } catch (const codec::Mismatch& mismatch) {
    return mismatch.failure();
  }
}

template <class T>
Result<T> decode(const Result<Json>& json) {
  SPOKE_CHECK(json);
  return decode<T>(*json);
}

// For a result or an event from a peer that may be newer than this program.
template <class T>
Result<T> decode_reply(const Result<Json>& json) {
  SPOKE_CHECK(json);
  return decode<T>(*json, codec::Unknown::keep_default);
}

}  // namespace spoke
