#include "node/share/stand_in/stand_in.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/base/json.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/key.hpp"
#include "shared/testing/child.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::testing {

StandInCloudflared::StandInCloudflared(const std::vector<Scenario>& scenarios) {
  const std::string key = new_private_key();
  const std::string names = fmt::format("DNS:*.trycloudflare.com,DNS:{}", kNamedTunnelHost);
  files_.write(kKeyFile, key);
  files_.write(kCertificateFile, self_signed_certificate(key, names));
  files_.write(kPortFile, std::to_string(proxy_port_.number()));
  script(scenarios);
  std::filesystem::create_symlink(built("stand-in-cloudflared"), path());
}

void StandInCloudflared::script(const std::vector<Scenario>& scenarios) const {
  std::string lines;
  for (const Scenario scenario : scenarios) lines += fmt::format("{}\n", name_of(scenario));
  files_.write(kScenarioFile, lines);
}

std::vector<CloudflaredLaunch> StandInCloudflared::launches() const {
  std::string lines = files_.read(kLaunchesFile);
  lines.resize(lines.rfind('\n') + 1);  // The last may be half written.
  std::vector<CloudflaredLaunch> launches;
  for (const auto& line : split(lines, "\n")) {
    const Json record = must(parse_json(line));
    launches.push_back({.pid = record.at("pid").get<int>(),
                        .arguments = record.at("arguments").get<Words>(),
                        .environment = record.at("environment").get<Environment>(),
                        .time = TimePoint(Duration(record.at("time").get<std::int64_t>())),
                        .url = record.at("url").get<std::string>()});
  }
  return launches;
}

Environment StandInCloudflared::client_environment() const {
  return {{"HTTPS_PROXY", fmt::format("http://127.0.0.1:{}", proxy_port_.number())},
          {"NO_PROXY", "localhost"},  // Replaces any that would send a public name past the proxy.
          {"SSL_CERT_FILE", files_ / kCertificateFile}};
}

void StandInCloudflared::set_connected(bool connected) const {
  const auto all = launches();
  const std::string name = kCutFile + std::to_string(all.at(all.size() - 1).pid);
  if (connected) {
    std::filesystem::remove(files_ / name);
  } else {
    files_.write(name, "");
  }
}

int StandInCloudflared::ready_answers(int status) const {
  const auto answers = split(files_.read(kAnswersFile), "\n");
  return static_cast<int>(std::ranges::count(answers, std::to_string(status)));
}

std::string StandInCloudflared::add_named_tunnel(const std::string& origin) const {
  files_.write(kRouteFile, origin);
  return files_.write("token", fmt::format("{}\n", kTunnelToken));
}

}  // namespace spoke::testing
