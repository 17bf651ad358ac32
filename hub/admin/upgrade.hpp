#pragma once

#include "hub/domain/limits.hpp"
#include "hub/store/schema.hpp"

namespace spoke::hub {

// Opens the hub's database, and first makes it or upgrades it if need be. An upgrade logs its
// progress, and one that was cut short goes on where it stopped. It is refused under a running hub
// of the old release. `holds_lock` says that the caller has the data directory's lock.
Result<std::unique_ptr<sql::Database>> open_database(const Location& location, const Limits& limits,
                                                     bool holds_lock = false);

}  // namespace spoke::hub
