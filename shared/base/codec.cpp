#include "shared/base/codec.hpp"

#include <fmt/core.h>

#include <limits>

namespace spoke::codec {
namespace {

// Takes the next letter off the key, in lower case, or gives NUL at its end.
char next_letter(std::string_view& key) {
  while (key.starts_with('_') || key.starts_with('-')) key.remove_prefix(1);
  if (key.empty()) return '\0';
  const char c = key.front();
  key.remove_prefix(1);
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

bool are_spelt_alike(std::string_view one, std::string_view other) {
  while (!one.empty() || !other.empty()) {
    if (next_letter(one) != next_letter(other)) return false;
  }
  return true;
}

}  // namespace

std::string camel_case(std::string_view snake_case) {
  std::string name;
  bool capital = false;
  for (const char c : snake_case) {
    if (c != '_') name += capital ? static_cast<char>(c - 'a' + 'A') : c;
    capital = c == '_';
  }
  return name;
}

std::string field_path(const std::string& parent, const std::string& key) {
  return parent.empty() ? key : parent + "." + key;
}

void mismatch(const std::string& path, std::string_view problem) {
  throw Mismatch(path.empty() ? fmt::format("the params {}", problem)
                              : fmt::format("`{}` {}", path, problem));
}

const Json* find_field(const Json& object, const std::string& key, const std::string& parent) {
  if (const auto found = object.find(key); found != object.end()) {
    return found->is_null() ? nullptr : &*found;
  }
  for (const auto& [other, value] : object.get_ref<const Json::object_t&>()) {
    if (are_spelt_alike(other, key)) {
      mismatch(field_path(parent, other), fmt::format("is spelt `{}`", key));
    }
  }
  return nullptr;
}

void read(const Json& in, std::string& out, const std::string& path) {
  if (!in.is_string()) mismatch(path, "must be a string");
  out = in.get_ref<const std::string&>();
  if (out.find('\0') != std::string::npos) mismatch(path, "must not hold a NUL character");
}

void read(const Json& in, std::int64_t& out, const std::string& path) {
  if (!in.is_number_integer()) mismatch(path, "must be a whole number");
  if (in.is_number_unsigned() &&
      in.get<std::uint64_t>() > std::numeric_limits<std::int64_t>::max()) {
    mismatch(path, "is too large");
  }
  out = in.get<std::int64_t>();
}

void read(const Json& in, double& out, const std::string& path) {
  if (!in.is_number()) mismatch(path, "must be a number");
  out = in.get<double>();
}

void read(const Json& in, bool& out, const std::string& path) {
  if (!in.is_boolean()) mismatch(path, "must be true or false");
  out = in.get<bool>();
}

void read(const Json& in, TimePoint& out, const std::string& path) {
  const auto time = in.is_string() ? parse_time(in.get_ref<const std::string&>()) : std::nullopt;
  if (!time) mismatch(path, "must be a time such as 2030-01-31T12:00:00.000Z");
  out = *time;
}

void read(const Json& in, Json& out, const std::string& /*path*/) {
  out = in;
}

}  // namespace spoke::codec
