#pragma once

#include "node/providers/common/cli.hpp"
#include "node/setup/pieces.hpp"
#include "node/state/home.hpp"

namespace spoke::node {

// An agent CLI that can start Spoke's MCP server, and where it keeps its settings.
struct Client {
  std::string name;  // Also the name of its provider, if it has one.
  const Cli* cli = nullptr;
  bool installed = false;
  std::vector<Piece> pieces;  // The server comes first.
  std::string note;           // Whether it asks before it uses Spoke's tools.
};

ServerCommand server_command(const Home& home, const Environment& environment);

// All that Spoke knows, installed or not.
Result<std::vector<Client>> find_clients(const ServerCommand& server,
                                         const Environment& environment);

}  // namespace spoke::node
