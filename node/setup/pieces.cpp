#include "node/setup/pieces.hpp"

#include <fmt/format.h>

#include "node/providers/common/json_view.hpp"
#include "node/setup/blocks.hpp"
#include "node/setup/toml_text.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::string_view kEmptyObject = "{}\n";

bool is_toml(const Piece& piece) {
  return piece.file.extension() == ".toml";
}

bool is_blank(std::string_view text) {
  return trim(text.substr(text_start(text))).empty();
}

Result<Json> read_settings(const Piece& piece, std::string_view text) {
  if (is_blank(text)) return Json::object();
  return is_toml(piece) ? read_toml(text) : read_jsonc(text);
}

Keys parent_of(const Keys& keys) {
  return {keys.begin(), keys.end() - 1};
}

Keys child_of(Keys keys, const std::string& key) {
  keys.push_back(key);
  return keys;
}

std::string mark(const Piece& piece, const Keys& keys, std::string_view note = "") {
  return fmt::format("{}#{}{}", piece.file.string(), fmt::join(keys, "/"), note);
}

// Marks a parent that had white space between its brackets, which removal has to restore.
constexpr std::string_view kSpaced = " was spaced";
constexpr std::string_view kItem = " has our item";

Result<std::string> add_value(const Piece& piece, std::string text, const Keys& keys,
                              const Json& value, Made& made) {
  const std::string parent = json_text_at(text, parent_of(keys));
  if (parent.size() > 2 && is_blank(parent.substr(1, parent.size() - 2))) {
    made.insert(mark(piece, parent_of(keys), kSpaced));
  }
  return put_json(std::move(text), keys, value);
}

// Creates the missing objects on the way to `keys`, and puts `empty` there if nothing is.
Result<std::string> with_parent(const Piece& piece, std::string text, const Keys& keys,
                                const Json& empty, Made& made) {
  if (keys.empty()) {
    if (!is_blank(text)) return text;
    made.insert(mark(piece, keys));
    return text.append(with_line_ends_of(text, kEmptyObject));
  }
  SPOKE_TRY(outer, with_parent(piece, std::move(text), parent_of(keys), Json::object(), made));
  SPOKE_TRY(root, read_jsonc(outer));
  const Json* found = value_at(root, keys);
  if (found == nullptr) {
    made.insert(mark(piece, keys));
    return add_value(piece, std::move(outer), keys, empty, made);
  }
  if (found->type() == empty.type()) return outer;
  return fail(Errc::invalid_request, fmt::format("its `{}` is not {}", fmt::join(keys, "."),
                                                 empty.is_array() ? "a list" : "an object"));
}

// Also removes each parent that setup made, unless the user has since put something in it.
Result<std::string> without_value(const Piece& piece, std::string text, const Keys& keys,
                                  Made& made) {
  const Keys parent = parent_of(keys);
  SPOKE_TRY(rest, erase_json(std::move(text), keys, !made.contains(mark(piece, parent, kSpaced))));
  const std::string left = json_text_at(rest, parent);
  if (!is_blank(left.substr(1, left.size() - 2))) return rest;
  made.erase(mark(piece, parent, kSpaced));
  if (made.erase(mark(piece, parent)) == 0) return rest;
  if (!parent.empty()) return without_value(piece, std::move(rest), parent, made);
  const std::string ours = with_line_ends_of(rest, kEmptyObject);
  return rest.ends_with(ours) ? rest.substr(0, rest.size() - ours.size()) : rest;
}

// Touches only the values that differ, so that comments within the entry stay.
Result<std::string> updated(std::string text, const Keys& keys, const Json& old, const Json& now) {
  if (old == now) return text;
  if (!old.is_object() || !now.is_object()) return put_json(std::move(text), keys, now);
  Json both = old;
  both.update(now);
  for (const auto& field : both.items()) {
    const std::string& key = field.key();
    SPOKE_TRY(edited, now.contains(key)
                          ? updated(text, child_of(keys, key), old.value(key, Json()), now[key])
                          : erase_json(text, child_of(keys, key), true));
    text = std::move(edited);
  }
  return text;
}

std::vector<std::string> command_of(const Json& entry) {
  const JsonView view(entry);
  std::vector<std::string> words;
  if (view["command"].json().is_string()) words.push_back(view["command"].text());
  for (const char* list : {"command", "args"}) {
    for (const JsonView word : view[list].items()) words.push_back(word.text());
  }
  return words;
}

// Some copy of `spoke mcp`, as opposed to another server that has the same name.
bool is_ours(const Piece& piece, const Json& entry) {
  const auto words = command_of(entry);
  return words == command_of(piece.value) ||
         (words.size() == 2 && Path(words[0]).stem() == "spoke" && words[1] == "mcp");
}

