#pragma once

#include "node/providers/common/json_child.hpp"

namespace spoke::node {

// Claude Code, through `claude -p` with stream-json both ways.
extern const Provider kClaudeProvider;
extern const Cli kClaudeCli;

Launch claude_launch(const Turn& turn);

// Its rules write C:\Users as /c/Users.
std::string claude_rule_path(const Path& path);

// Those of the owner's settings that choose the model and sign in to it.
Json claude_login_settings(const Turn& turn);

// The owner's `deny` rules, which an isolated turn would otherwise lose with their settings.
Json claude_deny_rules(const Turn& turn);

// Has it load no settings by itself, and run its commands through the turn's shell.
Result<> isolate_claude(const Isolation& isolation, Launch& launch);

std::unique_ptr<Dialogue> claude_dialogue(const Turn& turn, Wire& wire);

std::shared_ptr<Warming> claude_warming(const Turn& turn, const Launch& launch);

// What a running Claude Code says of itself. Unlike its children's environment, it follows /clear.
struct ClaudeProcess {
  std::string session;
  Path directory;
};
std::optional<ClaudeProcess> read_claude_process(const Path& file);
std::optional<ClaudeProcess> find_claude_process(std::int64_t pid, const Environment& environment);

// The file that holds the session, if it can be found.
std::optional<Path> find_claude_transcript(const std::string& id, const Environment& environment);

SessionState inspect_claude_session(const std::string& id, const Environment& environment);

}  // namespace spoke::node
