#pragma once

#include "node/state/home.hpp"
#include "shared/sql/database.hpp"

// On a full disk, a node refuses new work and finishes what it has begun.
namespace spoke::node {

inline constexpr std::size_t kMostHeldWrites = 100'000;

// Wraps `sqlite`, so that a single write which the disk refuses is held in memory until `flush`
// succeeds, and reads see it meanwhile. A transaction is never held: it is on disk, or it throws.
std::unique_ptr<sql::Driver> holding_writes(std::unique_ptr<sql::Driver> sqlite,
                                            std::size_t most = kMostHeldWrites);

// Stores the writes that are held, and fails unless there is room for new work.
Result<> check_disk(const Home& home, sql::Database& db);

}  // namespace spoke::node
