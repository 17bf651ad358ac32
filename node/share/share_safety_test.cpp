#include <fmt/format.h>

#include <csignal>

#include "node/share/share_fixture.hpp"
#include "shared/net/http_server.hpp"
#include "shared/testing/memory.hpp"

// What `spoke share` checks and asks, and how it bears a cloudflared that misbehaves.
namespace spoke::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

using ShareSafely = ShareRunningHub;

Finished finish_beside(net::EventLoop& loop, Child& child) {
  await("it ends", [&] { return loop.run_until([&] { return !child.running(); }, Duration(20)); });
  return child.wait();
}

TEST_F(ShareSafely, AsksOnATerminalAndOnlyThenShowsAnInviteWithItsQrCode) {
  const std::string line = fmt::format("exec spoke '{}'", fmt::join(share({}), "' '"));
  const Words on_terminal{"script", "--quiet", "--return", "--command", line, "/dev/null"};

  const Finished declined = run(on_terminal, host.environment(), "\n");
  EXPECT_EQ(declined.code, 1);
  for (const char* words : {"public internet", "Anyone with the URL", "Cloudflare, which can read",
                            "without your approval", "Share it?", "nothing was shared"}) {
    EXPECT_THAT(declined.out, HasSubstr(words));
  }
  EXPECT_THAT(cloudflared.launches(), IsEmpty());

  Child agreed(on_terminal, host.environment(), "y\n");
  agreed.await_output("To stop sharing");
  const std::string shown = agreed.out();
  EXPECT_THAT(shown, HasSubstr("█▀▀▀▀▀█"));
  const auto at = shown.find(cloudflared.launches().at(0).url + "/join#");
  ASSERT_NE(at, std::string::npos);
  TestNode(cloudflared.client_environment())
      .join(shown.substr(at, shown.find_first_of("\r\n", at) - at), "ben");
  EXPECT_THAT(shown, HasSubstr("good for 24 hours"));
  host.json({"share", "--stop"});
  EXPECT_EQ(agreed.wait().code, 0);
}

TEST_F(Share, RefusesAListenerThatLetsAStrangerIn) {
  const ReservedPort port;
  const std::string lax = "http://" + port.address();
  const TestHub hub({"--public-url", lax});
  host.join(by_way_of(hub.url(), hub.invite({"--role", "admin"})), "ada");
  const std::string token = hub.sign_in("ada").token;
  // It poses as the hub's plain listener, and signs everyone in.
  net::EventLoop loop;
  const auto server = must(net::HttpServer::listen(
      loop, {"127.0.0.1", port.number()}, nullptr, [&](const net::Exchange& each) {
        each->read_body(4096, [&, each](const Result<std::string>& body) {
          auto result = Api{hub.url(), token}.attempt(each->request().target.segments.at(1),
                                                      must(parse_json(must(body))));
          if (result && result->contains("httpUrl")) (*result)["httpUrl"] = lax;
          each->respond(net::json_response(result));
        });
      }));
  output_of(finish_beside(loop, *host.spawn({"hub-url", lax})));

  const Finished refused = finish_beside(loop, *host.spawn(share()));

  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("is not on this machine's loopback"));
  EXPECT_THAT(cloudflared.launches(), IsEmpty());
}

TEST_F(ShareSafely, NamesAgentsThatOneMemberRunsWithoutApproval) {
  hub.join("ben");
  host.json({"agent", "add", "private", "--", "cat"});
  host.json({"agent", "allow", "private", "ben", "full"});

  EXPECT_THAT(host.spoke(share({"--yes", "--check"})).err, HasSubstr("private for ben (full)"));
}

TEST_F(ShareSafely, NeverPublishesAProgramThatTakesTheHubsPortAndGoesOnWhenTheHubIsBack) {
  const auto sharing = host.spawn(share());
  const std::string url = await_url(*sharing);
  sharing->await_output("To stop sharing");
  const Words visit{"curl", "--silent", "--fail", url + "/healthz"};
  hub.stop();
  net::EventLoop loop;
  int requests = 0;
  auto other = must(net::HttpServer::listen(loop, {"127.0.0.1", hub.port()}, nullptr,
                                            [&](const net::Exchange& each) {
                                              ++requests;
                                              each->respond({.body = "private"});
                                            }));

  Child visitor(visit, cloudflared.client_environment());
  EXPECT_NE(finish_beside(loop, visitor).code, 0);
  await("its status says so", [&] {
    loop.run_until([] { return false; }, Duration(20));
    return host.json({"share", "--status"}).contains("problem");
  });
  EXPECT_EQ(requests, 0);
  EXPECT_THAT(sharing->err(), HasSubstr("The hub does not answer"));

  other.reset();
  hub.start();
  await("invites use it again", [&] { return is_advertised(); });
  EXPECT_THAT(output_of(run(visit, cloudflared.client_environment())), HasSubstr("true"));
  EXPECT_THAT(cloudflared.launches(), SizeIs(1));
}

