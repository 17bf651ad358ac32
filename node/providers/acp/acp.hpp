#pragma once

#include "node/providers/common/dialogue.hpp"

namespace spoke::node {

// Any program that speaks version 1 of the Agent Client Protocol, such as `gemini --acp`.
extern const Provider kAcpProvider;
extern const Cli kAcpCli;

// What we know of one ACP agent beyond the protocol.
struct AcpAgent {
  const Cli* cli = &kAcpCli;

  // The protocol does not oblige an agent to ask before it acts. Below `full`, it gets a prompt
  // only in one of these modes, where it does.
  std::vector<std::string> asking_modes{"default", "ask", "read-only"};

  // Optional, for an agent whose replies do not tell.
  std::function<bool(const std::string& session)> is_gone;
  std::function<std::optional<Usage>(const std::string& session)> total_usage;

  // Optional, for an agent that also streams its housekeeping, such as a summary of the session.
  std::function<Known(const std::string& message)> is_answer;

  // Optional, for an agent whose commands go through the turn's choosing shell.
  std::function<Verdict(const std::string& command)> judge_command;
  std::function<void(const std::string& command)> on_command_approved;

  // Optional, for an agent that takes a second prompt during the first, which the protocol does not
  // promise. Whether the model has been given the prompt with this text.
  std::function<bool(const std::string& session, const std::string& prompt)> has_had;

  // Optional, for an agent whose questions do not come through the protocol.
  std::function<void(const std::string& title)> on_tool_call;

  bool is_in_session = false;  // The process has had a turn, and still has that session open.
};

std::unique_ptr<Dialogue> acp_dialogue(const AcpAgent& agent, const Turn& turn, Wire& wire);

}  // namespace spoke::node
