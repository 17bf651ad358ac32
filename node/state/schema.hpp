#pragma once

#include <memory>

#include "node/state/home.hpp"
#include "shared/sql/database.hpp"

namespace spoke::node {

// Makes the home and its database if need be. The node and commands may have it open at once.
Result<std::unique_ptr<sql::Database>> open_state(const Home& home);

// Random, and the same each time for this home and `name`.
std::string persistent_secret(sql::Database& db, const std::string& name);

// So that an MCP client over HTTP finds the node where it was. 0 if there is none.
std::uint16_t last_local_port(sql::Database& db);
void save_local_port(sql::Database& db, std::uint16_t port);

// True until the owner has turned them off.
bool wants_desktop_notifications(sql::Database& db);
void save_desktop_notifications(sql::Database& db, bool wanted);

}  // namespace spoke::node
