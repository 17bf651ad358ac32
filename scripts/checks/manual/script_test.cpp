#include <csignal>

#include "node/share/share_fixture.hpp"
#include "scripts/checks/manual/source.hpp"

// scripts/share.sh, or with SPOKE_SCRIPT=share.ps1 its twin.
namespace spoke::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;

std::string find(const std::string& program) {
  return output_of(run({"sh", "-c", "command -v " + program}, current_environment()));
}

// A checkout that has not been built. Its build.sh links this build's programs, and `docker` is a
// stand-in that runs each service as a process.
struct ShareScript : Share {
  ShareScript() {
    for (const char* name :
         {"scripts/setup.sh", "scripts/share.sh", "scripts/share.ps1", "deploy/compose.yaml"}) {
      files.write(checkout + name, adapted(name, {}));
    }
    add_program(checkout + "scripts/build.sh", R"(#!/bin/sh
echo built >>"$STATE/builds" && cd "$(dirname "$0")/.." && mkdir -p build && ln -sfn "$BIN" build/bin
)");
    add_program("bin/docker", adapted("scripts/checks/manual/docker.sh", {}));
  }

  void add_program(const std::string& name, const std::string& text) const {
    std::filesystem::permissions(files.write(name, text), std::filesystem::perms::owner_all);
  }

  std::unique_ptr<Child> start(const Words& flags) const {
    const std::string script = environment_variable("SPOKE_SCRIPT").value_or("share.sh");
    // In a group of its own, as at a terminal. The shell is looked for on the test's own PATH.
    Words command{"setsid", find("bash")};
    if (script == "share.ps1") command = {"setsid", find("pwsh"), "-NoProfile", "-File"};
    command.push_back(files / (checkout + "scripts/" + script));
    command.insert(command.end(), flags.begin(), flags.end());
    return std::make_unique<Child>(command, variables);
  }

  Finished script(const Words& flags) const { return start(flags)->wait(); }

  // With the invite that was printed, and through the tunnel.
  void expect_a_guest_to_answer(const std::string& printed, const std::string& url) const {
    const auto at = printed.find(url + "/join#");
    ASSERT_NE(at, std::string::npos) << printed;
    TestNode guest(cloudflared.client_environment());
    guest.join(printed.substr(at, printed.find('\n', at) - at), "ben");
    guest.add_agent("shout", "tr a-z A-Z");
    EXPECT_EQ(output_of(host.spoke({"ask", "shout", "from afar"})), "FROM AFAR");
  }

  const std::string checkout = "a [new] checkout's $path/";
  Scratch files;
  Environment variables{{"SPOKE_HOME", host.home()},
                        {"PATH", files / "bin:/usr/bin:/bin"},
                        {"STATE", files.path()},
                        {"BIN", built("")},
                        {"POWERSHELL_TELEMETRY_OPTOUT", "1"},
                        {"POWERSHELL_UPDATECHECK", "Off"}};
};

struct NativeShareScript : ShareScript {
  // Without a `spoke` that this machine may have installed.
  NativeShareScript() {
    for (const char* program : {"bash", "dirname", "env", "getconf", "grep", "ln", "mkdir"}) {
      std::filesystem::create_symlink(find(program), files / (std::string("bin/") + program));
    }
    variables["PATH"] = files / "bin";
  }

  Words flags(const Words& more) const {
    Words all = share(more);
    all.erase(all.begin());
    return all;
  }
};

TEST_F(NativeShareScript, BuildsSharesAndStops) {
  const std::string token = files.write("a token's file", kTunnelToken);
  const auto sharing = start(flags({"--yes"}));
  const std::string url = await_url(*sharing);
  sharing->await_output("To stop sharing");

  EXPECT_EQ(url, cloudflared.launches().at(0).url);
  EXPECT_THAT(sharing->err(), HasSubstr("public internet"));
  expect_a_guest_to_answer(sharing->err(), url);
  EXPECT_EQ(output_of(script({"--status"})), url);
  output_of(script({"--stop"}));
  EXPECT_EQ(sharing->wait().code, 0);
  EXPECT_FALSE(is_alive(cloudflared.launches().at(0).pid));
  EXPECT_EQ(files.read("builds"), "built\n");

  EXPECT_EQ(output_of(script(flags(
                {"--yes", "--detach", "--token-file", token, "--hostname", kNamedTunnelHost}))),
            std::string("https://") + kNamedTunnelHost);
}

