#pragma once

#include "node/setup/json_text.hpp"

// Edits one table of a TOML file as text, and leaves every other line alone.
// Each edit is parsed again, and refused unless it changed just that table.
namespace spoke::node {

Result<Json> read_toml(std::string_view text);

// A new table goes last in the file. In an old one, only the keys that differ are written.
Result<std::string> put_toml_table(std::string text, const Keys& keys, const Json& table);

// The table must exist. Lines that hold only a comment stay.
Result<std::string> erase_toml_table(std::string text, const Keys& keys);

}  // namespace spoke::node
