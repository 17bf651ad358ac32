#pragma once

#include "node/daemon/team_fixture.hpp"
#include "node/share/stand_in/stand_in.hpp"

namespace spoke::testing {

// A machine that has joined nothing. It and its guests reach public names through the stand-in.
struct Share : ::testing::Test {
  void TearDown() override {
    host.json({"share", "--stop"});
    for (const auto& launch : cloudflared.launches()) await_exit(launch.pid);
  }

  Words share(const Words& flags = {"--yes"}) const {
    Words command{"share",    "--cloudflared", cloudflared.path(), "--name",     "ada",
                  "--listen", "127.0.0.1:0",   "--http-listen",    "127.0.0.1:0"};
    command.insert(command.end(), flags.begin(), flags.end());
    return command;
  }

  static std::string await_url(Child& sharing, std::size_t number = 1) {
    await("a URL is printed", [&] {
      if (!sharing.running()) throw std::runtime_error("it ended: " + sharing.err());
      return std::cmp_greater_equal(std::ranges::count(sharing.out(), '\n'), number);
    });
    return lines_of(sharing.out()).at(number - 1);
  }

  std::string invite() const { return host.json({"invite"})["url"]; }

  bool own_hub_is_up() const { return FileLock::is_held(Path(host.home()) / "hub/hub.lock"); }

  StandInCloudflared cloudflared;
  TestNode host{cloudflared.client_environment()};
};

// Its admin's machine, beside a hub that is already running.
struct ShareRunningHub : Share {
  ShareRunningHub() { host.join(hub.invite({"--role", "admin"}), "ada"); }

  bool is_advertised() const { return invite().find("trycloudflare.com") != std::string::npos; }

  TestHub hub;
};

}  // namespace spoke::testing
