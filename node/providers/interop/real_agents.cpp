#include "node/providers/interop/real_agents.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "node/providers/common/session_files.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/repository.hpp"

namespace spoke::testing {
namespace {

constexpr const char* kPrograms = SPOKE_INTEROP "/node_modules/.bin";
constexpr const char* kKey = "fake-key-for-tests";

constexpr const char* kCodexConfig = R"(model = "mock-model"
model_provider = "mock"
check_for_update_on_startup = false
[analytics]
enabled = false
[feedback]
enabled = false
[features]
plugins = false
[model_providers.mock]
name = "mock"
base_url = "{}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
)";

constexpr const char* kOpenCodeConfig = R"({{
  "$schema": "https://opencode.ai/config.json",
  "autoupdate": false, "share": "disabled",
  "model": "mock/mock-model", "enabled_providers": ["mock"],
  "provider": {{"mock": {{
    "npm": "@ai-sdk/openai-compatible",
    "models": {{"mock-model": {{"cost": {{"input": 4, "output": 20}}}}}},
    "options": {{"baseURL": "{}/v1", "apiKey": "fake-key-for-tests"}}}}}}}})";

constexpr const char* kGeminiSettings = R"({
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}})";

// Checked, so that no test falls back on a copy that belongs to this machine's user.
std::string installed(const std::string& program) {
  const Path path = Path(kPrograms) / program;
  if (std::filesystem::exists(path)) return path;
  throw std::runtime_error(path.string() + " is missing: run scripts/test.sh --interop");
}

}  // namespace

RealAgents::RealAgents()
    : model_({installed("node"), SPOKE_INTEROP "/mock-model.mjs", "--delay=2",
              "--log=" + logs_ / "model.jsonl"}) {
  for (const char* program : {"claude", "codex", "gemini", "opencode"}) installed(program);
  model_.await_output("listening http://127.0.0.1:");
  const std::string url = split(model_.out(), " \n").at(1);
  commit_all(project_.path());
  home_.write(".codex/config.toml", fmt::format(fmt::runtime(kCodexConfig), url));
  home_.write(".config/opencode/opencode.json", fmt::format(fmt::runtime(kOpenCodeConfig), url));
  home_.write(".gemini/settings.json", kGeminiSettings);
  std::filesystem::create_directory(home_ / "tmp");
  environment_ = {{"HOME", home_.path()},
                  {"TMPDIR", home_ / "tmp"},
                  {"PATH", fmt::format("{}:/usr/bin:/bin", kPrograms)},
                  {"ANTHROPIC_API_KEY", kKey},
                  {"ANTHROPIC_BASE_URL", url},
                  {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"},
                  {"DISABLE_AUTOUPDATER", "1"},
                  {"MOCK_API_KEY", kKey},
                  {"GEMINI_API_KEY", kKey},
                  {"GOOGLE_GEMINI_BASE_URL", url},
                  {"npm_config_offline", "true"}};
  for (const char* part :
       {"AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "MODELS_FETCH", "SHARE"}) {
    environment_[fmt::format("OPENCODE_DISABLE_{}", part)] = "1";
  }
}

std::vector<int> RealAgents::processes() const {
  const std::string mark = "HOME=" + home_.path().string();
  std::vector<int> pids;
  for (const Path& entry : node::list_directory("/proc").value_or(std::vector<Path>())) {
    const std::string name = entry.filename();
    if (name.find_first_not_of("0123456789") != std::string::npos) continue;
    if (read_file(entry / "environ").value_or("").find(mark) != std::string::npos) {
      pids.push_back(std::stoi(name));
    }
  }
  return pids;
}

Words RealAgents::gemini_command() {
  return {installed("gemini"), "--acp", "-m", "gemini-2.5-flash"};
}

Words RealAgents::script(const std::string& name) {
  return {installed("node"), SPOKE_INTEROP "/" + name};
}

node::McpServer RealAgents::mcp_server(const std::string& word) {
  return {script("mcp-stand-in.mjs"), {{"WHISPER", word}}};
}

std::string prompt_to_call(const std::string& tool, const Json& arguments) {
  return fmt::format("[[mock:mcp {} {}]]", tool, dump_json(arguments));
}

std::string prompt_to_write(const std::string& agent, const Path& file, const std::string& line) {
  const std::string path = file;
  const std::string content = line + "\n";
  if (agent == "claude")
    return prompt_to_call("Write", {{"file_path", path}, {"content", content}});
  if (agent == "gemini") {
    return prompt_to_call("write_file", {{"file_path", path}, {"content", content}});
  }
  if (agent == "opencode") {
    // The mock takes the first tool whose name ends this way, and `todowrite` does too.
    return prompt_to_call("edit", {{"filePath", path}, {"oldString", ""}, {"newString", content}});
  }
  const std::string patch =
      fmt::format("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: {}\n+{}*** End Patch\nEOF",
                  path, content);
  return prompt_to_call("exec_command", {{"cmd", patch}});
}

std::string prompt_to_run(const std::string& agent, const std::string& command) {
  if (agent != "codex") return fmt::format("[[mock:shell {}]]", command);
  return prompt_to_call(
      "exec_command",
      {{"cmd", command}, {"sandbox_permissions", "require_escalated"}, {"justification", "asked"}});
}

}  // namespace spoke::testing
