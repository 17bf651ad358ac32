#pragma once

#include "node/runs/run_services.hpp"
#include "node/runs/session_choice.hpp"

namespace spoke::node {

// A run's place in its provider's sessions: which one it writes to, and what that has to be told.
class RunSession {
 public:
  RunSession(RunServices& services, const Provider& provider, const Claimed& claimed,
             const LocalAgent& agent, const Turn& turn);

  // Sets the turn's prompt, session, level and MCP server.
  void prepare(const Claimed& claimed, Turn& turn) const;

  void on_session(const std::string& id);

  // The run is about to read from the hub, so the session stops being fit for other people.
  void on_reading();

  // What the answer has to add about where it came from, if anything.
  std::string_view footnote() const;

  // A lost session is the agent's problem only if it is the agent's own.
  Outcome conclude(Outcome outcome);

 private:
  void save(Seq seen);

  RunServices& services_;
  Run run_;
  Seq request_seq_;
  SessionChoice choice_;
  std::string session_;
};

}  // namespace spoke::node
