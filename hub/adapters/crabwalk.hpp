#pragma once

#include <map>
#include <string>
#include <vector>

#include "shared/api/frames.hpp"
#include "shared/api/run_events.hpp"

// The dialect of OpenClaw's gateway that Crabwalk reads: its protocol 3, with `exec.*` events.
namespace spoke::hub {

inline constexpr std::int64_t kCrabwalkProtocol = 3;

std::string crabwalk_challenge(const std::string& nonce, TimePoint now);

// The answer to `sessions.list`. A session is one agent's part in one thread.
Json crabwalk_sessions(std::vector<Run> runs, TimePoint active_since, TimePoint now);

// Turns one reader's log events into Crabwalk's frames. It remembers only the runs under way.
class CrabwalkFeed {
 public:
  // For a run that started before the first event, with its text so far.
  std::vector<std::string> adopt(const Run& run);

  std::vector<std::string> translate(const Event& event);

 private:
  struct Command {
    Seq pid = 0;
    TimePoint started_at;
  };

  struct Watched {
    RunId id;
    std::string session;
    std::string text;
    std::map<std::string, Command> commands;
  };

  void begin(const Run& run);
  void end(const Run& run, TimePoint at);

  void show(Watched& run, const Event& event, const AssistantDelta& delta);
  void show(Watched& run, const Event& event, const ToolStarted& tool);
  void show(Watched& /*run*/, const Event& /*event*/, const ToolCompleted& /*tool*/) {}
  void show(Watched& /*run*/, const Event& /*event*/, const CorrectionDelivered& /*correction*/) {}
  void show(Watched& run, const Event& event, const ExecStarted& exec);
  void show(Watched& run, const Event& event, const ExecOutput& exec);
  void show(Watched& run, const Event& event, const ExecCompleted& exec);

  void add_text(Watched& run, const AssistantDelta& delta);
  void complete(const Watched& run, const Command& command, std::optional<std::int64_t> exit_code,
                TimePoint at);
  void emit_agent(const Watched& run, const char* stream, TimePoint at, Json data);
  void emit(const Watched& run, const std::string& name, Json payload);

  std::map<RunId, Watched> runs_;
  std::vector<std::string> frames_;
  std::int64_t last_frame_ = 0;
};

}  // namespace spoke::hub
