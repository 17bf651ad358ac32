#pragma once

#include "node/runs/prompt.hpp"
#include "node/runs/run_services.hpp"
#include "node/runs/session_choice.hpp"

namespace spoke::node {

// The provider's session that one run uses: which it is, and which messages it has not seen yet.
class RunSession {
 public:
  RunSession(RunServices& services, const Provider& provider, const Claimed& claimed,
             const LocalAgent& agent, const Turn& turn);

  // For a live turn, in the session that is open in the terminal.
  RunSession(RunServices& services, const Claimed& claimed, std::string open_session);

  std::string live_prompt(const Claimed& claimed, const Evidence& evidence,
                          const Path& attachments) const;

  // Sets the turn's prompt, images, session, level and MCP server.
  void prepare(const Claimed& claimed, const Evidence& evidence, Turn& turn) const;

  void on_session(const std::string& id);
  void on_delivered(const MessageId& correction) { delivered_.push_back(correction); }
  const std::string& id() const { return session_; }

  // Call before the run reads from the hub. The session may then hold what only this run's people
  // may see, so it is not resumed for anyone else.
  void on_reading();

  // A note for the end of the answer if it came from a fork, or else empty.
  std::string_view footnote() const;

  // Saves what the session has seen. A thread's session that is lost or full is forgotten, and the
  // run fails with an ordinary error, which does not mark the agent as needing attention.
  Outcome conclude(Outcome outcome);

 private:
  std::optional<ThreadSession> load() const;
  PromptContext prompt_context(const Claimed& claimed, const Evidence& evidence,
                               const Path& attachments) const;
  void save(Seq seen);

  RunServices& services_;
  Run run_;
  Seq request_seq_;
  SessionChoice choice_;
  std::string session_;
  std::vector<MessageId> corrections_;  // That the session had in completed runs, the oldest first.
  std::vector<MessageId> delivered_;    // In this run.
  bool terminal_is_unreachable_ = false;  // Or else the run would have been live.
};

}  // namespace spoke::node
