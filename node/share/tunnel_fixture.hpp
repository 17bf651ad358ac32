#pragma once

#include "node/share/stand_in/stand_in.hpp"
#include "node/share/tunnel.hpp"
#include "shared/testing/child.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::testing {

// A Tunnel over the stand-in cloudflared, and everything it has reported.
struct TunnelFixture : ::testing::Test {
  node::Tunnel::Handlers handlers() {
    return {.on_up = [this](const std::string& url) { urls.push_back(url); },
            .on_down = [this](const Error& why) { downs.push_back(why); },
            .on_failed = [this](const Error& error) { outcome = fail(error); },
            .on_stopped = [this] { ++stops; }};
  }

  void start(const std::vector<Scenario>& scenarios = {Scenario::healthy}) {
    cloudflared.script(scenarios);
    tunnel = must(node::Tunnel::start(loop, options, handlers()));
  }

  void run_until(const std::string& what, const std::function<bool()>& condition) {
    await(what, [&] { return loop.run_until(condition, Duration(50)); });
  }

  void await_urls(std::size_t count) {
    run_until("the tunnel is up", [&] { return urls.size() >= count || !outcome; });
    must(outcome);
  }

  Result<> await_failure() {
    run_until("the tunnel fails", [&] { return !outcome; });
    return outcome;
  }

  void stop() {
    tunnel->stop();
    run_until("the tunnel stops", [&] { return stops > 0; });
  }

  CloudflaredLaunch launch(std::size_t index) const { return cloudflared.launches().at(index); }

  net::EventLoop loop;
  Scratch home;
  StandInCloudflared cloudflared;
  node::TunnelOptions options{.cloudflared = cloudflared.path(),
                              .origin = "http://127.0.0.1:1",
                              .directory = home / "with spaces",
                              .timings = {.start_up = kPatience,
                                          .poll = Duration(10),
                                          .outage = kPatience,
                                          .first_pause = Duration(10),
                                          .rate_limit_pause = Duration(200)},
                              .environment = {{"HOME", home.path()}}};
  std::vector<std::string> urls;
  std::vector<Error> downs;
  Result<> outcome;
  int stops = 0;
  std::unique_ptr<node::Tunnel> tunnel;
};

}  // namespace spoke::testing
