#include <atomic>

#include "node/daemon/team_fixture.hpp"
#include "node/link/editing_proxy.hpp"
#include "shared/api/catalogue.hpp"

// A node whose hub is of another version.
namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

struct Versions : ::testing::Test {
  void start(Edit to_hub, Edit to_node) {
    proxy.emplace(hub, std::move(to_hub), std::move(to_node));
    ben.stop();
    proxy->put_in_front_of(ben);
    ben.start();
    ben.await_state("online");
  }

  // Release 1.0.0 names no capability, and lacks all that came with the first.
  void start_with_old_hub() {
    const auto to_hub = [this](Json& frame) {
      if (frame["method"] == "nodes.attach") announced = frame["params"].value("capability", -1);
      if (frame["method"] == "sessions.list") frame["method"] = "sessions.unheard";
    };
    start(to_hub, [](Json& frame) {
      for_each_object(frame, [](Json& object) {
        for (const char* field : {"capability", "othersWords", "fromIsolatedRun", "isolated"}) {
          object.erase(field);
        }
      });
    });
  }

  // Every record has a new field, two run states have new names, and so has one event.
  void start_with_new_hub() {
    const auto edit = [](Json& object) {
      object["colour"] = {{"red", 1}};
      if (object.contains("capability")) object["capability"] = kCapability + 1;
      const Json status = object.value("status", Json());
      if (status == "waiting") object["status"] = "hibernating";
      if (status == "cancelled") object["status"] = "superseded";
      if (status == "ready") object["status"] = "eager";
      if (object.value("event", Json()) == "exec.started") object["event"] = "exec.dreamt";
    };
    start([](Json&) {}, [edit](Json& frame) { for_each_object(frame, edit); });
  }

  std::atomic<Capability> announced = -1;
  TestHub hub;
  Api ada = hub.join("ada", "admin");
  std::optional<EditingProxy> proxy;
  TestNode ben{hub, "ben"};
};

TEST_F(Versions, OnAnOldHubMessagesWorkAndWhatItLacksSaysToUpgrade) {
  start_with_old_hub();
  ben.add_agent("shout", "echo ran >> log", {"--others", "full"});

  EXPECT_EQ(announced, kCapability);
  ben.json({"send", "general", "hello"});
  EXPECT_THAT(ada.texts("general"), ElementsAre("hello"));
  EXPECT_THAT(ben.spoke({"sign-in", "list"}).err, HasSubstr("upgrade the hub"));
  EXPECT_THAT(ben.spoke({"run", "steer", "run_1", "no"}).err, HasSubstr("upgrade the hub"));
  EXPECT_THAT(ben.spoke({"ask", "shout", "hi"}).err,
              AllOf(HasSubstr("hub_too_old"), HasSubstr("upgrade the hub")));
  EXPECT_EQ(ada.await_end(ada.ask("general", "@shout"))["error"]["code"], "hub_too_old");
  EXPECT_EQ(ben.work().read("log"), "");
}

TEST_F(Versions, StatusSaysWhenTheHubsReleaseIsNewer) {
  const auto status_with_hub = [this](const std::string& version) {
    ben.stop();
    proxy.reset();
    proxy.emplace(
        hub, [](Json&) {},
        [version](Json& frame) {
          for_each_object(frame, [&](Json& object) {
            if (object.contains("httpUrl")) object["version"] = version;
          });
        });
    proxy->put_in_front_of(ben);
    ben.start();
    await("it knows the version", [&] {
      return ben.json({"status"})["workspaces"][0].value("hubVersion", Json()) == version;
    });
    return output_of(ben.spoke({"status"}));
  };

  EXPECT_THAT(status_with_hub("100.0.0"),
              AllOf(HasSubstr("newer"), HasSubstr("/install.sh' | sh")));
  EXPECT_THAT(status_with_hub(spoke_version()), Not(HasSubstr("newer")));
  EXPECT_THAT(status_with_hub("0.99.0"), Not(HasSubstr("newer")));
}

TEST_F(Versions, StatusSaysWhenTheHubHasANewerCapability) {
  start_with_new_hub();

  EXPECT_THAT(output_of(ben.spoke({"status"})), HasSubstr("The hub is newer"));
}

TEST_F(Versions, ARunInAnUnknownStateNeitherKeepsTheNodeFromAttachingNorStarts) {
  ben.add_agent("shout", "echo ran >> log; tr a-z A-Z", {});
  const std::string waiting = ada.ask("general", "@shout later");
  ada.await_status(waiting, "waiting");

  start_with_new_hub();

  EXPECT_EQ(output_of(ben.spoke({"ask", "shout", "hi"})), "HI");
  EXPECT_THAT(column(ben.json({"agent", "list"})["agents"], "name"), ElementsAre("shout"));
  EXPECT_EQ(ben.work().read("log"), "ran\n");
  ben.json({"approve", waiting});
  EXPECT_EQ(ada.await_end(waiting)["text"], "@SHOUT LATER");
}

TEST_F(Versions, ARunThatEndsInAnUnknownStateIsStoppedAndEndsItsAsk) {
  start_with_new_hub();
  ben.add_agent("slow", "echo $$ $SPOKE_RUN_ID; " + gate("never"));
  const auto ask = ben.spawn({"ask", "slow", "go"});
  ask->await_output("\n");
  const Words said = split(ask->out(), " \n");

  hub.sign_in("ben").call("runs.cancel", {{"runId", said.at(1)}});

  await_exit(std::stoi(said.at(0)));
  const Finished finished = ask->wait();
  EXPECT_EQ(finished.code, 1);
  EXPECT_THAT(finished.err, HasSubstr(said.at(1)));
}

// Here because the proxy can lose one answer: the hub has the request, and the node cannot know.
TEST_F(Versions, AnAskThatIsInterruptedBeforeItsAnswerComesIsCancelled) {
  const auto losing = std::make_shared<std::atomic<bool>>(true);
  start([](Json&) {},
        [losing](Json& frame) {
          if (!*losing || frame["type"] != "res" || !frame["payload"].contains("message")) return;
          frame = must(parse_json(response_frame(frame["id"], fail(Errc::unavailable, "lost"))));
        });
  ben.add_agent("slow", "echo $$ > pid; " + gate("never"));
  const auto ask = ben.spawn({"ask", "slow", "go"});
  await("it runs", [&] { return ben.work().read("pid").ends_with('\n'); });

  ask->signal(SIGINT);
  EXPECT_EQ(ask->wait().code, 1);
  EXPECT_EQ(ben.json({"status"})["workspaces"][0]["queued"], 1);
  *losing = false;

  await_exit(std::stoi(ben.work().read("pid")));
  EXPECT_THAT(column(ben.json({"run", "list"})["runs"], "status"), ElementsAre("cancelled"));
}

TEST_F(Versions, AResultThatCannotBeReadSaysToUpgrade) {
  start([](Json&) {},
        [](Json& frame) { for_each_object(frame, [](Json& each) { each.erase("originId"); }); });
  const TestNode cy(hub, "cy");
  cy.add_agent("echo", "cat");
  ada.await_end(ada.ask("general", "@echo"));

  EXPECT_THAT(ben.spoke({"usage"}).err, AllOf(HasSubstr("originId"), HasSubstr("upgrade the hub")));
}

}  // namespace
}  // namespace spoke::testing
