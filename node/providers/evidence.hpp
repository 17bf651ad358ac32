#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "node/providers/provider.hpp"

namespace spoke::node {

// What a stdio MCP server can tell about the agent that started it, without asking the model.
struct CallerEvidence {
  std::string client_name;                // From `clientInfo`.
  Environment environment;                // The server's own.
  Path directory;                         // The server's working directory.
  std::vector<std::int64_t> parent_pids;  // Nearest first: a wrapper may stand in between.
  std::string call_meta;                  // During a tools/call its `_meta`, or "{}".
};

struct Caller {
  const Provider* provider = nullptr;
  std::optional<std::string> session;  // Codex and OpenCode reveal it only during a tools/call.
  Path directory;
};

// Ask again at each call: one process moves between sessions, as after /clear. Nothing for a
// client that is none of our providers.
std::optional<Caller> identify_caller(const CallerEvidence& evidence);

// Whether its session is a script's: that of `claude -p` or its SDK, `codex exec` or `opencode
// run`.
bool is_one_shot(const Caller& caller, const CallerEvidence& evidence);

}  // namespace spoke::node
