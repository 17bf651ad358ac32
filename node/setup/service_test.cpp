#include <fmt/core.h>

#include "node/setup/service.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

using node::define_service;
using node::ServiceManager;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kAwkward = "a b %h 100% $HOME ${x} <&> ^!; é日本";

// What a real XML parser reads there.
std::string xml_at(const std::string& document, const std::string& path) {
  return output_of(run({"xmllint", "--xpath", fmt::format("string({})", path), "-"}, {}, document));
}

TEST(ServiceDefinition, IsReadBackUnchangedBySystemd) {
  const Scratch files;
  const std::string program = files.write(fmt::format("{}/spoke", kAwkward), "");
  std::filesystem::permissions(program, std::filesystem::perms::owner_all);
  const std::string home = fmt::format(R"(/it's "{}" \n\)", kAwkward);
  const auto service =
      must(define_service(ServiceManager::systemd,
                          {.program = program,
                           .home = home,
                           .user_home = "/home/ada",
                           .environment = {{"PATH", "/a b:/c"}, {"ANTHROPIC_API_KEY", "secret"}}}));
  ASSERT_EQ(service.files.at(0).path, "/home/ada/.config/systemd/user/spoke-node.service");
  const std::string unit = files.write("spoke-node.service", service.files[0].text);

  // It fails unless the program exists, and at this level prints the unit as it has read it.
  const std::string read =
      output_of(run({"systemd-analyze", "verify", unit}, {{"SYSTEMD_LOG_LEVEL", "debug"}}));

  EXPECT_THAT(read, HasSubstr(fmt::format("Environment: SPOKE_HOME={}\n", home)));
  EXPECT_THAT(read, HasSubstr("Environment: PATH=/a b:/c\n"));
  EXPECT_THAT(read, Not(HasSubstr("secret")));
}

TEST(ServiceDefinition, KeepsTheCertificatesThatTheAgentClisTrust) {
  for (const std::string name : {"NODE_EXTRA_CA_CERTS", "CODEX_CA_CERTIFICATE", "SSL_CERT_FILE"}) {
    const auto service = must(define_service(
        ServiceManager::systemd, {.program = "/spoke", .environment = {{name, "/ca.pem"}}}));
    EXPECT_THAT(service.files.at(0).text, HasSubstr(name + "=/ca.pem"));
  }
}

TEST(ServiceDefinition, IsAPropertyListForLaunchd) {
  const std::string place = fmt::format("/Users/\"{}'", kAwkward);
  const auto service = must(define_service(
      ServiceManager::launchd,
      {.program = place + "/spoke", .home = place, .log = place + "/log", .user_home = place}));
  const auto& [path, list] = service.files.at(0);

  EXPECT_EQ(path, place + "/Library/LaunchAgents/spoke.node.plist");
  EXPECT_EQ(xml_at(list, "//array/string[1]"), place + "/spoke");
  EXPECT_EQ(xml_at(list, "//key[.='SPOKE_HOME']/following::string"), place);
  EXPECT_EQ(xml_at(list, "//key[.='StandardErrorPath']/following::string"), place + "/log");
  EXPECT_THAT(service.start.back(), ElementsAre("launchctl", "load", "-w", path));
}

TEST(ServiceDefinition, IsALogonTaskAndABatchFileForWindows) {
  const auto service = must(define_service(
      ServiceManager::task_scheduler,
      {.program = R"(C:\Program Files (x86)\100% R&D\spoke.exe)",
       .home = R"(C:\Users\Zoë & co\spoke)",
       .log = R"(C:\Users\Zoë & co\spoke\node.log)",
       .environment = {{"USERDOMAIN", "R&D"}, {"USERNAME", "Zoë"}, {"Path", R"("C:\a";C:\b)"}}}));
  const auto& [path, task] = service.files.at(0);

  EXPECT_EQ(xml_at(task, "//*[name()='LogonTrigger']"), R"(R&D\Zoë)");
  EXPECT_EQ(xml_at(task, "//*[name()='WorkingDirectory']"), R"(C:\Users\Zoë & co\spoke)");
  EXPECT_TRUE(std::ranges::all_of(task, [](unsigned char c) { return c < 0x80; }));
  EXPECT_EQ(service.enable.at(0).back(), path);
  EXPECT_EQ(service.files.at(1).path, R"(C:\Users\Zoë & co\spoke\service.cmd)");
  for (
      const std::string line :
      {R"(set "SPOKE_HOME=C:\Users\Zoë & co\spoke")",
       R"("C:\Program Files (x86)\100%% R&D\spoke.exe" node 2>>"C:\Users\Zoë & co\spoke\node.log")"}) {
    EXPECT_THAT(service.files[1].text, HasSubstr(fmt::format("\r\n{}\r\n", line)));
  }
}

