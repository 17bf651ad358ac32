#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "node/providers/provider.hpp"
#include "shared/base/time.hpp"

namespace spoke::node {

// An agent's command-line program, and the words for what goes wrong with it.
struct Cli {
  std::string_view title;
  std::string_view program;
  std::string_view how_to_install;
  std::string_view how_to_sign_in;

  // The turn's launch, with this program unless the owner named another, and these arguments.
  Launch launch(const Turn& turn, const std::vector<std::string>& arguments) const;

  // The error, with how to install the program unless it is the directory that is missing.
  Failure cannot_start(const Launch& launch, Error error) const;

  // Everyone in the thread reads these, so none quotes stderr or a refusal of a key.
  Outcome auth_required() const;
  Outcome session_lost() const;
  Outcome session_full() const;
  Outcome rate_limited(std::optional<TimePoint> until = std::nullopt) const;
  Outcome provider_error(std::string_view what_it_did) const;
  Outcome failure(std::optional<std::int64_t> http_status, std::string_view its_words) const;

  // Whether `command` is installed, and its version.
  Finding diagnose_program(const std::string& command, const Environment& environment) const;
  Finding login_finding(Known signed_in) const;
};

// Empty if it is not set.
std::string variable(const Environment& environment, const std::string& name);

// The variable `name` if it is set, else `in_home` under the environment's home. Empty without one.
Path state_directory(const Environment& environment, const std::string& name, const Path& in_home);

bool is_uuid(std::string_view text);
Failure implausible_session_id(const Cli& cli, std::string_view id, std::string hint);

// Whether the text holds any of these lower-case phrases, in any case.
bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases);

}  // namespace spoke::node