Json merged_entry(const Piece& piece, const Json* old) {
  Json entry = piece.defaults;
  if (old != nullptr) entry.update(*old);
  for (const char* name : {"env", "environment"}) {
    if (!entry.contains(name) || !entry[name].is_object()) continue;
    if (entry[name].erase("SPOKE_HOME") > 0 && entry[name].empty()) entry.erase(name);
  }
  entry.merge_patch(piece.value);
  return entry;
}

Result<std::string> with_server(const Piece& piece, std::string text, Made& made) {
  SPOKE_TRY(root, read_settings(piece, text));
  const Json* old = value_at(root, piece.keys);
  if (old != nullptr && !is_ours(piece, *old)) {
    return fail(Errc::conflict, "it has a server named `spoke` that does not run `spoke mcp`",
                "rename or delete that entry, then run `spoke setup` again");
  }
  const Json entry = merged_entry(piece, old);
  if (is_toml(piece)) return put_toml_table(std::move(text), piece.keys, entry);
  if (old != nullptr) return updated(std::move(text), piece.keys, *old, entry);
  SPOKE_TRY(ready,
            with_parent(piece, std::move(text), parent_of(piece.keys), Json::object(), made));
  return add_value(piece, std::move(ready), piece.keys, entry, made);
}

Result<std::string> without_server(const Piece& piece, std::string text, Made& made) {
  SPOKE_TRY(root, read_settings(piece, text));
  const Json* old = value_at(root, piece.keys);
  if (old == nullptr || !is_ours(piece, *old)) return text;
  if (is_toml(piece)) return erase_toml_table(std::move(text), piece.keys);
  return without_value(piece, std::move(text), piece.keys, made);
}

Result<std::string> with_item(const Piece& piece, std::string text, Made& made) {
  SPOKE_TRY(ready, with_parent(piece, std::move(text), piece.keys, Json::array(), made));
  SPOKE_TRY(root, read_jsonc(ready));
  const Json& list = *value_at(root, piece.keys);
  if (std::ranges::find(list, piece.value) != list.end()) return ready;
  made.insert(mark(piece, piece.keys, kItem));
  return add_value(piece, std::move(ready), child_of(piece.keys, std::to_string(list.size())),
                   piece.value, made);
}

Result<std::string> without_item(const Piece& piece, std::string text, Made& made) {
  if (made.erase(mark(piece, piece.keys, kItem)) == 0) return text;
  SPOKE_TRY(root, read_settings(piece, text));
  const Json* list = value_at(root, piece.keys);
  if (list == nullptr || !list->is_array()) return text;
  const auto item = std::ranges::find(*list, piece.value);
  if (item == list->end()) return text;
  const Keys keys = child_of(piece.keys, std::to_string(item - list->begin()));
  return without_value(piece, std::move(text), keys, made);
}

// Its first line says that setup wrote it.
bool is_our_file(const Piece& piece, std::string_view text) {
  const auto& ours = piece.value.get_ref<const std::string&>();
  return text.starts_with(ours.substr(0, ours.find('\n')));
}

Result<std::string> with_whole_file(const Piece& piece, std::string_view text) {
  if (text.empty() || is_our_file(piece, text)) return piece.value.get<std::string>();
  return fail(Errc::conflict, "it is not the file that Spoke wrote",
              "rename or delete it, then run `spoke setup` again");
}

}  // namespace

Result<std::string> with_piece(const Piece& piece, std::string text, Made& made) {
  if (piece.kind == Piece::Kind::server) return with_server(piece, std::move(text), made);
  if (piece.kind == Piece::Kind::list_item) return with_item(piece, std::move(text), made);
  if (piece.kind == Piece::Kind::whole_file) return with_whole_file(piece, text);
  if (to_text(text) != text) return fail(Errc::invalid_request, "it is not UTF-8 text");
  return put_block(text.empty() ? piece.heading : text, piece.value.get<std::string>());
}

Result<std::string> without_piece(const Piece& piece, std::string text, Made& made) {
  if (piece.kind == Piece::Kind::server) return without_server(piece, std::move(text), made);
  if (piece.kind == Piece::Kind::list_item) return without_item(piece, std::move(text), made);
  if (piece.kind == Piece::Kind::whole_file) return is_our_file(piece, text) ? "" : text;
  SPOKE_TRY(rest, erase_block(text));
  return rest != text && rest == piece.heading ? "" : rest;
}

bool is_disabled(const Piece& piece, std::string_view text) {
  const Json root = read_settings(piece, text).value_or(Json::object());
  const Json* enabled = value_at(root, child_of(piece.keys, "enabled"));
  return enabled != nullptr && *enabled == false;
}

}  // namespace spoke::node
