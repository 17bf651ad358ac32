#pragma once

#include "shared/os/files.hpp"

namespace spoke::node {

// Where the plugin of each OpenCode terminal listens, on a socket named for its process.
inline Path opencode_sockets(const Path& spoke_home) {
  return spoke_home / "terminals";
}

// The text of opencode_plugin.mjs, for this home.
std::string opencode_plugin(const Path& spoke_home);

}  // namespace spoke::node
