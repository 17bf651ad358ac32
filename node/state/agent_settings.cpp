#include "node/state/agent_settings.hpp"

#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {

std::vector<std::string> variables_to_keep(const Environment& environment) {
  std::vector<std::string> kept;
  for (const std::string name : {"PATH", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "CURSOR_CLI_PATH",
                                 "XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
    if (environment.contains(name)) kept.push_back(name + "=" + environment.at(name));
  }
  return kept;
}

Environment environment_of(const AgentSettings& settings) {
  Environment environment = current_environment();
  for (const std::string& variable : settings.variables) {
    const auto equals = variable.find('=');
    environment[variable.substr(0, equals)] = variable.substr(equals + 1);
  }
  // A program may have moved since, as when a version manager upgrades Node.js.
  const Environment now = current_environment();
  if (now.contains("PATH")) {
    std::string& path = environment["PATH"];
    const std::string separator(1, kPathSeparator);
    const std::vector<std::string> saved = split(path, separator);
    for (const std::string& entry : split(now.at("PATH"), separator)) {
      if (!contains(saved, entry)) path += separator + entry;
    }
  }
  return environment;
}

}  // namespace spoke::node
