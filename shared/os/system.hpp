#pragma once

#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/os/files.hpp"

namespace spoke {

using Environment = std::map<std::string, std::string>;

inline constexpr char kPathSeparator = Path::preferred_separator == '/' ? ':' : ';';

// An empty variable counts as unset.
std::optional<std::string> environment_variable(const std::string& name);
Environment current_environment();

std::string spoke_version();
std::int64_t process_id();
std::string host_name();
Path user_home_directory();

// Where this platform keeps a program's per-user state.
Path user_data_directory();

bool is_terminal(std::FILE* stream);

// The IPv4 addresses by which other machines may reach this one.
std::vector<std::string> network_addresses();

// Lets a server hold as many connections as the system allows, and survive writing to a closed one.
void prepare_to_serve();

// Returns once all that was written to the directory's file system would outlast a power cut.
// macOS only begins the writing, and Windows has no such call for ordinary users.
Result<> sync_disk(const Path& directory);

// Files that this process makes from now on are readable by its user alone.
void keep_new_files_private();

}  // namespace spoke
