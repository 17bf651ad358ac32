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

// It has no early exit, so that the compiler can take many bytes at a time.
bool is_plain(std::string_view text) {
  unsigned char special = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    special |= static_cast<unsigned char>(byte < ' ') | static_cast<unsigned char>(byte > '~') |
               static_cast<unsigned char>(byte == '"') | static_cast<unsigned char>(byte == '\\');
  }
  return special == 0;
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

void Mismatch::add_parent(const std::string& key) {
  path = key + (path.empty() || path.starts_with('[') ? "" : ".") + path;
}

Failure Mismatch::failure() const {
  return fail(Errc::invalid_request,
              path.empty() ? "the params " + problem : fmt::format("`{}` {}", path, problem));
}

const Json* find_field(const Json& object, const std::string& key) {
  if (const auto found = object.find(key); found != object.end()) {
    return found->is_null() ? nullptr : &*found;
  }
  for (const auto& [other, value] : object.get_ref<const Json::object_t&>()) {
    if (are_spelt_alike(other, key)) {
      throw Mismatch(fmt::format("is spelt `{}`", key), other);
    }
  }
  return nullptr;
}

void read(const Json& in, std::string& out, Unknown /*unknown*/) {
  if (!in.is_string()) throw Mismatch("must be a string");
  out = in.get_ref<const std::string&>();
  if (out.find('\0') != std::string::npos) throw Mismatch("must not hold a NUL character");
}

void read(const Json& in, std::int64_t& out, Unknown /*unknown*/) {
  if (!in.is_number_integer()) throw Mismatch("must be a whole number");
  if (in.is_number_unsigned() &&
      in.get<std::uint64_t>() > std::numeric_limits<std::int64_t>::max()) {
    throw Mismatch("is too large");
  }
  out = in.get<std::int64_t>();
}

void read(const Json& in, double& out, Unknown /*unknown*/) {
  if (!in.is_number()) throw Mismatch("must be a number");
  out = in.get<double>();
}

void read(const Json& in, bool& out, Unknown /*unknown*/) {
  if (!in.is_boolean()) throw Mismatch("must be true or false");
  out = in.get<bool>();
}

void read(const Json& in, TimePoint& out, Unknown /*unknown*/) {
  const auto time = in.is_string() ? parse_time(in.get_ref<const std::string&>()) : std::nullopt;
  if (!time) throw Mismatch("must be a time such as 2030-01-31T12:00:00.000Z");
  out = *time;
}

void read(const Json& in, Json& out, Unknown /*unknown*/) {
  out = in;
}

// Whatever needs escaping or checking is left to the library.
void write_string(std::string& out, std::string_view text) {
  if (!is_plain(text)) {
    out += dump_json(text);
    return;
  }
  out += '"';
  out += text;
  out += '"';
}

void write_key(std::string& out, const char* snake_case) {
  out += '"';
  out += camel_case(snake_case);
  out += "\":";
}

void write_end(std::string& out, char bracket) {
  if (out.back() == ',') out.pop_back();
  out += bracket;
}

}  // namespace spoke::codec
