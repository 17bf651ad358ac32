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