TEST_F(ShareSafely, ClosesANamedTunnelThatIsRoutedToTheHubsPort) {
  const std::string file = cloudflared.add_named_tunnel(hub.url());

  const Finished refused = host.spoke(
      share({"--yes", "--for", "20s", "--token-file", file, "--hostname", kNamedTunnelHost}));

  EXPECT_EQ(refused.code, 1);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err, HasSubstr("service to unix:" + host.home() + "/share/hub.sock"));
  EXPECT_FALSE(is_alive(cloudflared.launches().at(0).pid));
}

TEST_F(ShareSafely, PrintsOneWholeUrlAfterADecoyAndFromALogThatTrickles) {
  cloudflared.script({Scenario::service_html, Scenario::trickles});
  const auto sharing = host.spawn(share());
  await_url(*sharing);
  sharing->signal(SIGTERM);

  const Finished finished = sharing->wait();
  EXPECT_THAT(lines_of(finished.out), ElementsAre(cloudflared.launches().at(1).url));
  EXPECT_THAT(finished.err, Not(HasSubstr("api.trycloudflare.com")));
}

TEST_F(ShareSafely, GivesEachFailureItsOwnMessageAndNextStep) {
  const std::vector<std::tuple<Scenario, std::string, std::string>> failures{
      {Scenario::service_html, "answered with an error", "cloudflarestatus"},
      {Scenario::service_declines, "declined", "named tunnel"},
      {Scenario::service_unreachable, "cannot reach", "port 443"},
      {Scenario::metrics_port_taken, "metrics port", "may listen"},
      {Scenario::too_old, "does not know an option", "update cloudflared"},
      {Scenario::exits_quietly, "exited with code 0", "--hello-world"}};
  for (const auto& [scenario, message, next_step] : failures) {
    cloudflared.script({scenario});
    const auto sharing = host.spawn(share());
    sharing->await_output(next_step);

    EXPECT_THAT(sharing->err(), HasSubstr(message));
    host.json({"share", "--stop"});
    EXPECT_EQ(sharing->wait().out, "");
  }
}

TEST_F(ShareSafely, RestartsNothingForAShortOutage) {
  const auto sharing = host.spawn(share({"--yes", "--outage", "1h"}));
  const std::string url = await_url(*sharing);

  const int refusals = cloudflared.ready_answers(503);
  cloudflared.set_connected(false);
  await("it sees the blip", [&] { return cloudflared.ready_answers(503) >= refusals + 2; });
  const int answers = cloudflared.ready_answers(200);
  cloudflared.set_connected(true);
  await("it sees its end", [&] { return cloudflared.ready_answers(200) >= answers + 2; });

  EXPECT_THAT(cloudflared.launches(), SizeIs(1));
  EXPECT_THAT(lines_of(sharing->out()), ElementsAre(url));
  EXPECT_THAT(sharing->err(), Not(HasSubstr("is down")));
}

TEST_F(ShareSafely, ReplacesATunnelThatStaysDownAndShowsTheNewUrl) {
  const auto sharing = host.spawn(share({"--yes", "--outage", "1s"}));
  await_url(*sharing);

  cloudflared.set_connected(false);
  const std::string second = await_url(*sharing, 2);
  sharing->await_output("spoke hub-url " + second);

  EXPECT_THAT(sharing->err(), HasSubstr("The tunnel is down: the tunnel has lost its connection"));
  EXPECT_EQ(second, cloudflared.launches().at(1).url);
  EXPECT_FALSE(is_alive(cloudflared.launches().at(0).pid));
}

TEST_F(ShareSafely, LaunchesSeldomWhenRateLimited) {
  cloudflared.script({Scenario::rate_limited, Scenario::healthy, Scenario::rate_limited});
  const Finished at_first = host.spoke(share());
  EXPECT_EQ(at_first.code, 1);
  EXPECT_THAT(at_first.err, HasSubstr("rate limited"));
  ASSERT_THAT(cloudflared.launches(), SizeIs(1));

  const auto sharing = host.spawn(share());
  await_url(*sharing);
  ::kill(cloudflared.launches().at(1).pid, SIGKILL);
  sharing->await_output("refusing new quick tunnels for now. Trying again in 2m");
  EXPECT_THAT(cloudflared.launches(), SizeIs(3));
}

