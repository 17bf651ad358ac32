#include <csignal>

#include "shared/testing/test_node.hpp"
#include "shared/testing/ws_client.hpp"

namespace spoke::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(FirstSteps, OneMachineAsksAnAgentOnAnother) {
  const TestNode a;
  const TestNode b;
  const auto up =
      a.spawn({"up", "--name", "ada", "--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"});
  up->await_output("Ctrl-C stops it");

  const Finished invite = a.spoke({"invite"});
  EXPECT_THAT(invite.out, StartsWith("https://127.0.0.1:"));
  EXPECT_THAT(invite.err, HasSubstr("Only this machine"));
  output_of(b.spoke({"join", output_of(invite), "--name", "ben"}));
  output_of(b.spoke({"agent", "add", "shout", "--others", "read", "--", "tr", "a-z", "A-Z"}));

  EXPECT_EQ(output_of(a.spoke({"ask", "shout", "hello from a"})), "HELLO FROM A");
  up->signal(SIGINT);
  EXPECT_EQ(up->wait().code, 0);
}

TEST(FirstSteps, WorkOverIpv6AndInPathsWithSpacesAndAccents) {
  if (read_file("/proc/net/if_inet6").value_or("").empty()) GTEST_SKIP() << "there is no IPv6 here";
  const Scratch files;
  const Environment zoe{{"SPOKE_HOME", files / "Zoé's état"}};
  const std::string file = files.write("mon été/résumé 1.txt", "reçu");
  const Path project = Path(file).parent_path();
  Child up(
      {built("spoke"), "up", "--name", "zoe", "--listen", "[::1]:0", "--http-listen", "[::1]:0"},
      zoe);
  up.await_output("Ctrl-C stops it");
  const TestNode ben;

  EXPECT_THAT(output_of(ben.spoke(
                  {"join", output_of(run({built("spoke"), "invite"}, zoe)), "--name", "ben"})),
              HasSubstr("https://[::1]:"));
  ben.json({"agent", "add", "show", "--cwd", project, "--others", "read", "--", "sh", "-c",
            R"(pwd; cat "${SPOKE_ATTACHMENTS:?}"/*)"});
  EXPECT_EQ(output_of(run({built("spoke"), "ask", "show", "this", "--attach", file}, zoe)),
            project.string() + "\nreçu");

  const std::string id = ben.json({"history", "@zoe+show"})["messages"][0]["artifacts"][0]["id"];
  output_of(run({"sh", "-c", R"(cd "$0" && spoke artifact get "$1")", files.path(), id}, zoe));
  EXPECT_EQ(files.read("résumé 1.txt"), "reçu");
  output_of(run({built("spoke-hub"), "backup", "--data", files / "Zoé's état/hub", "--to",
                 files / "copie à part"}));
  EXPECT_TRUE(std::filesystem::exists(files / "copie à part/hub.db"));
  up.signal(SIGINT);
  EXPECT_EQ(up.wait().code, 0);
}

TEST(FirstSteps, TakeAnInviteAsItWasPasted) {
  const TestHub hub;
  const auto pasted = [&] { return " Join at \"" + hub.invite() + "\".\r\n"; };

  EXPECT_EQ(TestNode().json({"join", pasted(), "--name", "ada", "--no-start"})["member"]["name"],
            "ada");
  EXPECT_THAT(output_of(TestNode().spoke({"join", "-", "--name", "ben", "--no-start"}, pasted())),
              HasSubstr("as ben"));
  EXPECT_EQ(Api{hub.url()}.call("invites.accept",
                                {{"invite", pasted()}, {"name", "cy"}})["member"]["name"],
            "cy");
  EXPECT_THAT(TestNode().spoke({"join", pasted(), "--name", "ada"}).err,
              HasSubstr("spoke invite --self"));
}

TEST(FirstSteps, WarnOfAnAgentWhoseCliIsNotInstalled) {
  const Scratch nothing;
  const TestHub hub;
  const TestNode ben(hub, "ben", {{"PATH", nothing.path()}});

  const Finished added = ben.spoke({"agent", "add", "builder", "--provider", "claude"});

  EXPECT_EQ(added.code, 0);
  EXPECT_THAT(added.err, HasSubstr("Claude Code is not on PATH"));
}

TEST(FirstSteps, AnAppFollowsTheAnswerLive) {
  const TestHub hub;
  const TestNode ben(hub, "ben");
  ben.add_agent("shout", "tr a-z A-Z");
  const Api ada = hub.join("ada");
  WsClient reader(ada);
  reader.call("events.subscribe");

  const std::string run = ada.ask("general", "@shout hi");

  EXPECT_EQ(reader.next_event("assistant.delta")["payload"]["delta"], "@SHOUT HI");
  EXPECT_EQ(reader.next_event("run.completed")["runId"], run);
}

}  // namespace
}  // namespace spoke::testing
