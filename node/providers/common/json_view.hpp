#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/base/json.hpp"

namespace spoke::node {

// Reads JSON whose shape is another program's choice. What is missing or of the wrong type reads
// as empty, so nothing here throws. The JSON must outlive the view.
class JsonView {
 public:
  JsonView() = default;
  explicit JsonView(const Json& value) : value_(&value) {}

  JsonView operator[](std::string_view key) const;
  std::vector<JsonView> items() const;
  std::vector<std::pair<std::string, JsonView>> fields() const;

  bool present() const;  // Null is not.
  bool is_true() const;
  bool operator==(std::string_view text) const;

  std::string text() const;
  std::optional<double> number() const;
  std::optional<std::int64_t> integer() const;

  // Zero unless it is a sane count, so that sums of these cannot overflow.
  std::int64_t count() const;

  const Json& json() const;
  std::string dump(int indent = -1) const;

 private:
  const Json* value_ = nullptr;
};

// A string, or the `text` of each block in a list, a line each.
std::string text_of_blocks(JsonView content);

}  // namespace spoke::node
