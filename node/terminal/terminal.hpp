#pragma once

#include <memory>

#include "node/providers/evidence.hpp"
#include "node/terminal/protocol.hpp"

namespace spoke::node {

// What a terminal shows now.
struct Screen {
  std::optional<std::string> session;  // Absent before OpenCode's first prompt.
  Path directory;
  bool busy = false;  // A turn or a dialog is under way.
  bool closed = false;
};

// An agent CLI that a person has open. Calls block, each under a deadline.
class Terminal {
 public:
  virtual ~Terminal() = default;

  // Fails if there is no way in.
  virtual Result<Screen> look() = 0;

  // Begins a turn of its own, without touching the person's draft or settings.
  virtual Result<> submit(const Delivery& delivery) = 0;

  // Empty while that turn goes on. Fails if it cannot be found, as before it has begun.
  virtual Result<std::optional<TurnEnd>> follow() = 0;

  // Stops that turn, and never one that the person has typed into.
  virtual void interrupt() = 0;
};

// The terminal that started this `spoke mcp`, or null if that is not the way into it.
std::unique_ptr<Terminal> find_terminal(const CallerEvidence& evidence, const Path& spoke_home);

std::unique_ptr<Terminal> claude_terminal(const CallerEvidence& evidence);
std::unique_ptr<Terminal> opencode_terminal(const CallerEvidence& evidence, const Path& spoke_home);

// The ways in which a turn ends in any terminal.
TurnEnd stopped_by_person();
TurnEnd joined_by_person();
TurnEnd terminal_closed();
Failure turn_not_begun();

}  // namespace spoke::node
