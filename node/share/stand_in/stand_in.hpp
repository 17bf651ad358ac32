#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "node/share/stand_in/script.hpp"
#include "shared/base/time.hpp"
#include "shared/os/system.hpp"
#include "shared/testing/reserved_port.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::testing {

struct CloudflaredLaunch {
  int pid = 0;
  std::vector<std::string> arguments;
  Environment environment;
  TimePoint time;
  std::string url;  // The one it announces, if it gets that far.
};

// A cloudflared that needs no Cloudflare, and that forwards real traffic on loopback.
class StandInCloudflared {
 public:
  // One scenario for each launch; the last repeats.
  explicit StandInCloudflared(const std::vector<Scenario>& scenarios = {Scenario::healthy});

  // Start it by this path: its script is beside it.
  std::string path() const { return files_ / "cloudflared"; }
  void script(const std::vector<Scenario>& scenarios) const;
  std::vector<CloudflaredLaunch> launches() const;

  // With these variables, a client reaches the origin by the current public URL.
  Environment client_environment() const;

  // The latest launch loses or regains the edge, and lives on. Open connections are left alone.
  void set_connected(bool connected) const;

  // How often /ready has been answered with this status.
  int ready_answers(int status) const;

  // Routes kNamedTunnelHost to the origin, as the dashboard would. Returns a token file for it.
  std::string add_named_tunnel(const std::string& origin) const;

 private:
  Scratch files_;
  ReservedPort proxy_port_;
};

}  // namespace spoke::testing
