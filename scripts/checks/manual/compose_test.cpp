#include "node/share/stand_in/stand_in.hpp"
#include "scripts/checks/manual/source.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/test_hub.hpp"

// deploy/compose.yaml, as Compose itself reads it. That needs no engine.
namespace spoke::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

Json services(const Words& profiles = {}, const Environment& variables = {}) {
  Words command{"docker-compose", "--env-file", "/dev/null", "--file",
                source_path("deploy/compose.yaml")};
  for (const std::string& profile : profiles) command.insert(command.end(), {"--profile", profile});
  command.insert(command.end(), {"config", "--format", "json"});
  const Finished finished = run(command, variables);
  EXPECT_EQ(finished.err, "");
  return must(parse_json(output_of(finished)))["services"];
}

Words names_in(const Json& object) {
  Words names;
  for (const auto& [name, value] : object.items()) names.push_back(name);
  return names;
}

TEST(Compose, StartsOnlyTheHubUnlessAProfileAddsToIt) {
  EXPECT_THAT(names_in(services()), ElementsAre("hub"));
  EXPECT_THAT(names_in(services({"tunnel"})), ElementsAre("cloudflared", "hub"));
  EXPECT_THAT(names_in(services({"postgres"})), ElementsAre("hub", "postgres"));
}

TEST(Compose, PinsNamesNothingAndPublishesOnlyTlsBeyondLoopback) {
  Json all = services({"tunnel", "postgres"});
  ASSERT_EQ(all.size(), 3U);
  for (const auto& [name, service] : all.items()) {
    EXPECT_FALSE(service.contains("container_name")) << name;
    EXPECT_THAT(names_in(service["networks"]), ElementsAre("default")) << name;
    EXPECT_EQ(service["healthcheck"]["test"][0], "CMD") << name;
    for (const Json& volume : service["volumes"]) EXPECT_EQ(volume["type"], "volume") << name;
    if (name == "hub") continue;
    EXPECT_THAT(service["image"].get<std::string>(), ContainsRegex(":[0-9]+\\.[0-9]+"));
    EXPECT_FALSE(service.contains("ports")) << name;
  }
  Json& hub = all["hub"];
  EXPECT_THAT(column(hub["ports"], "target"), ElementsAre(7443, 7480));
  EXPECT_EQ(hub["ports"][1]["host_ip"], "127.0.0.1");
  EXPECT_EQ(hub["volumes"][0]["target"], "/var/lib/spoke");
  EXPECT_EQ(all["cloudflared"]["environment"]["TUNNEL_URL"], "http://hub:7480");
  EXPECT_EQ(all["cloudflared"]["healthcheck"]["test"].back(), "ready");
}

TEST(Compose, NeverReopensATunnelUnlessItIsToldTo) {
  EXPECT_EQ(services({"tunnel"})["cloudflared"]["restart"], "no");
  EXPECT_EQ(services({"tunnel"}, {{"TUNNEL_RESTART", "unless-stopped"}})["cloudflared"]["restart"],
            "unless-stopped");
}

TEST(Compose, ChoosesPostgresByItsPasswordAndKeepsThatOutOfTheUrl) {
  EXPECT_EQ(services()["hub"]["environment"]["SPOKE_DATABASE"], "");

  Json all = services({"postgres"}, {{"POSTGRES_PASSWORD", "p@ss/word"}});
  EXPECT_EQ(all["hub"]["environment"]["SPOKE_DATABASE"], "postgresql://spoke@postgres/spoke");
  EXPECT_EQ(all["hub"]["environment"]["PGPASSWORD"], "p@ss/word");
  EXPECT_EQ(all["postgres"]["environment"]["POSTGRES_PASSWORD"], "p@ss/word");
  EXPECT_EQ(all["hub"]["depends_on"]["postgres"]["condition"], "service_healthy");
}

TEST(Compose, GivesTheHubAUsableAddressAndAHealthCheckThatCanFail) {
  const Json service = services({}, {{"SPOKE_TLS_PORT", "8443"}})["hub"];
  TestHub hub({}, service["environment"].get<Environment>());
  EXPECT_THAT(hub.invite(), StartsWith("https://localhost:8443/join#"));

  auto check = service["healthcheck"]["test"].get<Words>();
  check.erase(check.begin());
  ASSERT_EQ(check.back(), "http://127.0.0.1:7480/readyz");
  check.back() = hub.url() + "/readyz";
  EXPECT_EQ(run(check).code, 0);
  check.back() = hub.url() + "/metrics";
  EXPECT_NE(run(check).code, 0);
  hub.stop();
  check.back() = hub.url() + "/readyz";
  EXPECT_NE(run(check).code, 0);
}

TEST(Compose, RunsAQuickTunnelOrWithATokenANamedOne) {
  for (const std::string token : {"", kTunnelToken}) {
    const StandInCloudflared cloudflared;
    const Json service = services({"tunnel"}, {{"TUNNEL_TOKEN", token}})["cloudflared"];
    auto command = service["command"].get<Words>();
    command.insert(command.begin(), {cloudflared.path(), "--no-autoupdate"});
    auto variables = service["environment"].get<Environment>();
    variables["TUNNEL_METRICS"] = "127.0.0.1:0";

    Child running(command, variables);
    running.await_output("Registered tunnel connection");

    EXPECT_EQ(running.err().find("quick Tunnel") != std::string::npos, token.empty());
    EXPECT_THAT(command, ::testing::Each(::testing::Not(HasSubstr(kTunnelToken))));
  }
}

}  // namespace
}  // namespace spoke::testing
