#include "node/share/stand_in/invocation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "shared/base/text.hpp"

namespace spoke::testing {
namespace {

struct Flag {
  const char* name = "";
  const char* variable = "";
  bool takes_value = true;
};

constexpr auto kFlags = std::to_array<Flag>({
    {"config", ""},
    {"grace-period", "TUNNEL_GRACE_PERIOD"},
    {"hello-world", "TUNNEL_HELLO_WORLD", false},
    {"loglevel", "TUNNEL_LOGLEVEL"},
    {"management-diagnostics", "TUNNEL_MANAGEMENT_DIAGNOSTICS", false},
    {"metrics", "TUNNEL_METRICS"},
    {"name", "TUNNEL_NAME"},
    {"no-autoupdate", "NO_AUTOUPDATE", false},
    {"output", "TUNNEL_LOG_OUTPUT"},
    {"protocol", "TUNNEL_TRANSPORT_PROTOCOL"},
    {"short", "", false},
    {"token", "TUNNEL_TOKEN"},
    {"token-file", "TUNNEL_TOKEN_FILE"},
    {"url", "TUNNEL_URL"},
});

Result<std::string> read_config(const Invocation& invocation, const Environment& environment) {
  if (invocation.settings.contains("config")) {
    const std::string path = invocation.get("config");
    if (path.empty()) return "";
    if (auto text = read_file(path)) return text;
    return fail(Errc::not_found, fmt::format("open {}: no such file or directory", path));
  }
  const auto home = environment.find("HOME");
  if (home == environment.end()) return "";
  return read_file(Path(home->second) / ".cloudflared/config.yml").value_or("");
}

}  // namespace

std::string Invocation::get(const std::string& name, const std::string& otherwise) const {
  const auto found = settings.find(name);
  return found == settings.end() ? otherwise : found->second;
}

Invocation parse_invocation(const std::vector<std::string>& arguments,
                            const Environment& environment) {
  Invocation invocation;
  for (const Flag& flag : kFlags) {
    const auto found = environment.find(flag.variable);
    if (found != environment.end()) invocation.settings[flag.name] = found->second;
  }
  for (std::size_t at = 1; at < arguments.size(); ++at) {
    const std::string& word = arguments[at];
    if (!word.starts_with('-')) {
      invocation.commands.push_back(word);
      continue;
    }
    const auto equals = word.find('=');
    const std::string name(trim(std::string_view(word).substr(0, equals), "-"));
    const auto* flag = std::ranges::find(kFlags, name, &Flag::name);
    // A flag counts only at its own level: the token's after `run`, the tunnel's before it.
    const bool misplaced =
        name != "url" && name.starts_with("token") != (invocation.commands.size() > 1);
    if (flag == kFlags.end() || misplaced) {
      invocation.unknown_flag = name;
      break;
    }
    std::string& value = invocation.settings[name] = "true";
    if (equals != std::string::npos) {
      value = word.substr(equals + 1);
    } else if (flag->takes_value && ++at < arguments.size()) {
      value = arguments[at];
    }
  }
  return invocation;
}

Result<std::string> choose_origin(const Invocation& invocation, const Environment& environment) {
  SPOKE_TRY(config, read_config(invocation, environment));
  constexpr std::string_view kKey = "service:";
  for (const std::string& line : split(config, "\n")) {
    const auto key = line.find(kKey);
    if (key != std::string::npos) return std::string(trim(line.substr(key + kKey.size()), " \""));
  }
  return invocation.settings.contains("hello-world") ? "hello_world" : invocation.get("url");
}

}  // namespace spoke::testing
