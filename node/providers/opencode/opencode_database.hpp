#pragma once

#include <optional>
#include <string>

#include "node/providers/provider.hpp"

// OpenCode's own SQLite file, opened read-only. If it is not as expected, nothing is known.
namespace spoke::node {

Path opencode_data_directory(const Environment& environment);

SessionState inspect_opencode_session(const std::string& id, const Environment& environment);

// Over the session's whole life.
std::optional<Usage> opencode_total_usage(const std::string& id, const Environment& environment);

// Whether a message is the agent's own, and not a summary that OpenCode made to save room.
Known is_opencode_answer(const std::string& message, const Environment& environment);

// Whether the model has been asked to answer the prompt with this text, or a later one.
bool has_opencode_had(const std::string& session, const std::string& prompt,
                      const Environment& environment);

// Its id, or empty if that is not known.
std::string last_opencode_message(const std::string& session, const Environment& environment);

// Whether it may not ask its user questions, which is how `opencode run` makes one.
bool is_unattended_opencode_session(const std::string& id, const Environment& environment);

// The session that is calling one of Spoke's tools from this directory, if only one can be.
std::optional<std::string> find_calling_opencode_session(const Path& directory,
                                                         const Environment& environment);

}  // namespace spoke::node
