#pragma once

#include "node/providers/common/json_view.hpp"
#include "node/providers/provider.hpp"

// A turn's level and MCP server, in Codex's terms.
namespace spoke::node {

// For thread/start, thread/resume and thread/fork. `user_config` is from config/read.
Json codex_thread_params(const Turn& turn, JsonView user_config);

// Whether the thread that Codex opened has the permissions that those params asked for.
bool codex_enforces(const Turn& turn, JsonView opened);

// What turn/start needs, besides the thread and the input.
Json codex_turn_params(const Turn& turn);

// For thread/settings/update after the turn. Codex saves a thread's permissions, so its owner would
// next open it with no checks, or fail to open it for want of our profile.
Json codex_parting_params();

}  // namespace spoke::node
