#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "shared/base/json.hpp"
#include "shared/base/shapes.hpp"

// JSON for any struct declared with BOOST_DESCRIBE_STRUCT. Fields are camelCase on the wire.
// Optionals, lists, booleans and raw JSON may be absent; every other field is required.
namespace spoke {
namespace codec {

struct Mismatch : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string camel_case(std::string_view snake_case);
std::string field_path(const std::string& parent, const std::string& key);
[[noreturn]] void mismatch(const std::string& path, std::string_view problem);

// Null when absent. Unknown keys are ignored, but not one such as `thread_id` for `threadId`.
const Json* find_field(const Json& object, const std::string& key, const std::string& parent);

void read(const Json& in, std::string& out, const std::string& path);
void read(const Json& in, std::int64_t& out, const std::string& path);
void read(const Json& in, double& out, const std::string& path);
void read(const Json& in, bool& out, const std::string& path);
void read(const Json& in, TimePoint& out, const std::string& path);
void read(const Json& in, Json& out, const std::string& path);

template <class T>
concept MayBeAbsent =
    OptionalField<T> || ListField<T> || std::is_same_v<T, bool> || std::is_same_v<T, Json>;

template <class T>
void read(const Json& in, T& out, const std::string& path) {
  if constexpr (kIsId<T>) {
    read(in, out.value, path);
  } else if constexpr (std::is_enum_v<T>) {
    const auto value = in.is_string() ? named<T>(in.get_ref<const std::string&>()) : std::nullopt;
    if (!value) mismatch(path, "must be one of " + all_names<T>());
    out = *value;
  } else if constexpr (OptionalField<T>) {
    out.emplace(typename T::value_type{});
    read(in, *out, path);
  } else if constexpr (ListField<T>) {
    if (!in.is_array()) mismatch(path, "must be an array");
    for (const Json& item : in) read(item, out.emplace_back(), path + "[]");
  } else {
    if (!in.is_object()) mismatch(path, "must be a JSON object");
    for_each_field(out, [&]<class Field>(const char* name, Field& field) {
      const std::string key = camel_case(name);
      if (const Json* value = find_field(in, key, path)) {
        read(*value, field, field_path(path, key));
      } else if (!MayBeAbsent<Field>) {
        mismatch(field_path(path, key), "is required");
      }
    });
  }
}

}  // namespace codec

template <class T>
Json encode(const T& value) {
  if constexpr (kIsId<T>) {
    return value.value;
  } else if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else if constexpr (std::is_same_v<T, TimePoint>) {
    return format_time(value);
  } else if constexpr (OptionalField<T>) {
    return value ? encode(*value) : Json();
  } else if constexpr (ListField<T>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(encode(item));
    return list;
  } else if constexpr (boost::describe::has_describe_members<T>::value) {
    Json object = Json::object();
    for_each_field(value, [&]<class Field>(const char* name, const Field& field) {
      if constexpr (OptionalField<Field>) {
        if (!field && std::is_same_v<Field, std::optional<typename Field::value_type>>) return;
      }
      object[codec::camel_case(name)] = encode(field);
    });
    return object;
  } else {
    return value;
  }
}

// The error names the field.
template <class T>
Result<T> decode(const Json& json) {
  try {
    T value{};
    codec::read(json, value, "");
    return value;
  } catch (const codec::Mismatch& mismatch) {
    return fail(Errc::invalid_request, mismatch.what());
  }
}

template <class T>
Result<T> decode(const Result<Json>& json) {
  SPOKE_CHECK(json);
  return decode<T>(*json);
}

}  // namespace spoke
