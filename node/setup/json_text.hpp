#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/base/jsonc.hpp"

// Edits JSON as text, comments and trailing commas included, and leaves every other byte alone.
// Each edit is parsed again, and refused unless it changed just what was asked.
namespace spoke::node {

// From the outermost object inwards. A list's items are "0", "1" and so on.
using Keys = std::vector<std::string>;

// Null if it is not there.
const Json* value_at(const Json& root, const Keys& keys);

// The value's own text. Empty if it is not there.
std::string json_text_at(std::string_view text, const Keys& keys);

// The parent must exist. A new value goes last in it.
Result<std::string> put_json(std::string text, const Keys& keys, const Json& value);

// The value must exist. With `close_up`, a parent left blank becomes `{}` or `[]`.
Result<std::string> erase_json(std::string text, const Keys& keys, bool close_up);

}  // namespace spoke::node
