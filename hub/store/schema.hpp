#pragma once

#include <memory>

#include "shared/sql/database.hpp"

namespace spoke::hub {

// Makes it if need be. All that this process then writes is closed to other users.
Result<> prepare_data_directory(const Path& directory);

// Opens the hub's database in a data directory, making and migrating it as needed.
Result<std::unique_ptr<sql::Database>> open_database(const Path& directory);

}  // namespace spoke::hub
