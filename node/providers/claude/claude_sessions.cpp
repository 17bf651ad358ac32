#include <nlohmann/json.hpp>

#include "node/providers/claude/claude.hpp"
#include "node/providers/common/owner_settings.hpp"
#include "node/providers/common/session_files.hpp"

namespace spoke::node {
namespace {

void find_transcript(const Path& projects, const std::string& id, SessionState& state) {
  const auto folders = list_directory(projects);
  if (!folders) return;
  bool looked_everywhere = true;
  for (const Path& folder : *folders) {
    const Path file = folder / (id + ".jsonl");
    std::error_code error;
    if (std::filesystem::exists(file, error)) {
      state.exists = Known::yes;
      const std::string directory =
          find_in_first_lines(file, [](JsonView record) { return record["cwd"].text(); });
      if (!directory.empty()) state.directory = directory;
      return;
    }
    if (error) looked_everywhere = false;
  }
  if (looked_everywhere) state.exists = Known::no;
}

}  // namespace

// A process that was killed leaves its record behind.
std::optional<ClaudeProcess> read_claude_process(const Path& file) {
  if (file.extension() != ".json") return std::nullopt;
  const Json json = parse_json(read_file(file).value_or("")).value_or(Json());
  const JsonView record(json);
  if (!is_running(record["pid"].count()) || !is_uuid(record["sessionId"].text())) {
    return std::nullopt;
  }
  return ClaudeProcess{record["sessionId"].text(), record["cwd"].text()};
}

std::optional<ClaudeProcess> find_claude_process(std::int64_t pid, const Environment& environment) {
  const Path home = claude_home(environment);
  if (home.empty()) return std::nullopt;
  return read_claude_process(home / "sessions" / (std::to_string(pid) + ".json"));
}

std::optional<Path> find_claude_transcript(const std::string& id, const Environment& environment) {
  const Path projects = claude_home(environment) / "projects";
  for (const Path& folder : list_directory(projects).value_or(std::vector<Path>())) {
    if (Path file = folder / (id + ".jsonl"); path_exists(file)) return file;
  }
  return std::nullopt;
}

SessionState inspect_claude_session(const std::string& id, const Environment& environment) {
  SessionState state;
  const Path home = claude_home(environment);
  if (home.empty() || !is_uuid(id)) return state;
  find_transcript(home / "projects", id, state);
  const auto records = list_directory(home / "sessions");
  if (!records) return state;
  state.open = Known::no;
  for (const Path& file : *records) {
    const auto process = read_claude_process(file);
    if (!process || process->session != id) continue;
    state.open = Known::yes;
    if (!state.directory && !process->directory.empty()) state.directory = process->directory;
    // A session has no transcript until its first prompt.
    if (state.exists == Known::no) state.exists = Known::unknown;
  }
  return state;
}

}  // namespace spoke::node