TEST_F(ShareSafely, ComesUpThroughAFloodOfLogsInFlatMemory) {
  cloudflared.script({Scenario::healthy, Scenario::noisy});
  Words command = share();
  command.insert(command.begin(), built("spoke"));
  Child sharing(command, {{"SPOKE_HOME", host.home()}, *without_quarantine().begin()});
  await_url(sharing);
  const std::int64_t before = memory_of(sharing, "VmHWM");

  ::kill(cloudflared.launches().at(0).pid, SIGKILL);
  await_url(sharing, 2);

  EXPECT_LT(memory_of(sharing, "VmHWM") - before, 5'000'000);  // Half of what it has read.
  EXPECT_THAT(sharing.err(), Not(HasSubstr("yyyy")));
}

TEST_F(ShareSafely, LetsOthersInWhileAVisitorSendsBadTokens) {
  const auto sharing = host.spawn(share());
  const std::string url = await_url(*sharing);

  const auto statuses = lines_of(
      output_of(run({"curl", "-s", "-H", "authorization: Bearer spk_wrong", "-d", "{}", "-o",
                     "/dev/null", "-w", "%{http_code}\\n", url + "/api/members.list?try=[1-200]"},
                    cloudflared.client_environment())));
  EXPECT_THAT(statuses, SizeIs(200));
  EXPECT_THAT(statuses, Each("401"));

  const TestNode guest(cloudflared.client_environment());
  guest.join(invite(), "ben");
  guest.json({"send", "general", "still let in"});
  EXPECT_THAT(output_of(host.spoke({"history", "general"})), HasSubstr("still let in"));
}

TEST_F(ShareSafely, KeepsANamedTunnelsTokenOutOfArgumentsAndOutput) {
  const std::string file = cloudflared.add_named_tunnel("unix:" + host.home() + "/share/hub.sock");
  const Words named =
      share({"--yes", "--detach", "--token-file", file, "--hostname", kNamedTunnelHost});

  const Finished shared = host.spoke(named);
  EXPECT_EQ(output_of(shared), fmt::format("https://{}", kNamedTunnelHost));
  TestNode(cloudflared.client_environment()).join(invite(), "ben");
  const Json status = host.json({"share", "--status"});
  std::string seen = shared.err + dump_json(status);
  for (const int pid : {status["pid"].get<int>(), cloudflared.launches().at(0).pid}) {
    seen += must(read_file(fmt::format("/proc/{}/cmdline", pid)));
  }
  for (const auto& each : std::filesystem::directory_iterator(Path(host.home()) / "share")) {
    if (!each.is_socket()) seen += must(read_file(each));
  }
  host.json({"share", "--stop"});

  cloudflared.script({Scenario::token_refused});
  const Finished refused = host.spoke(named);
  EXPECT_THAT(refused.err, HasSubstr("refused the tunnel's token"));
  EXPECT_THAT(seen + refused.out + refused.err, Not(HasSubstr(kTunnelToken)));
}

TEST_F(ShareSafely, WatchesACloudflaredThatItDidNotStartAndLeavesItRunning) {
  const ReservedPort metrics;
  const Words watch{"share", "--watch", metrics.address()};
  const auto first = host.spawn(watch);
  Child theirs({cloudflared.path(), "tunnel", "--metrics", metrics.address(), "--url", hub.url()});

  const std::string url = await_url(*first);
  EXPECT_THAT(invite(), StartsWith(url + "/join#"));
  const Finished stopped = host.spoke({"share", "--stop"});

  EXPECT_THAT(stopped.out, HasSubstr("open until its cloudflared stops"));
  EXPECT_EQ(first->wait().code, 0);
  EXPECT_FALSE(is_advertised());
  EXPECT_TRUE(theirs.running());
}

TEST_F(Share, RefusesFlagsThatMakeNoSenseBeforeStartingAnything) {
  for (const Words& flags :
       {Words{"--watch", "nonsense"}, Words{"--watch", "127.0.0.1:1", "--detach", "--for", "1h"},
        Words{"--watch", "127.0.0.1:1", "--token-file", "file"},
        Words{"--watch", "127.0.0.1:1", "--check"},
        Words{"--yes", "--hostname", "hub.example.test"}}) {
    EXPECT_EQ(host.spoke(share(flags)).code, 2) << flags.back();
  }
  EXPECT_THAT(host.spoke(share({"--yes", "--token-file", "file", "--hostname", "a b"})).err,
              HasSubstr("hostname is not like"));
  EXPECT_EQ(host.spoke(share({"--yes", "--check"})).code, 0);

  EXPECT_THAT(cloudflared.launches(), IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(Path(host.home()) / "hub"));
}

}  // namespace
}  // namespace spoke::testing
