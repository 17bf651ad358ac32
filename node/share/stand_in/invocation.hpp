#pragma once

#include <map>
#include <string>
#include <vector>

#include "shared/os/system.hpp"

namespace spoke::testing {

// What cloudflared makes of its arguments, its variables and its config file.
struct Invocation {
  std::vector<std::string> commands;            // Such as `tunnel` and `run`.
  std::map<std::string, std::string> settings;  // By flag name. Flags beat variables.
  std::string unknown_flag;

  std::string get(const std::string& name, const std::string& otherwise = "") const;
};

Invocation parse_invocation(const std::vector<std::string>& arguments,
                            const Environment& environment);

// The service that the config file's first ingress rule names, else the one in the settings.
// A failure's message is the line that cloudflared prints.
Result<std::string> choose_origin(const Invocation& invocation, const Environment& environment);

}  // namespace spoke::testing
