#pragma once

#include "node/mcp/mcp_client.hpp"

namespace spoke::testing {

inline constexpr const char* kMonday = "11111111-1111-4111-8111-111111111111";
inline constexpr const char* kTuesday = "22222222-2222-4222-8222-222222222222";

// A shell command that calls one tool, as an agent's own MCP client would.
inline std::string tool_command(const std::string& tool, const Json& arguments) {
  const Json request{{"jsonrpc", "2.0"},
                     {"id", 1},
                     {"method", "tools/call"},
                     {"params", {{"name", tool}, {"arguments", arguments}}}};
  return "echo '" + dump_json(request) + "' | spoke mcp";
}

class Mcp : public ::testing::Test {
 public:
  Path project() const { return files / "My App"; }

  std::string write_claude_session(const std::string& id) const {
    return files.write(".claude/projects/app/" + id + ".jsonl",
                       dump_json({{"type", "user"}, {"cwd", project().string()}}) + "\n");
  }

  // An agent is ready only if its program is there. This one is never run.
  void install_claude() const { std::filesystem::create_symlink("/bin/false", files / "claude"); }

  McpClient claude(const std::string& session, const std::string& entrypoint = "cli") const {
    write_claude_session(session);
    return {ben,
            "claude-code",
            project(),
            {{"CLAUDE_CODE_SESSION_ID", session}, {"CLAUDE_CODE_ENTRYPOINT", entrypoint}}};
  }

  Json agent(const std::string& name) const {
    return ada.attempt("agents.get", {{"agent", name}}).value_or(Json())["agent"];
  }

  Json session_of(const std::string& name) const {
    Json list = ben.json({"agent", "list"});
    for (Json& each : list["agents"]) {
      if (each["name"] == name) return each["settings"]["session"];
    }
    throw std::runtime_error("there is no agent " + name);
  }

  Scratch files;
  TestHub hub;
  Api ada = hub.join("ada", "admin").with_device();
  TestNode ben{
      hub, "ben", {{"HOME", files.path()}, {"PATH", files.path().string() + ":" + usual_path()}}};
};

}  // namespace spoke::testing
