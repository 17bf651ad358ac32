#include "node/setup/toml_text.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "node/setup/blocks.hpp"

namespace spoke::node {
namespace {

Result<toml::table> parse(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    return fail(Errc::invalid_request, fmt::format("it is not valid TOML: line {}: {}",
                                                   error.source().begin.line, error.description()));
  }
}

std::string assignment(const std::string& key, const Json& value);

// JSON's strings, numbers, booleans and lists of them are TOML as well.
std::string toml_value(const Json& value) {
  if (!value.is_object()) return dump_json(value);
  std::vector<std::string> fields;
  for (const auto& field : value.items()) fields.push_back(assignment(field.key(), field.value()));
  return fmt::format("{{ {} }}", fmt::join(fields, ", "));
}

std::string assignment(const std::string& key, const Json& value) {
  const bool bare =
      std::ranges::all_of(key, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  return fmt::format("{} = {}", bare ? key : dump_json(key), toml_value(value));
}

std::size_t start_of_line(std::string_view text, std::size_t line) {
  std::size_t at = text_start(text);
  while (--line > 0) at = next_line(text, at);
  return at;
}

void collect_lines(const toml::node& node, std::set<std::size_t>& lines) {
  lines.insert(node.source().begin.line);
  if (const toml::table* table = node.as_table(); table != nullptr && !table->is_inline()) {
    for (const auto& [key, child] : *table) collect_lines(child, lines);
    return;
  }
  for (auto line = node.source().begin.line; line <= node.source().end.line; ++line) {
    lines.insert(line);
  }
}

std::string dotted(const Keys& keys) {
  return fmt::format("{}", fmt::join(keys, "."));
}

Failure cannot_edit(const Keys& keys) {
  return fail(Errc::conflict,
              fmt::format("`{}` cannot be a table of its own there, as Spoke needs", dotted(keys)));
}

Result<std::string> without(std::string text, const Keys& keys) {
  SPOKE_TRY(root, parse(text));
  const toml::node* node = root.at_path(dotted(keys)).node();
  if (node == nullptr) return text;
  std::set<std::size_t> lines;
  collect_lines(*node, lines);
  for (const std::size_t line : std::vector(lines.rbegin(), lines.rend())) {
    const std::size_t begin = start_of_line(text, line);
    const std::size_t end = next_line(text, begin);
    if (begin < end) text = erase_lines(std::move(text), begin, end);
  }
  return text;
}

Result<std::string> with_key(std::string text, const Keys& keys, const std::string& line) {
  SPOKE_TRY(root, parse(text));
  const toml::node* table = root.at_path(dotted(keys)).node();
  if (table == nullptr) return cannot_edit(keys);
  return text.insert(start_of_line(text, table->source().begin.line + 1),
                     with_line_ends_of(text, line + "\n"));
}

Result<std::string> updated(std::string text, const Keys& keys, const Json& old,
                            const Json& table) {
  Json both = old;
  both.update(table);
  for (const auto& field : both.items()) {
    const std::string& key = field.key();
    if (old.value(key, Json()) == table.value(key, Json())) continue;
    Keys inner = keys;
    inner.push_back(key);
    auto edited = without(text, inner);
    if (edited && table.contains(key))
      edited = with_key(*edited, keys, assignment(key, table[key]));
    if (!edited) return cannot_edit(keys);
    text = std::move(*edited);
  }
  return text;
}

// A parent that only this table implied comes and goes with it.
Json all_but(Json root, const Keys& keys) {
  if (!root.is_object() || !root.contains(keys.front())) return root;
  Json& child = root[keys.front()];
  if (keys.size() > 1) child = all_but(child, {keys.begin() + 1, keys.end()});
  if (keys.size() == 1 || child.empty()) root.erase(keys.front());
  return root;
}

Result<std::string> confirmed(std::string text, const Json& before, const Keys& keys,
                              const Json& table) {
  const auto now = read_toml(text);
  if (!now || all_but(*now, keys) != all_but(before, keys)) return cannot_edit(keys);
  const Json* found = value_at(*now, keys);
  if ((found == nullptr ? Json() : *found) != table) return cannot_edit(keys);
  return text;
}

}  // namespace

Result<Json> read_toml(std::string_view text) {
  SPOKE_TRY(root, parse(text));
  std::ostringstream json;
  json << toml::json_formatter(root);
  return parse_json(json.str());
}

Result<std::string> put_toml_table(std::string text, const Keys& keys, const Json& table) {
  SPOKE_TRY(before, read_toml(text));
  if (const Json* old = value_at(before, keys)) {
    SPOKE_TRY(edited, updated(std::move(text), keys, *old, table));
    return confirmed(std::move(edited), before, keys, table);
  }
  std::string lines = fmt::format("[{}]\n", dotted(keys));
  for (const auto& field : table.items()) lines += assignment(field.key(), field.value()) + "\n";
  return confirmed(append_lines(std::move(text), lines), before, keys, table);
}

Result<std::string> erase_toml_table(std::string text, const Keys& keys) {
  SPOKE_TRY(before, read_toml(text));
  SPOKE_TRY(edited, without(std::move(text), keys));
  return confirmed(std::move(edited), before, keys, Json());
}

}  // namespace spoke::node
