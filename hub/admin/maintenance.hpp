#pragma once

#include "hub/admin/config.hpp"
#include "hub/store/tx.hpp"

// The commands that work on a whole store.
namespace spoke::hub {

// A data directory has one hub at a time. Null for a store that hubs may share.
Result<std::unique_ptr<FileLock>> lock_unless_shared(const Location& location);

// Opening it would make an empty one, and a mistyped path would pass for a success.
Result<> require_file(const Location& location);

// One slice of what deletions have left in any workspace or in the search index. True if more is
// left.
bool erase_what_is_left(Tx& tx);

Result<> back_up(const Config& config, const std::string& directory);
Result<> migrate(const Config& config, const std::string& url);
Result<> declare_restored(const Config& config);

}  // namespace spoke::hub
