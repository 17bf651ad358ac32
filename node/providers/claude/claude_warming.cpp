#include <array>
#include <fstream>
#include <nlohmann/json.hpp>
#include <ranges>

#include "node/providers/claude/claude.hpp"
#include "node/providers/common/owner_settings.hpp"
#include "node/providers/common/session_files.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::streamoff kTranscriptTailBytes = 256 * kKiB;

// A subagent's own tools are events of the turn too.
constexpr std::array<std::string_view, 17> kInertClaudeTools{
    "Agent",      "AskUserQuestion", "Edit",     "Glob",
    "Grep",       "NotebookEdit",    "Read",     "Task",
    "TaskCreate", "TaskGet",         "TaskList", "TaskUpdate",
    "TodoWrite",  "ToolSearch",      "WebFetch", "WebSearch",
    "Write"};

// The id of the session's last message, or empty if that is not near the end of its file.
std::string last_claude_message(const std::string& session, const Environment& environment) {
  std::ifstream file(find_claude_transcript(session, environment).value_or(Path()),
                     std::ios::binary | std::ios::ate);
  if (!file) return "";
  const std::streamoff size = std::min<std::streamoff>(file.tellg(), kTranscriptTailBytes);
  std::string tail(static_cast<std::size_t>(size), '\0');
  file.seekg(-size, std::ios::end).read(tail.data(), size);
  const std::vector<std::string> lines = split(tail, "\n");
  for (const std::string& line : std::views::reverse(lines)) {
    const Json json = parse_json(line).value_or(Json());
    const JsonView record(json);
    if (record["type"] == "user" || record["type"] == "assistant") return record["uuid"].text();
  }
  return "";
}

// A checkout's own settings are never read.
std::string claude_settings_text(const Turn& turn) {
  const Path& project = turn.isolation ? turn.isolation->owner_directory : turn.launch.directory;
  std::string text;
  for (const Path& file : claude_settings_files(project, turn.launch.environment)) {
    text += read_file(file).value_or("") + "\n";
  }
  return text;
}

// Each Claude Code process lists itself in a file. By that file, the owner's terminal would say
// that the session is open elsewhere, so ours is taken away while the process is idle.
class ClaudeWarming final : public Warming {
 public:
  ClaudeWarming(const Turn& turn, const Launch& launch)
      : environment_(launch.environment), settings_(claude_settings_text(turn)) {}

  bool is_inert(const std::string& tool) const override {
    return contains(kInertClaudeTools, tool) || tool.starts_with("mcp__spoke__");
  }

  // Until the file says `idle`, the process is about to write it again.
  Known rest(const std::string& session) override {
    const std::vector<Path> files = listings_of(session);
    if (files.size() > 1) return Known::no;
    if (files.empty()) return Known::unknown;
    listing_file_ = files.front();
    listing_ = read_file(listing_file_).value_or("");
    const Json json = parse_json(listing_).value_or(Json());
    if (JsonView(json)["entrypoint"] != "sdk-cli" || JsonView(json)["status"] != "idle") {
      return Known::unknown;
    }
    last_message_ = last_claude_message(session, environment_);
    std::error_code error;
    return !last_message_.empty() && std::filesystem::remove(listing_file_, error) ? Known::yes
                                                                                   : Known::no;
  }

  std::unique_ptr<Dialogue> wake(const Turn& turn, Wire& wire) override {
    const std::string& session = turn.session.id;
    if (claude_settings_text(turn) != settings_ || !listings_of(session).empty() ||
        last_claude_message(session, environment_) != last_message_ ||
        !write_file(listing_file_, listing_)) {
      return nullptr;
    }
    return claude_dialogue(turn, wire);
  }

 private:
  std::vector<Path> listings_of(const std::string& session) const {
    std::vector<Path> files =
        list_directory(claude_home(environment_) / "sessions").value_or(std::vector<Path>());
    std::erase_if(files, [&](const Path& file) {
      const auto process = read_claude_process(file);
      return !process || process->session != session;
    });
    return files;
  }

  Environment environment_;
  std::string settings_;
  Path listing_file_;
  std::string listing_;
  std::string last_message_;
};

}  // namespace

std::shared_ptr<Warming> claude_warming(const Turn& turn, const Launch& launch) {
  return std::make_shared<ClaudeWarming>(turn, launch);
}

}  // namespace spoke::node
