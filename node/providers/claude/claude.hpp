#pragma once

#include "node/providers/common/dialogue.hpp"

namespace spoke::node {

// Claude Code, through `claude -p` with stream-json both ways.
extern const Provider kClaudeProvider;
extern const Cli kClaudeCli;

Launch claude_launch(const Turn& turn);
std::unique_ptr<Dialogue> claude_dialogue(const Turn& turn, Wire& wire);

// What a running Claude Code says of itself. Unlike its children's environment, it follows /clear.
struct ClaudeProcess {
  std::string session;
  Path directory;
};
std::optional<ClaudeProcess> find_claude_process(std::int64_t pid, const Environment& environment);

SessionState inspect_claude_session(const std::string& id, const Environment& environment);

}  // namespace spoke::node
