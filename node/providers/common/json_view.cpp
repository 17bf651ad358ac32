#include "node/providers/common/json_view.hpp"

#include <nlohmann/json.hpp>

namespace spoke::node {

JsonView JsonView::operator[](std::string_view key) const {
  const auto found = json().find(key);
  return found == json().end() ? JsonView() : JsonView(*found);
}

std::vector<JsonView> JsonView::items() const {
  std::vector<JsonView> items;
  if (!json().is_array()) return items;
  for (const Json& item : json()) items.emplace_back(item);
  return items;
}

std::vector<std::pair<std::string, JsonView>> JsonView::fields() const {
  std::vector<std::pair<std::string, JsonView>> fields;
  if (!json().is_object()) return fields;
  for (const auto& [key, value] : json().get_ref<const Json::object_t&>()) {
    fields.emplace_back(key, JsonView(value));
  }
  return fields;
}

bool JsonView::present() const {
  return !json().is_null();
}

bool JsonView::is_true() const {
  return json().is_boolean() && json().get<bool>();
}

bool JsonView::operator==(std::string_view text) const {
  return json().is_string() && json().get_ref<const std::string&>() == text;
}

std::string JsonView::text() const {
  return json().is_string() ? json().get<std::string>() : "";
}

std::optional<double> JsonView::number() const {
  if (!json().is_number()) return std::nullopt;
  return json().get<double>();
}

std::optional<std::int64_t> JsonView::integer() const {
  if (!json().is_number_integer()) return std::nullopt;
  return json().get<std::int64_t>();
}

std::int64_t JsonView::count() const {
  constexpr std::int64_t kMaxCount = std::int64_t{1} << 36;
  const std::int64_t value = integer().value_or(0);
  return value < 0 || value > kMaxCount ? 0 : value;
}

const Json& JsonView::json() const {
  static const Json kNull;
  return value_ == nullptr ? kNull : *value_;
}

std::string JsonView::dump(int indent) const {
  return dump_json(json(), indent);
}

std::string text_of_blocks(JsonView content) {
  std::string text = content.text();
  for (const JsonView block : content.items()) {
    const std::string piece = block["text"].text();
    if (!text.empty() && !piece.empty()) text += '\n';
    text += piece;
  }
  return text;
}

}  // namespace spoke::node
