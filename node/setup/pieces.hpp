#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "node/setup/json_text.hpp"
#include "shared/os/files.hpp"

// What Spoke puts in one file of an agent CLI, as functions of that file's text.
namespace spoke::node {

// How a CLI is to start `spoke mcp`.
struct ServerCommand {
  std::string program;
  Path spoke_home;
  std::optional<std::string>
      home;  // The same as SPOKE_HOME, unless the server can find it unaided.
};

struct Piece {
  enum class Kind { server, list_item, rules, whole_file };
  Kind kind = Kind::server;
  std::string what;  // Such as "MCP server".
  Path file;
  std::vector<Path> other_files;  // Where an earlier run may have put it.
  Keys keys;                      // Of the server's entry, or of the list.
  Json value;                     // The entry's keys that are Spoke's to set, the item or the text.
  Json defaults = Json::object();  // The entry's keys that the user may set otherwise.
  std::string heading;             // What a new rules file starts with.
};

// The files, directories and JSON values that setup made, which are therefore its to take out.
using Made = std::set<std::string>;

// Both return the same text if there is nothing to do. A missing file's text is empty.
Result<std::string> with_piece(const Piece& piece, std::string text, Made& made);
Result<std::string> without_piece(const Piece& piece, std::string text, Made& made);

// Whether the user has switched off the server's entry.
bool is_disabled(const Piece& piece, std::string_view text);

}  // namespace spoke::node
