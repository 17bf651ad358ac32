#include <csignal>

#include "node/share/share_fixture.hpp"

namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;

TEST_F(Share, StartsAHubThatAGuestJoinsAndFollowsToANewUrl) {
  const auto sharing = host.spawn(share());
  const std::string first = await_url(*sharing);
  sharing->await_output("To stop sharing");
  EXPECT_THAT(sharing->err(), HasSubstr("public internet"));
  EXPECT_THAT(sharing->err(), ::testing::Not(HasSubstr("has changed")));
  EXPECT_THAT(invite(), StartsWith(first + "/join#"));
  TestNode guest(cloudflared.client_environment());
  guest.join(invite(), "ben");
  guest.start();
  guest.await_state("online");
  guest.add_agent("shout", "tr a-z A-Z");
  EXPECT_EQ(output_of(host.spoke({"ask", "shout", "near and far"})), "NEAR AND FAR");

  ::kill(cloudflared.launches().at(0).pid, SIGKILL);
  const std::string second = await_url(*sharing, 2);
  sharing->await_output("spoke hub-url " + second);
  guest.json({"hub-url", second});

  EXPECT_THAT(invite(), StartsWith(second + "/join#"));
  EXPECT_EQ(output_of(host.spoke({"ask", "shout", "again"})), "AGAIN");
  sharing->signal(SIGINT);
  const Finished finished = sharing->wait();
  EXPECT_EQ(finished.code, 0);
  EXPECT_THAT(lines_of(finished.out),
              ElementsAre(cloudflared.launches().at(0).url, cloudflared.launches().at(1).url));
  EXPECT_FALSE(own_hub_is_up());
}

TEST_F(Share, StartsNothingWithoutConsentOrWithoutCloudflared) {
  const Finished unasked = host.spoke(share({}));
  std::filesystem::remove(cloudflared.path());
  const Finished missing = host.spoke(share());

  EXPECT_EQ(unasked.code, 2);
  EXPECT_THAT(unasked.err, HasSubstr("--yes"));
  EXPECT_EQ(missing.code, 1);
  EXPECT_THAT(missing.err, HasSubstr("install"));
  EXPECT_THAT(cloudflared.launches(), IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(Path(host.home()) / "hub"));
}

TEST_F(Share, GoesOnInTheBackgroundUntilStoppedAndStartsTheSameHubAgain) {
  const std::string url = output_of(host.spoke(share({"--yes", "--detach"})));

  EXPECT_EQ(url, cloudflared.launches().at(0).url);
  EXPECT_EQ(output_of(host.spoke({"share", "--status"})), url);
  const Finished second = host.spoke(share());
  EXPECT_EQ(second.code, 1);
  EXPECT_THAT(second.err, StartsWith("spoke: `spoke share` is already running"));
  host.json({"send", "general", "kept"});

  EXPECT_EQ(host.json({"share", "--stop"})["stopped"], true);
  EXPECT_FALSE(is_alive(cloudflared.launches().at(0).pid));
  EXPECT_FALSE(own_hub_is_up());
  EXPECT_EQ(host.spoke({"share", "--status"}).code, 1);

  const Finished again = host.spoke(share({"--yes", "--detach"}));
  EXPECT_THAT(again.err, HasSubstr("spoke hub-url " + output_of(again)));
  EXPECT_THAT(host.spoke({"share", "--status"}).err,
              HasSubstr("spoke hub-url " + output_of(again)));
  EXPECT_THAT(output_of(host.spoke({"history", "general"})), HasSubstr("kept"));
}

TEST_F(ShareRunningHub, EndsByItselfAfterTheTimeGiven) {
  EXPECT_EQ(host.spoke(share({"--yes", "--for", "1s"})).code, 0);

  EXPECT_FALSE(is_advertised());
}

