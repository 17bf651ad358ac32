#pragma once

#include "node/providers/interop/real_agents.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {

// A real agent CLI in a tmux session, at which the test plays the person.
class Window {
 public:
  // Returns once the CLI takes input. `claude_mode` is Claude Code's permission mode.
  Window(Words tmux, Environment environment, std::string cli, const Path& directory,
         const std::string& claude_mode);

  void type(const std::string& text) const;
  void press(const std::string& key) const;

  // Types a line and sends it.
  void enter(const std::string& text) const;

  // Empties the draft.
  void erase(const std::string& draft) const;

  void escape() const;
  void close() const;

  std::string screen() const;

  // For a failure's report: it does not fail if the window has closed.
  std::string last_screen() const;

  int times_shown(const std::string& text) const;
  bool shows(const std::string& text) const { return times_shown(text) > 0; }
  void await_text(const std::string& text) const;

 private:
  std::string tmux(const std::string& command, const Words& arguments = {}) const;

  Words tmux_;
  Environment environment_;
  std::string cli_;
  std::string name_ = new_id("window");
};

// One person's machine after `spoke setup`, with a tmux server of its own. Each CLI asks before it
// runs a command from `prompt_to_run`.
class Desk {
 public:
  Desk(const std::string& invite, const std::string& name);
  Desk(const Desk&) = delete;
  Desk& operator=(const Desk&) = delete;
  ~Desk();

  // Opens the CLI in the project, and has it register as `agent`.
  Window open(const std::string& cli, const std::string& agent,
              const std::string& claude_mode = "default") const;

  const RealAgents& agents() const { return agents_; }
  TestNode& node() { return node_; }

  // The session that the node sees in this agent's terminal, if it has a way in.
  std::optional<std::string> session_of(const std::string& agent) const;

 private:
  Words tmux() const;

  RealAgents agents_;
  TestNode node_;
};

}  // namespace spoke::testing
