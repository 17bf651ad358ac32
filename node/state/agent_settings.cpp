#include "node/state/agent_settings.hpp"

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
  return environment;
}

}  // namespace spoke::node
