#include "shared/base/json_text.hpp"

#include <fmt/format.h>

namespace spoke::codec {

namespace {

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

void write_tree(std::string& out, const Json& value) {
  if (value.is_object()) {
    out += '{';
    for (const auto& [key, item] : value.get_ref<const Json::object_t&>()) {
      write_string(out, key);
      out += ':';
      write_tree(out, item);
      out += ',';
    }
    write_end(out, '}');
  } else if (value.is_array()) {
    write(out, value.get_ref<const Json::array_t&>());
  } else if (value.is_string()) {
    write_string(out, value.get_ref<const std::string&>());
  } else if (value.is_boolean()) {
    out += value.get<bool>() ? "true" : "false";
  } else if (value.is_number_unsigned()) {
    out += fmt::format_int(value.get<std::uint64_t>()).c_str();
  } else if (value.is_number_integer()) {
    out += fmt::format_int(value.get<std::int64_t>()).c_str();
  } else {
    out += dump_json(value);
  }
}

}  // namespace spoke::codec
