#pragma once

#include <string>
#include <vector>

#include "node/providers/provider.hpp"
#include "shared/testing/child.hpp"

namespace spoke::testing {

// The project's pinned agent CLIs, aimed at a mock model on a free loopback port, with an empty
// home and a git project. The markers that script the model are listed in mock-model.mjs.
class RealAgents {
 public:
  RealAgents();

  const Scratch& home() const { return home_; }
  const Scratch& project() const { return project_; }

  // All that any of the CLIs needs, and so all that a node which runs them needs.
  const Environment& environment() const { return environment_; }

  // Every request that the model has had, one line of JSON each.
  std::string model_requests() const { return logs_.read("model.jsonl"); }

  // The processes that have this home in their environment.
  std::vector<int> processes() const;

  static Words gemini_command();

  // The command that runs a script beside the pinned packages.
  static Words script(const std::string& name);

  // A stand-in server, whose tool `whisper` answers with `word`.
  static node::McpServer mcp_server(const std::string& word);

 private:
  Scratch home_;
  Scratch project_;
  Scratch logs_;
  Child model_;
  Environment environment_;
};

// Prompts that make the model of `agent` (claude, codex, opencode or gemini) use a tool.
std::string prompt_to_call(const std::string& tool, const Json& arguments);
std::string prompt_to_write(const std::string& agent, const Path& file, const std::string& line);

// For a command that changes something, for which Codex has to ask to leave its sandbox.
std::string prompt_to_run(const std::string& agent, const std::string& command);

}  // namespace spoke::testing