TEST(ServiceDefinition, RefusesWhatAManagerWouldMisread) {
  for (const auto manager :
       {ServiceManager::systemd, ServiceManager::launchd, ServiceManager::task_scheduler}) {
    EXPECT_THAT(define_service(manager, {.program = "/spoke", .home = "/a\nExecStart=/b"}),
                FailsSaying(Errc::invalid_request, "SPOKE_HOME"));
    EXPECT_THAT(define_service(manager, {.program = "/\xff", .home = "/a"}),
                FailsSaying(Errc::invalid_request, "UTF-8"));
  }
  EXPECT_THAT(define_service(ServiceManager::systemd, {.program = "/it's/spoke"}),
              FailsSaying(Errc::invalid_request, "quote"));
  EXPECT_THAT(
      define_service(ServiceManager::task_scheduler, {.environment = {{"NO_PROXY", "\"&b"}}}),
      FailsSaying(Errc::invalid_request, "NO_PROXY"));
}

// The only systemctl on its PATH is a script that records its arguments.
struct ServiceCommand : ::testing::Test {
  ServiceCommand() {
    const std::string systemctl = user.write("bin/systemctl", R"(#!/bin/sh
if [ -e "$HOME/broken" ]; then echo 'Failed to connect to bus' >&2; exit 1; fi
echo "$*" >>"$HOME/calls"
)");
    std::filesystem::permissions(systemctl, std::filesystem::perms::owner_all);
  }

  bool node_runs() const { return machine.json({"status"})["running"]; }

  const std::string unit = ".config/systemd/user/spoke-node.service";
  Scratch user;
  TestHub hub;
  TestNode machine{{{"HOME", user.path()}, {"PATH", user / "bin"}}};
};

TEST_F(ServiceCommand, HandsTheNodeToTheManagerAndTakesItBack) {
  output_of(machine.spoke({"join", hub.invite(), "--name", "ada"}));
  const std::string planned =
      machine.json({"service", "install", "--dry-run"})["files"][user / unit];
  EXPECT_EQ(user.read(unit) + user.read("calls"), "");

  const auto installing = machine.spawn({"service", "install"});
  await("it is started", [&] { return user.read("calls").find("restart") != std::string::npos; });
  EXPECT_FALSE(node_runs());
  machine.start();
  EXPECT_THAT(output_of(installing->wait()), HasSubstr("whenever you log in"));
  EXPECT_EQ(user.read(unit), planned);
  EXPECT_THAT(planned, HasSubstr("SPOKE_HOME=" + machine.home()));

  EXPECT_EQ(machine.json({"service", "uninstall"})["removed"], true);
  EXPECT_EQ(machine.process().wait().code, 0);
  EXPECT_FALSE(std::filesystem::exists(user / unit));
  EXPECT_EQ(machine.json({"service", "uninstall"})["removed"], false);
  EXPECT_THAT(
      split(user.read("calls"), "\n"),
      ElementsAre("--user daemon-reload", "--user enable spoke-node.service",
                  "--user restart spoke-node.service", "--user disable --now spoke-node.service"));
}

TEST_F(ServiceCommand, ChangesNothingWithoutAHubOrAManager) {
  EXPECT_THAT(machine.spoke({"service", "install"}).err, HasSubstr("spoke join"));
  output_of(machine.spoke({"join", hub.invite(), "--name", "ada"}));
  user.write("broken", "");

  const Finished refused = machine.spoke({"service", "install"});

  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("Failed to connect to bus"));
  EXPECT_FALSE(std::filesystem::exists(user / unit));
  EXPECT_TRUE(node_runs());
}

TEST_F(ServiceCommand, LeavesTheNodeOfSpokeUpAlone) {
  const auto up = machine.spawn({"up", "--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"});
  up->await_output("Spoke is up");

  EXPECT_THAT(machine.spoke({"service", "install"}).err, HasSubstr("spoke up"));

  EXPECT_EQ(user.read("calls"), "");
  EXPECT_EQ(machine.json({"stop"})["stopped"], true);
  EXPECT_EQ(up->wait().code, 0);
}

}  // namespace
}  // namespace spoke::testing