TEST_F(ShareRunningHub, DoesNotGoOnInTheBackgroundAfterCtrlC) {
  cloudflared.script({Scenario::service_silent});
  const auto detaching = host.spawn(share({"--yes", "--detach"}));
  await("cloudflared starts", [&] { return !cloudflared.launches().empty(); });

  detaching->signal(SIGINT);

  EXPECT_EQ(detaching->wait().code, 1);
  EXPECT_EQ(host.json({"share", "--status"})["sharing"], false);
}

TEST_F(ShareRunningHub, IsForAdminsOnly) {
  const TestNode member(hub, "ben");

  const Finished refused = member.spoke(share());

  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("admin"));
  EXPECT_THAT(cloudflared.launches(), IsEmpty());
}

TEST_F(ShareRunningHub, PrintsNoUrlForATunnelThatCarriesNothing) {
  for (const Scenario scenario : {Scenario::service_unreachable, Scenario::edge_unreachable}) {
    cloudflared.script({scenario});
    for (const Words& flags :
         {Words{"--yes", "--timeout", "1"}, Words{"--yes", "--timeout", "1", "--detach"}}) {
      const Finished finished = host.spoke(share(flags));

      EXPECT_EQ(finished.code, 1);
      EXPECT_EQ(finished.out, "");
      EXPECT_THAT(finished.err, ::testing::Not(HasSubstr("is now public")));
      if (scenario == Scenario::edge_unreachable) {
        EXPECT_THAT(finished.err, HasSubstr("7844"));
      }
      for (const auto& launch : cloudflared.launches()) EXPECT_FALSE(is_alive(launch.pid));
    }
  }
  EXPECT_FALSE(is_advertised());
}

TEST_F(ShareRunningHub, WarnsOfOpenAgentsAndIgnoresTheUsersOwnTunnelSettings) {
  const Scratch user;
  const std::string settings = "ingress:\n  - service: http_status:404\n";
  user.write(".cloudflared/config.yml", settings);
  host.add_agent("shout", "cat");
  Words command = share();
  command.insert(command.begin(), built("spoke"));
  Child sharing(command,
                {{"SPOKE_HOME", host.home()}, {"HOME", user.path()}, {"TUNNEL_NAME", "mine"}});
  const std::string url = await_url(sharing);

  EXPECT_THAT(invite(), StartsWith(url));
  TestNode(cloudflared.client_environment()).join(invite(), "ben");

  EXPECT_THAT(sharing.err(), HasSubstr("shout (read)"));
  EXPECT_EQ(user.read(".cloudflared/config.yml"), settings);
}

struct ShareSignalled : ShareRunningHub, ::testing::WithParamInterface<int> {
  void expect_nothing_left(Child& sharing) const {
    sharing.signal(GetParam());

    EXPECT_EQ(sharing.wait().code, GetParam() == SIGKILL ? 128 + SIGKILL : 0);
    ASSERT_THAT(cloudflared.launches(), SizeIs(1));
    await_exit(cloudflared.launches()[0].pid);
    if (GetParam() == SIGKILL) await("the lease lapses", [&] { return !is_advertised(); });
    EXPECT_FALSE(is_advertised());
    EXPECT_EQ(host.json({"share", "--status"})["sharing"], false);
  }
};

TEST_P(ShareSignalled, LeavesNothingBeforeTheUrl) {
  cloudflared.script({Scenario::service_silent});
  const auto sharing = host.spawn(share());
  await("cloudflared starts", [&] { return !cloudflared.launches().empty(); });

  expect_nothing_left(*sharing);
}

TEST_P(ShareSignalled, LeavesNothingAfterTheUrl) {
  const auto sharing = host.spawn(share());
  await_url(*sharing);
  await("invites use it", [&] { return is_advertised(); });

  expect_nothing_left(*sharing);
}

INSTANTIATE_TEST_SUITE_P(By, ShareSignalled, ::testing::Values(SIGKILL, SIGTERM, SIGHUP));

}  // namespace
}  // namespace spoke::testing