TEST_F(NativeShareScript, PassesOnAFailureAndItsExitCode) {
  EXPECT_EQ(script(flags({})).code, 2);
  add_program(checkout + "scripts/build.sh", "#!/bin/sh\nexit 7\n");
  EXPECT_EQ(script(flags({"--yes"})).code, 7);
  add_program(checkout + "scripts/build.sh", "#!/bin/sh\n");
  std::filesystem::remove(files / (checkout + "build/bin"));
  EXPECT_NE(script(flags({"--yes"})).code, 0);

  EXPECT_THAT(cloudflared.launches(), IsEmpty());
}

struct DockerShareScript : ShareScript {
  // As the image sets them.
  DockerShareScript() {
    variables["PATH"].insert(0, built("") + ":");
    variables.insert({{"SPOKE_DATA", host.home() + "/hub"},
                      {"SPOKE_LISTEN", "127.0.0.1:0"},
                      {"SPOKE_HTTP_LISTEN", http.address()},
                      {"CLOUDFLARED", cloudflared.path()},
                      {"METRICS", metrics.address()}});
  }

  void TearDown() override {
    output_of(run({files / "bin/docker", "compose", "--file",
                   files / (checkout + "deploy/compose.yaml"), "down"},
                  variables));
    Share::TearDown();
  }

  void expect_closed() const {
    ASSERT_THAT(cloudflared.launches(), SizeIs(1));
    EXPECT_FALSE(is_alive(cloudflared.launches()[0].pid));
    EXPECT_EQ(script({"--docker", "--status"}).code, 1);
    EXPECT_THAT(invite(), StartsWith("https://127.0.0.1:"));
  }

  ReservedPort http;
  ReservedPort metrics;
};

TEST_F(DockerShareScript, SharesInTheBackgroundUntilStopped) {
  const Finished shared = script({"--docker", "--yes", "--detach"});
  const std::string url = output_of(shared);

  EXPECT_EQ(url, cloudflared.launches().at(0).url);
  EXPECT_THAT(shared.err, HasSubstr("public internet"));
  expect_a_guest_to_answer(shared.err, url);
  EXPECT_THAT(script({"--docker", "--yes"}).err, HasSubstr("already running"));
  EXPECT_EQ(output_of(script({"--docker", "--status"})), url);
  EXPECT_EQ(output_of(script({"--docker", "--stop"})), "");
  expect_closed();
  EXPECT_EQ(files.read("builds"), "");
}

TEST_F(DockerShareScript, OpensNothingWithoutConsent) {
  EXPECT_EQ(script({"--docker"}).code, 2);
  EXPECT_EQ(script({"--docker", "--yes", "--detach", "--for", "1h"}).code, 2);
  EXPECT_EQ(script({"--docker", "--yes", "--check", "--detach"}).code, 0);

  EXPECT_FALSE(std::filesystem::exists(files / "cloudflared.pid"));
}

TEST_F(DockerShareScript, ClosesTheTunnelWhenTheTimeIsUp) {
  EXPECT_EQ(script({"--docker", "--yes", "--for", "1s"}).code, 0);

  await_exit(std::stoi(files.read("cloudflared.pid")));
}

TEST_F(DockerShareScript, ClosesATunnelThatNeverComesUp) {
  cloudflared.script({Scenario::edge_unreachable});

  const Finished finished = script({"--docker", "--yes", "--detach", "--timeout", "1"});

  EXPECT_EQ(finished.code, 1);
  EXPECT_EQ(finished.out, "");
  await_exit(std::stoi(files.read("cloudflared.pid")));
}

TEST_F(DockerShareScript, ClosesTheTunnelOnCtrlC) {
  const auto sharing = start({"--docker", "--yes"});
  await_url(*sharing);

  ::kill(-sharing->pid(), SIGINT);

  EXPECT_THAT(sharing->wait().err, HasSubstr("The tunnel is closed"));
  expect_closed();
}

}  // namespace
}  // namespace spoke::testing
