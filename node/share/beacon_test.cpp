#include "shared/crypto/beacon.hpp"

#include <csignal>

#include "node/share/share_fixture.hpp"
#include "node/state/schema.hpp"
#include "shared/crypto/key.hpp"
#include "shared/testing/test_ntfy.hpp"

// Finding a hub that has moved, through a real ntfy server.
namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

Beacon beacon_of(const TestNode& node) {
  return must(node::open_state(node::Home(node.home())))
      ->one<Beacon>("SELECT server, secret FROM beacons")
      .value_or(Beacon{});
}

std::string address_of(const TestNode& node) {
  return node.json({"status"})["workspaces"][0]["url"];
}

TEST(BeaconEntries, OpenOnlyWholeWithTheirSecretAndFromTheirHub) {
  const std::string key = new_private_key();
  const std::string hub = fingerprint_of(public_key_of(key));
  const Beacon beacon{"https://ntfy.example", "secret"};
  const std::string sealed = seal_entry(beacon, key, {current_time(), {"https://hub.example"}});

  EXPECT_THAT(open_entry(beacon, hub, sealed).value_or(BeaconEntry{}).addresses,
              ElementsAre("https://hub.example"));
  EXPECT_FALSE(open_entry({beacon.server, "another"}, hub, sealed));
  EXPECT_FALSE(open_entry(beacon, hub, seal_entry(beacon, new_private_key(), {})));
  for (std::size_t at = 0; at < sealed.size(); at += 5) {
    std::string damaged = sealed;
    damaged[at] = damaged[at] == 'A' ? 'Q' : 'A';
    EXPECT_FALSE(open_entry(beacon, hub, damaged)) << at;
    EXPECT_FALSE(open_entry(beacon, hub, sealed.substr(0, at))) << at;
  }
}

struct SharedWithBeacon : Share {
  std::string start_share() const {
    return output_of(host.spoke(share({"--yes", "--detach", "--beacon", ntfy.url()})));
  }

  void join_as_guest(TestNode& guest, const std::string& name) const {
    guest.join(invite(), name);
    guest.start();
    guest.await_state("online");
    guest.add_agent(name + "-agent", "cat >> ran; echo >> ran");
  }

  TestNtfy ntfy;
};

TEST_F(SharedWithBeacon, TwoNodesFollowARestartAndRunWhatWasQueuedOnce) {
  start_share();
  TestNode ben(cloudflared.client_environment());
  TestNode cy(cloudflared.client_environment());
  join_as_guest(ben, "ben");
  join_as_guest(cy, "cy");
  const std::string old_entry = ntfy.await_messages(1).at(0);
  host.json({"share", "--stop"});
  cy.stop();
  ben.json({"send", "general", "@cy-agent from the outbox"});

  const std::string url = start_share();
  host.json({"send", "general", "@ben-agent queued"});
  ntfy.await_messages(2);
  const Beacon beacon = beacon_of(cy);
  const BeaconEntry forged{current_time() + std::chrono::hours(1),
                           {"https://elsewhere.trycloudflare.com"}};
  for (const std::string& entry :
       {old_entry, seal_entry(beacon, new_private_key(), forged), std::string("junk {")}) {
    TestNtfy::post(topic_url(beacon), entry);
  }
  cy.start();

  await("both have run", [&] {
    return ben.work().read("ran").ends_with('\n') && cy.work().read("ran").ends_with('\n');
  });
  EXPECT_THAT((Words{address_of(ben), address_of(cy)}), Each(url));
  EXPECT_EQ(ben.work().read("ran"), "@ben-agent queued\n");
  EXPECT_EQ(cy.work().read("ran"), "@cy-agent from the outbox\n");
  EXPECT_THAT(
      ntfy.stored("topic || message || title || click"),
      AllOf(SizeIs(5), Each(AllOf(Not(HasSubstr("cloudflare")), Not(HasSubstr("127.0.0.1"))))));
}

TEST_F(SharedWithBeacon, AllElseWorksWhileNtfyIsDown) {
  ntfy.kill();
  start_share();
  TestNode ben(cloudflared.client_environment());
  join_as_guest(ben, "ben");
  host.json({"share", "--stop"});
  const std::string url = start_share();
  ben.process().await_output("cannot read the hub's beacon");

  ben.json({"hub-url", url});

  output_of(host.spoke({"ask", "ben-agent", "by hand"}));
  EXPECT_EQ(ben.work().read("ran"), "by hand\n");
}

TEST_F(Share, SaysThatAQuickTunnelUsesThePublicServerUnlessToldNotTo) {
  const auto warnings = [&](const Words& flags) {
    Words command{"env", "-u", "SPOKE_BEACON", built("spoke")};
    std::ranges::copy(share(flags), std::back_inserter(command));
    return run(command, host.environment()).err;
  };

  EXPECT_THAT(warnings({"--yes", "--check"}), HasSubstr("https://ntfy.sh"));
  EXPECT_THAT(warnings({"--yes", "--check", "--beacon", "none"}),
              AllOf(HasSubstr("Warning"), Not(HasSubstr("ntfy"))));
  EXPECT_THAT(warnings({"--yes", "--check", "--beacon", "ntfy.example/topic"}),
              HasSubstr("--beacon: that is neither"));
}

struct HubWithBeacon : ::testing::Test {
  TestNtfy ntfy;
  TestHub hub{{"--beacon", ntfy.url()}};
  Api ada = hub.join("ada", "admin");
  TestNode ben{hub, "ben"};
};

TEST_F(HubWithBeacon, RemovingAMemberReplacesTheTopicAndTheKey) {
  const TestNode cy(hub, "cy");
  const Beacon before = beacon_of(cy);
  ntfy.await_messages(1);

  ada.call("members.remove", {{"member", "cy"}});

  await("ben's node has the new one", [&] { return beacon_of(ben) != before; });
  const std::string entry = ntfy.await_messages(2).at(1);
  const std::string fingerprint = ada.call("hub.identify", {{"nonce", "n"}})["fingerprint"];
  EXPECT_EQ(ntfy.url() + "/" + ntfy.stored("topic").at(1), topic_url(beacon_of(ben)));
  EXPECT_THAT(open_entry(beacon_of(ben), fingerprint, entry).value_or(BeaconEntry{}).addresses,
              Contains(hub.tls_url()));
  EXPECT_FALSE(open_entry(before, fingerprint, entry));
  EXPECT_EQ(beacon_of(cy), before);
}

TEST_F(HubWithBeacon, ANodePassesOverAnAddressWhereAnotherHubAnswers) {
  const TestHub other;
  hub.stop();

  TestHub moved({"--beacon", ntfy.url(), "--public-url", other.tls_url()});
  moved.stop();
  moved.move_to(hub.store());
  moved.start();

  await("the node has moved", [&] { return address_of(ben) == moved.tls_url(); });
  ben.await_state("online");
}

}  // namespace
}  // namespace spoke::testing
