#include <fstream>
#include <nlohmann/json.hpp>

#include "node/providers/claude/claude.hpp"
#include "node/providers/common/owner_settings.hpp"
#include "node/terminal/claude_turn.hpp"
#include "node/terminal/local_socket.hpp"
#include "shared/base/text.hpp"

// Claude Code takes messages on a socket, and trusts those of its own children. Nothing comes back
// that way, so the turn is followed in the session's transcript.
namespace spoke::node {
namespace {

constexpr std::size_t kLongestRecord = 64 * kMiB;

// The transcript is written a little after the status, so an idle session may have more to say.
constexpr Duration kTranscriptLag = std::chrono::seconds(2);

class ClaudeTerminal final : public Terminal {
 public:
  explicit ClaudeTerminal(CallerEvidence evidence) : evidence_(std::move(evidence)) {}

  Result<Screen> look() override {
    read_status();
    const JsonView status(status_);
    if (status["kind"] != "interactive" || status["entrypoint"] != "cli") {
      return fail(Errc::unavailable, "this session of Claude Code is not in a terminal");
    }
    if (turns_messages_away()) {
      return fail(Errc::unavailable, "Claude Code is set to hold or refuse messages",
                  "remove `crossSessionInbound` from its settings");
    }
    if (std::error_code error; !std::filesystem::is_socket(socket(), error)) {
      return fail(Errc::unavailable, "this session of Claude Code has no Unix socket for messages");
    }
    screen_ = {.session = status["sessionId"].text(),
               .directory = status["cwd"].text(),
               .busy = status["status"] == "busy" || status["status"] == "waiting"};
    return screen_;
  }

  // Without "later", it would join a turn that the person has begun this very moment.
  Result<> submit(const Delivery& delivery) override {
    turn_ = ClaudeTurn(delivery.run_id);
    open_transcript();
    if (transcript_.is_open()) transcript_.seekg(0, std::ios::end);
    return send("later", delivery.prompt);
  }

  Result<std::optional<TurnEnd>> follow() override {
    const bool has_moved = screen_.session != session_;
    if (!turn_.has_begun() && (has_moved || !transcript_.is_open())) open_transcript();
    const TimePoint now = current_time();
    if (read_transcript() || screen_.busy) last_active_ = now;
    if (turn_.end()) return turn_.end();
    if (!turn_.has_begun()) return turn_not_begun();
    const bool is_over = screen_.session != session_ || now - last_active_ > kTranscriptLag;
    return is_over ? std::optional(turn_.end_so_far()) : std::nullopt;
  }

  // There is no call for this, but an urgent message ends the turn that it finds.
  void interrupt() override {
    const auto end = follow();
    if (!end || *end) return;
    std::ignore = send("now", "Spoke: its last request to you was cancelled. Do no more for it.");
  }

 private:
  Path socket() const { return variable(evidence_.environment, "CLAUDE_CODE_MESSAGING_SOCKET"); }

  bool turns_messages_away() const {
    const auto files = claude_settings_files(evidence_.directory, evidence_.environment);
    const Json settings = merge_json_files(files).value_or(Json());
    const JsonView inbound = JsonView(settings)["crossSessionInbound"];
    return inbound == "hold" || inbound == "refuse";
  }

  // The status may be read just as Claude Code rewrites it; the one before then stands.
  void read_status() {
    const Path records = claude_home(evidence_.environment) / "sessions";
    for (const std::int64_t pid : evidence_.parent_pids) {
      const auto text = read_file(records / (std::to_string(pid) + ".json"));
      if (!text) continue;
      status_ = parse_json(*text).value_or(status_);
      return;
    }
  }

  Result<> send(const char* priority, const std::string& text) const {
    const Json auth{{"type", "auth"},
                    {"token", variable(evidence_.environment, "CLAUDE_CODE_MESSAGING_TOKEN")}};
    const Json message{{"type", "user"},
                       {"priority", priority},
                       {"message", {{"role", "user"}, {"content", text}}}};
    return write_to_socket(socket(), dump_json(auth) + "\n" + dump_json(message) + "\n");
  }

  // A session has no transcript until its first prompt.
  void open_transcript() {
    session_ = screen_.session;
    lines_ = LineSplitter(kLongestRecord);
    const auto file = find_claude_transcript(session_.value_or(""), evidence_.environment);
    transcript_ = file ? std::ifstream(*file, std::ios::binary) : std::ifstream();
  }

  // Returns whether it has grown.
  bool read_transcript() {
    bool has_grown = false;
    std::string piece(64 * kKiB, '\0');
    for (transcript_.clear(); transcript_.read(piece.data(), std::ssize(piece)).gcount() > 0;) {
      has_grown = true;
      lines_.feed({piece.data(), static_cast<std::size_t>(transcript_.gcount())},
                  [this](std::string_view line, bool /*whole*/) {
                    const Json record = parse_json(line).value_or(Json());
                    turn_.read(JsonView(record));
                  });
    }
    return has_grown;
  }

  CallerEvidence evidence_;
  Json status_;
  Screen screen_;
  ClaudeTurn turn_{RunId{}};
  std::optional<std::string> session_;  // Whose transcript is open.
  std::ifstream transcript_;
  LineSplitter lines_{kLongestRecord};
  TimePoint last_active_;
};

}  // namespace

std::unique_ptr<Terminal> claude_terminal(const CallerEvidence& evidence) {
  return std::make_unique<ClaudeTerminal>(evidence);
}

}  // namespace spoke::node
