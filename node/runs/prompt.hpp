#pragma once

#include <string>

#include "node/isolation/isolation.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::node {

struct PromptContext {
  std::string owner;
  Level level = Level::read;
  bool instructions_accepted = false;
  Seq seen = 0;                    // The session already has the thread up to here.
  std::vector<std::string> files;  // Where the request's attachments are on this machine.
  const Isolation* isolation = nullptr;
  std::vector<MessageId> corrections;  // The session has had these too.
  std::optional<TaskBrief> task;
  std::vector<EarlierWork> earlier;
};

// What a coding agent is told. Every line of relayed text is quoted, and only lines that are not
// say who wrote what, so no message can pose as another sender or as Spoke. It also never starts
// with relayed text, which a provider could take for a command.
std::string build_prompt(const Claimed& claimed, const PromptContext& context);

// For a correction to a turn that is under way. No two are alike.
std::string build_correction_prompt(const Message& correction);

// As `build_prompt`, for a turn in an open terminal, where a person reads it too. It has no level.
std::string build_live_prompt(Claimed claimed, const PromptContext& context);

// For a request that the owner has let into their terminal: only the words that they approved.
std::string build_approved_live_prompt(const Claimed& claimed, const std::string& owner);

}  // namespace spoke::node
