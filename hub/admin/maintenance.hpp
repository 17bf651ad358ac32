#pragma once

#include "hub/admin/config.hpp"

// The commands that work on a whole store.
namespace spoke::hub {

// A data directory has one hub at a time. Null for a store that hubs may share.
Result<std::unique_ptr<FileLock>> lock_unless_shared(const Location& location);

// Opening it would make an empty one, and a mistyped path would pass for a success.
Result<> require_file(const Location& location);

Result<> back_up(const Config& config, const std::string& directory);
Result<> migrate(const Config& config, const std::string& url);
Result<> declare_restored(const Config& config);

}  // namespace spoke::hub
