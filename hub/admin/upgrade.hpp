#pragma once

#include "hub/domain/limits.hpp"
#include "hub/store/schema.hpp"

namespace spoke::hub {

// Opens the hub's database, and first makes it or upgrades it if need be. An upgrade logs its
// progress, and one that was cut short goes on where it stopped.
Result<std::unique_ptr<sql::Database>> open_database(const Location& location,
                                                     const Limits& limits);

}  // namespace spoke::hub
