#include "node/share/tunnel.hpp"

#include <csignal>

#include "node/share/log_reader.hpp"
#include "node/share/tunnel_fixture.hpp"

namespace spoke::node {
namespace {

using namespace std::chrono_literals;
using namespace spoke::testing;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

using Supervised = TunnelFixture;

TEST_F(Supervised, ReportsItsUrlOnceReadyAndLeavesNothingWhenStopped) {
  start();
  await_urls(1);
  EXPECT_GT(cloudflared.ready_answers(200), 0);

  tunnel->stop();
  stop();

  EXPECT_FALSE(is_alive(launch(0).pid));
  EXPECT_THAT(urls, ElementsAre(launch(0).url));
  EXPECT_THAT(downs, IsEmpty());
  EXPECT_EQ(stops, 1);
}

TEST_F(Supervised, StopsBeforeThereIsAUrl) {
  start({Scenario::service_silent});
  run_until("it is launched", [&] { return !cloudflared.launches().empty(); });
  stop();

  EXPECT_FALSE(is_alive(launch(0).pid));
  EXPECT_TRUE(outcome);
}

TEST_F(Supervised, StopsWhileWaitingToRestart) {
  options.timings = {.start_up = 1h, .first_pause = 5min};
  start({Scenario::service_html});
  run_until("it is down", [&] { return !downs.empty(); });
  stop();

  EXPECT_EQ(cloudflared.launches().size(), 1U);
}

TEST_F(Supervised, KillsACloudflaredThatIgnoresTheRequestToStop) {
  options.timings.kill_after = 100ms;
  start({Scenario::stubborn});
  await_urls(1);
  stop();

  EXPECT_FALSE(is_alive(launch(0).pid));
}

TEST_F(Supervised, EndsCloudflaredWhenDestroyed) {
  start();
  await_urls(1);
  tunnel.reset();

  EXPECT_TRUE(loop.run_until([&] { return !is_alive(launch(0).pid); }, kPatience));
}

TEST_F(Supervised, SaysHowToInstallAMissingCloudflared) {
  options.cloudflared = home / "absent";

  EXPECT_THAT(Tunnel::start(loop, options, handlers()), FailsSaying(Errc::not_found, "install"));
}

TEST_F(Supervised, FailsAtTheDeadlineIfTheEdgeNeverConnects) {
  options.timings.start_up = 3s;
  start({Scenario::edge_unreachable});

  EXPECT_THAT(await_failure(), FailsSaying(Errc::unavailable, "port 7844"));
  EXPECT_THAT(urls, IsEmpty());
  EXPECT_EQ(cloudflared.launches().size(), 1U);
  EXPECT_FALSE(is_alive(launch(0).pid));
}

TEST_F(Supervised, FailsAtTheDeadlineIfNoUrlComes) {
  options.timings.start_up = 100ms;
  start({Scenario::service_silent});

  EXPECT_THAT(await_failure(), FailsSaying(Errc::unavailable, "no public URL"));
}

TEST_F(Supervised, RestartsNothingForAShortOutage) {
  start();
  await_urls(1);
  const int refusals = cloudflared.ready_answers(503);
  cloudflared.set_connected(false);
  run_until("it sees the blip", [&] { return cloudflared.ready_answers(503) > refusals + 5; });
  const int successes = cloudflared.ready_answers(200);
  cloudflared.set_connected(true);
  run_until("it is back", [&] { return cloudflared.ready_answers(200) > successes + 5; });

  EXPECT_THAT(downs, IsEmpty());
  EXPECT_EQ(urls.size(), 1U);
  EXPECT_EQ(cloudflared.launches().size(), 1U);
}

TEST_F(Supervised, ReplacesACloudflaredThatStaysUnready) {
  options.timings.outage = 200ms;
  start();
  await_urls(1);
  cloudflared.set_connected(false);
  await_urls(2);

  EXPECT_THAT(downs.at(0).message, HasSubstr("lost its connection"));
  EXPECT_THAT(urls, ElementsAre(launch(0).url, launch(1).url));
  EXPECT_NE(urls[0], urls[1]);
  EXPECT_FALSE(is_alive(launch(0).pid));
}

TEST_F(Supervised, RestartsAfterAnyExitThatItDidNotAskFor) {
  start();
  await_urls(1);
  ::kill(launch(0).pid, SIGTERM);
  await_urls(2);
  ::kill(launch(1).pid, SIGKILL);
  await_urls(3);

  ASSERT_EQ(downs.size(), 2U);
  EXPECT_EQ(downs[0].message, "cloudflared exited with code 0");
  EXPECT_EQ(downs[1].message, "cloudflared was ended by signal 9");
  EXPECT_EQ(downs[1].retry_after_ms, 20);
  EXPECT_EQ(urls[2], launch(2).url);
}

TEST_F(Supervised, GivesUpWhenRestartsKeepFailing) {
  options.timings.longest_pause = 10ms;
  start({Scenario::healthy, Scenario::service_unreachable});
  await_urls(1);
  ::kill(launch(0).pid, SIGKILL);

  EXPECT_THAT(await_failure(), FailsSaying(Errc::unavailable, "cannot reach"));
  EXPECT_EQ(std::ssize(cloudflared.launches()), kMaxFailures);
}

TEST_F(Supervised, LaunchesSeldomWhenRateLimited) {
  start({Scenario::rate_limited});

  EXPECT_THAT(await_failure(), FailsSaying(Errc::rate_limited, "rate limited"));
  ASSERT_EQ(cloudflared.launches().size(), 3U);
  EXPECT_GE(launch(1).time - launch(0).time, 200ms);
  EXPECT_GE(launch(2).time - launch(1).time, 400ms);
}

TEST_F(Supervised, ComesUpAfterAFailureThatPasses) {
  start({Scenario::service_html, Scenario::healthy});
  await_urls(1);

  EXPECT_THAT(urls, ElementsAre(launch(1).url));
}

TEST_F(Supervised, ComesUpThroughAFloodOfLogs) {
  start({Scenario::noisy});
  await_urls(1);

  EXPECT_THAT(downs, IsEmpty());
}

TEST_F(Supervised, SaysWhyItCannotStart) {
  struct Case {
    Scenario scenario;
    std::string words;
    int launches;
  };
  for (const auto& [scenario, words, launches] : std::vector<Case>{
           {Scenario::service_html, "answered with an error", kMaxFailuresAtFirst},
           {Scenario::service_declines, "declined", kMaxFailuresAtFirst},
           {Scenario::service_unreachable, "port 443", kMaxFailuresAtFirst},
           {Scenario::metrics_port_taken, "metrics port", kMaxFailuresAtFirst},
           {Scenario::exits_quietly, "exited with code 0", kMaxFailuresAtFirst},
           {Scenario::too_old, "update cloudflared", 1},
       }) {
    const auto before = std::ssize(cloudflared.launches());
    outcome = {};
    start({scenario});

    EXPECT_THAT(::testing::PrintToString(await_failure().error()), HasSubstr(words));
    EXPECT_EQ(std::ssize(cloudflared.launches()) - before, launches) << words;
  }
  EXPECT_THAT(urls, IsEmpty());
}

struct Named : TunnelFixture {
  Named() { options.named = {cloudflared.add_named_tunnel(options.origin), kNamedTunnelHost}; }
};

TEST_F(Named, KeepsTheTokenOutOfTheArguments) {
  start();
  await_urls(1);

  EXPECT_THAT(urls, ElementsAre("https://hub.example.test"));
  EXPECT_THAT(launch(0).arguments, Contains("run"));
  EXPECT_THAT(launch(0).arguments, Each(Not(HasSubstr(kTunnelToken))));
}

TEST_F(Named, EndsACloudflaredWhoseTokenIsRefused) {
  start({Scenario::token_refused});

  EXPECT_THAT(await_failure(), FailsSaying(Errc::unauthorized, "refused the tunnel's token"));
  EXPECT_EQ(cloudflared.launches().size(), 1U);
  EXPECT_FALSE(is_alive(launch(0).pid));
}

TEST_F(Named, ClosesATunnelWhoseRouteCannotBeRead) {
  start({Scenario::hides_route});

  EXPECT_THAT(await_failure(), FailsSaying(Errc::unavailable, "where the tunnel leads"));
  EXPECT_THAT(urls, IsEmpty());
  ASSERT_EQ(std::ssize(cloudflared.launches()), kMaxFailuresAtFirst);
  for (const auto& each : cloudflared.launches()) EXPECT_FALSE(is_alive(each.pid));
}

TEST_F(Named, DoesNotQuoteAMalformedToken) {
  options.named->token_file = home.write("token", "hunter2");
  start();

  EXPECT_THAT(await_failure(), FailsSaying(Errc::invalid_request, "not hold a tunnel token"));
  EXPECT_THAT(::testing::PrintToString(outcome.error()), Not(HasSubstr("hunter2")));
}

TEST_F(Named, DoesNotQuoteATokenGivenInPlaceOfItsFile) {
  options.named->token_file = kTunnelToken;
  const auto started = Tunnel::start(loop, options, handlers());

  ASSERT_THAT(started, FailsSaying(Errc::not_found, "token file"));
  EXPECT_THAT(::testing::PrintToString(started.error()), Not(HasSubstr(kTunnelToken)));
}

TEST_F(Named, RefusesAnEmptyTokenOrABadHostname) {
  options.named->token_file = home.write("token", "\n");
  EXPECT_THAT(Tunnel::start(loop, options, handlers()),
              FailsSaying(Errc::invalid_request, "token"));

  options.named->hostname = "hub.example.test/path";
  EXPECT_THAT(Tunnel::start(loop, options, handlers()),
              FailsSaying(Errc::invalid_request, "hostname"));
}

struct Watched : TunnelFixture {
  // Returns the metrics address.
  net::Endpoint run_cloudflared(const Words& arguments) {
    Words command{cloudflared.path(), "tunnel"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    child = std::make_unique<Child>(command);
    child->await_output("/metrics\n");
    LogReader reader;
    reader.feed(child->err());
    return reader.summary().metrics.value();
  }

  void watch(const net::Endpoint& metrics, const std::optional<std::string>& hostname = {}) {
    tunnel = must(Tunnel::watch(loop, {metrics, hostname, options.timings}, handlers()));
  }

  std::unique_ptr<Child> child;
};

TEST_F(Watched, ReportsAnOutageAndItsEndAndLeavesCloudflaredRunning) {
  options.timings.outage = 200ms;
  watch(run_cloudflared({"--url", options.origin}));
  await_urls(1);
  cloudflared.set_connected(false);
  run_until("it is down", [&] { return !downs.empty(); });
  cloudflared.set_connected(true);
  await_urls(2);
  stop();

  EXPECT_THAT(urls, ElementsAre(launch(0).url, launch(0).url));
  EXPECT_TRUE(child->running());
}

TEST_F(Watched, ReportsTheNewUrlAfterARestart) {
  const auto metrics = run_cloudflared({"--url", options.origin});
  watch(metrics);
  await_urls(1);
  child.reset();
  run_cloudflared({"--metrics", to_string(metrics), "--url", options.origin});
  await_urls(2);

  EXPECT_THAT(urls, ElementsAre(launch(0).url, launch(1).url));
}

TEST_F(Watched, NeedsToBeToldANamedTunnelsHostname) {
  const auto metrics =
      run_cloudflared({"run", "--token-file", cloudflared.add_named_tunnel(options.origin)});
  watch(metrics, "https://Hub.Example.Test/");
  await_urls(1);
  EXPECT_THAT(urls, ElementsAre("https://hub.example.test"));

  options.timings.start_up = 100ms;
  watch(metrics);
  EXPECT_THAT(await_failure(), FailsSaying(Errc::invalid_request, "hostname"));
}

TEST_F(Watched, FailsIfNothingAnswers) {
  options.timings.start_up = 100ms;
  // The proxy's port is ours, and nothing listens there before a launch.
  watch(must(net::parse_url(cloudflared.client_environment().at("HTTPS_PROXY"))).endpoint);

  EXPECT_THAT(await_failure(), FailsSaying(Errc::unavailable, "no cloudflared answers"));
}

}  // namespace
}  // namespace spoke::node
