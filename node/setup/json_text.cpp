#include "node/setup/json_text.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "node/setup/blocks.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::size_t kNone = std::string_view::npos;

struct Item {
  std::string key;
  std::size_t begin = 0;  // Of its key, if it has one.
  std::size_t value = 0;
  std::size_t end = 0;
};

// Finds the places in a text that `read_jsonc` has accepted.
class Layout {
 public:
  explicit Layout(std::string_view text) : text_(text), plain_(as_plain_json(text)) {}

  std::optional<Item> find(const Keys& keys) const {
    const std::size_t start = token(0);
    Item found{"", start, start, past_value(start)};
    for (const std::string& key : keys) {
      const auto all = items(found);
      const auto last = std::ranges::find(all.rbegin(), all.rend(), key, &Item::key);
      if (last == all.rend()) return std::nullopt;
      found = *last;
    }
    return found;
  }

  std::vector<Item> items(const Item& parent) const {
    std::vector<Item> all;
    if (plain_[parent.value] != '{' && plain_[parent.value] != '[') return all;
    for (std::size_t at = token(parent.value + 1); at < parent.end - 1;) {
      Item item{std::to_string(all.size()), at, at};
      if (plain_[parent.value] == '{') {
        const std::size_t end = past_string(plain_, at);
        item.key = parse_json(plain_.substr(at, end - at)).value().get<std::string>();
        item.value = token(token(end) + 1);
      }
      item.end = past_value(item.value);
      at = token(item.end);
      if (plain_[at] == ',') at = token(at + 1);
      all.push_back(std::move(item));
    }
    return all;
  }

  std::size_t comma_after(const Item& item) const {
    std::size_t at = item.end;
    while (true) {
      at = text_.find_first_not_of(kSpace, at);
      const std::size_t end = past_comment(text_, at);
      if (end == at) return text_[at] == ',' ? at : kNone;
      at = end;
    }
  }

  // Where the white space before `at` starts.
  std::size_t space_before(std::size_t at) const {
    return text_.find_last_not_of(kSpace, at - 1) + 1;
  }

  std::string indent_at(std::size_t at) const {
    const std::size_t line = text_.rfind('\n', at) + 1;
    return std::string(text_.substr(line, text_.find_first_not_of(" \t", line) - line));
  }

  std::string indent_step() const {
    const auto top = items(find({}).value());
    const std::string step = top.empty() ? "" : indent_at(top.front().begin);
    return step.empty() ? "  " : step;
  }

 private:
  std::size_t token(std::size_t at) const { return plain_.find_first_not_of(kSpace, at); }

  std::size_t past_value(std::size_t at) const {
    if (plain_[at] == '"') return past_string(plain_, at);
    if (plain_[at] != '{' && plain_[at] != '[') return plain_.find_first_of(",]} \t\r\n", at);
    int depth = 0;
    do {
      const char c = plain_[at];
      if (c == '{' || c == '[') ++depth;
      if (c == '}' || c == ']') --depth;
      at = c == '"' ? past_string(plain_, at) : at + 1;
    } while (depth > 0);
    return at;
  }

  std::string_view text_;
  std::string plain_;
};

std::string indented(const Json& value, const std::string& indent, const std::string& step) {
  std::string text;
  for (const std::string& line : split(dump_json(value, 1), "\n")) {
    if (!text.empty()) text += "\n" + indent;
    const std::size_t depth = line.find_first_not_of(' ');
    for (std::size_t level = 0; level < depth; ++level) text += step;
    text += line.substr(depth);
  }
  return text;
}

std::string with_item(const std::string& text, const Item& parent, const std::string& key,
                      const Json& value) {
  const Layout layout(text);
  const auto items = layout.items(parent);
  const std::size_t close = parent.end - 1;
  const std::size_t at = layout.space_before(close);
  const bool tight = close == parent.value + 1;
  const std::string step = layout.indent_step();
  const std::string outer = layout.indent_at(parent.value);
  const std::string indent = items.empty() ? outer + step : layout.indent_at(items.back().begin);
  const std::string label = text[parent.value] == '{' ? dump_json(key) + ": " : "";

  std::string added = tight || text.find('\n', at) < close
                          ? "\n" + indent + label + indented(value, indent, step)
                          : " " + label + dump_json(value);
  if (tight) added += "\n" + outer;
  const bool trailing_comma = !items.empty() && layout.comma_after(items.back()) != kNone;
  if (trailing_comma) added += ",";
  std::string result = text;
  result.insert(at, with_line_ends_of(text, added));
  if (!items.empty() && !trailing_comma) result.insert(items.back().end, ",");
  return result;
}

std::string without_item(const std::string& text, const Item& parent, const Item& item) {
  const Layout layout(text);
  const std::size_t comma = layout.comma_after(item);
  std::string result = text;
  if (comma != kNone) result.erase(comma, 1);
  // The line break before the item may end a comment, so it stays if more follows on this line.
  std::size_t from = layout.space_before(item.begin);
  const char next = result[result.find_first_not_of(" \t", item.end)];
  if (text.find('\n', from) < item.begin && next != '\n' && next != '\r') from = item.begin;
  result.erase(from, item.end - from);
  const auto items = layout.items(parent);
  if (comma == kNone && items.size() > 1) {
    result.erase(layout.comma_after(items[items.size() - 2]), 1);
  }
  return result;
}

Json::json_pointer pointer_to(const Keys& keys) {
  Json::json_pointer pointer;
  for (const std::string& key : keys) pointer /= key;
  return pointer;
}

Result<std::string> confirmed(std::string text, const Json& expected) {
  if (const auto now = read_jsonc(text); now && *now == expected) return text;
  return fail(Errc::conflict, "editing it would change more than Spoke's own entry");
}

}  // namespace

const Json* value_at(const Json& root, const Keys& keys) {
  const auto pointer = pointer_to(keys);
  return root.contains(pointer) ? &root.at(pointer) : nullptr;
}

std::string json_text_at(std::string_view text, const Keys& keys) {
  const auto item = read_jsonc(text) ? Layout(text).find(keys) : std::nullopt;
  return item ? std::string(text.substr(item->value, item->end - item->value)) : "";
}

Result<std::string> put_json(std::string text, const Keys& keys, const Json& value) {
  SPOKE_TRY(expected, read_jsonc(text));
  expected[pointer_to(keys)] = value;
  const Layout layout(text);
  if (const auto old = layout.find(keys)) {
    const std::string fitted = indented(value, layout.indent_at(old->begin), layout.indent_step());
    text.replace(old->value, old->end - old->value, with_line_ends_of(text, fitted));
    return confirmed(std::move(text), expected);
  }
  const Item parent = layout.find({keys.begin(), keys.end() - 1}).value();
  return confirmed(with_item(text, parent, keys.back(), value), expected);
}

Result<std::string> erase_json(std::string text, const Keys& keys, bool close_up) {
  SPOKE_TRY(root, read_jsonc(text));
  const Json erasure{{"op", "remove"}, {"path", pointer_to(keys).to_string()}};
  const Layout layout(text);
  const Item parent = layout.find({keys.begin(), keys.end() - 1}).value();
  std::string result = without_item(text, parent, layout.find(keys).value());
  const std::size_t inside = parent.value + 1;
  const std::size_t close = parent.end - 1 - (text.size() - result.size());
  if (close_up && result.find_first_not_of(kSpace, inside) == close) {
    result.erase(inside, close - inside);
  }
  return confirmed(std::move(result), root.patch(Json::array({erasure})));
}

}  // namespace spoke::node
