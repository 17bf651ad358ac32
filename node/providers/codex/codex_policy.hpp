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

// Codex saves a thread's permissions, so its owner would next open it with no checks, or fail to
// open it for want of our profile. A session of theirs is therefore first opened as it is, with
// these params, to learn what to put back.
Json codex_inspect_params(const Turn& turn, JsonView user_config);

// For thread/settings/update: the permissions that the thread was `inspected` with, or else
// read-only.
Json codex_restore_params(JsonView inspected);

// The same, for as soon as the turn has begun, in case the node is killed. The turn keeps what it
// began with, but these still allow no more than it may do.
Json codex_interim_params(const Turn& turn, const Json& restore);

}  // namespace spoke::node
