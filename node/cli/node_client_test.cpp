#include <csignal>

#include "node/daemon/team_fixture.hpp"

// A command's way to its own node.
namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

struct OwnNode : TeamWithNode {
  // The hub stores the message, but its answer never reaches the node.
  std::unique_ptr<Child> waiting(const Words& command) {
    proxy.discard(FaultyProxy::Way::to_client);
    auto child = ben.spawn(command);
    await("the hub has it", [&] { return !ada.texts("general").empty(); });
    return child;
  }

  Json address() const { return must(parse_json(must(read_file(address_file)))); }

  Path address_file = Path(ben.home()) / "node.json";
};

TEST_F(OwnNode, ProvesItselfBeforeACommandOrARunSendsItsToken) {
  ben.add_agent("lost", R"(SPOKE_NODE_URL=$(cat) spoke send general hello 2>&1; true)");
  FaultyProxy taken(hub.port());  // Another program, which takes both plain HTTP and TLS.
  const std::string url = "http://" + taken.address();

  EXPECT_THAT(output_of(ben.spoke({"ask", "lost", url})), HasSubstr("does not answer"));

  const Json real = address();
  Json moved = real;
  moved["url"] = url;
  must(write_file(address_file, dump_json(moved)));
  const std::size_t before = taken.recorded().size();
  const auto command = ben.spawn({"call", "hub.status"});
  await("it has tried that port", [&] { return taken.recorded().size() > before; });
  must(write_file(address_file, dump_json(real)));

  output_of(command->wait());
  EXPECT_THAT(taken.recorded(), AllOf(Not(HasSubstr("spl_")), Not(HasSubstr("spr_"))));
}

TEST_F(OwnNode, OfAnotherVersionTakesNoSettingsButCanBeStopped) {
  Json older = address();
  older.erase("version");
  must(write_file(address_file, dump_json(older)));

  const Finished refused = ben.spoke({"agent", "add", "boxed", "--isolate", "others", "--", "cat"});

  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("spoke stop"));
  EXPECT_THAT(ada.call("agents.list")["agents"], ::testing::IsEmpty());
  ben.json({"stop"});
  EXPECT_EQ(ben.process().wait().code, 0);
}

TEST_F(OwnNode, ThatIsStoppedTellsASenderThatTheMessageIsQueued) {
  const auto sending = waiting({"send", "general", "hello"});

  ben.json({"stop"});

  const Finished sent = sending->wait();
  EXPECT_EQ(sent.code, 0);
  EXPECT_THAT(sent.err, HasSubstr("queued in the outbox"));
  EXPECT_EQ(ben.process().wait().code, 0);
  ben.kill();
  proxy.cut();
  proxy.restore();
  start_node();
  await_outbox();
  EXPECT_THAT(ada.texts("general"), ElementsAre("hello"));
}

constexpr const char* kSend = R"({"channel": "general", "text": "hello"})";

TEST_F(OwnNode, ThatIsKilledLeavesACommandSayingThatItCannotKnow) {
  const auto calling = waiting({"call", "messages.send", kSend});
  ben.kill();
  EXPECT_THAT(calling->wait().err, AllOf(HasSubstr("may have been"), HasSubstr("spoke history")));
}

TEST_F(OwnNode, ThatLosesTheHubLeavesACommandSayingThatItCannotKnow) {
  const auto calling = waiting({"call", "messages.send", kSend});
  proxy.cut();
  EXPECT_THAT(calling->wait().err, AllOf(HasSubstr("may have been"), HasSubstr("spoke history")));
  EXPECT_THAT(ben.spoke({"call", "messages.send", kSend}).err, Not(HasSubstr("may have been")));
}

TEST_F(OwnNode, ThatIsSuspendedIsNamedAsTheCause) {
  ben.process().signal(SIGSTOP);
  for (const char* command : {"status", "doctor", "stop"}) {
    const Finished finished = ben.spoke({command});
    EXPECT_EQ(finished.code, 1);
    EXPECT_THAT(finished.out + finished.err,
                AllOf(HasSubstr("suspended"), HasSubstr("kill -CONT")));
  }
  ben.process().signal(SIGCONT);
  ben.await_state("online");
}

}  // namespace
}  // namespace spoke::testing
