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

// Codex saves a thread's permissions, and its owner would next open it with the run's. So a session
// of theirs is first opened as it is, with these params, to learn what to put back.
bool codex_keeps_permissions(const Turn& turn);
Json codex_plain_resume_params(const Turn& turn, JsonView user_config);

// These are for thread/settings/update. The first gives an open thread a confined run's
// permissions. The second puts back those that it was `opened` with; without any, it is left
// read-only.
Json codex_confining_params();
Json codex_parting_params(JsonView opened);

}  // namespace spoke::node
