#include "node/daemon/team_fixture.hpp"
#include "shared/base/lists.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/test_ntfy.hpp"
#include "shared/testing/ws_client.hpp"

// Notifications, through a real ntfy server and a stand-in for the desktop's program.
namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

std::string await_approval_id(const Api& api) {
  await("the owner is asked", [&] { return !api.call("approvals.list")["approvals"].empty(); });
  return api.call("approvals.list")["approvals"][0]["id"];
}

struct Notifications : ::testing::Test {
  explicit Notifications(const std::string& long_run = "1h")
      : hub({"--ntfy", ntfy.url(), "--long-run", long_run}) {}

  // Until `release`, no notice comes due, however slow this machine is.
  void hold_back() const {
    open_store(hub).run("UPDATE notification_targets SET notified_at = $1",
                        current_time() + std::chrono::hours(1));
  }

  void release() const { open_store(hub).run("UPDATE notices SET due_at = 0"); }

  // All that were due before a test notification, which is sent for that purpose.
  Words all_so_far() const {
    await("no notice is left",
          [&] { return open_store(hub).get<int>("SELECT COUNT(*) FROM notices") == 0; });
    ben.json({"notify", "test"});
    await("the test arrives",
          [&] { return contains(ntfy.stored("message"), "Your notifications work"); });
    Words messages = ntfy.stored("message");
    std::erase(messages, "Your notifications work");
    return messages;
  }

  TestNtfy ntfy;
  TestHub hub;
  Api ada = hub.join("ada", "admin");
  TestNode ben{hub, "ben"};
  Api as_ben = hub.sign_in("ben");
  std::string topic = output_of(ben.spoke({"notify", "phone"}));
};

TEST_F(Notifications, AnApprovalReachesThePhoneOnceWithALinkToItsCardAndNoneOfItsText) {
  ben.add_agent("builder", "cat", {"--others", "ask"});

  ada.ask("general", "@builder hush");

  const std::string id = await_approval_id(ada);
  EXPECT_THAT(all_so_far(), ElementsAre("builder needs your approval for ada"));
  EXPECT_EQ(ntfy.url() + "/" + ntfy.stored("topic").at(0), topic);
  EXPECT_THAT(ntfy.stored("click").at(0), EndsWith("/w/main/approvals/" + id));
  EXPECT_THAT(ntfy.stored("message || title || click || tags"), Each(Not(HasSubstr("hush"))));
}

TEST_F(Notifications, ABurstBecomesOne) {
  hold_back();
  for (int n = 0; n < 30; ++n) ada.send("general", "@ben again");
  release();

  EXPECT_THAT(all_so_far(), ElementsAre("ada mentioned you, and there is more"));
}

TEST_F(Notifications, AreNotSentForWhatIsSeenOrIsNotForYou) {
  const Api cy = hub.join("cy");
  hold_back();

  as_ben.call("unread.mark", {{"channel", "general"},
                              {"seq", ada.send("general", "@ben read")["message"]["seq"]}});
  ada.call("messages.delete",
           {{"messageId", ada.send("general", "@ben deleted")["message"]["id"]}});
  ada.send("@cy", "@ben is not in this DM");
  as_ben.send("general", "@ben @all from himself");
  ben.add_agent("builder", "cat", {"--others", "ask"});
  output_of(ben.spoke({"ask", "builder", "a quick answer"}));
  ada.ask("general", "@builder denied");
  output_of(ben.spoke({"deny", await_approval_id(ada)}));
  const Json direct = cy.send("@ben", "unread")["message"];
  release();

  EXPECT_THAT(all_so_far(), ElementsAre("cy wrote to you"));
  EXPECT_THAT(ntfy.stored("click").at(0), EndsWith("?m=" + direct["id"].get<std::string>()));
}

TEST_F(Notifications, EndWhenTurnedOffAndComeBackUnderANewTopic) {
  EXPECT_EQ(output_of(ben.spoke({"notify", "phone"})), topic);

  ben.json({"notify", "off"});

  EXPECT_THAT(ben.spoke({"notify", "test"}).err, HasSubstr("spoke notify phone"));
  EXPECT_THAT(output_of(ben.spoke({"notify"})), HasSubstr("Your phone: off"));
  EXPECT_THAT(output_of(ben.spoke({"notify", "phone"})), AllOf(StartsWith(ntfy.url()), Not(topic)));
  ada.call("members.remove", {{"member", "ben"}});
  EXPECT_EQ(open_store(hub).get<int>("SELECT COUNT(*) FROM notification_targets"), 0);
}

struct LongRuns : Notifications {
  LongRuns() : Notifications("1ms") {}
};

TEST_F(LongRuns, TellWhoeverAskedThatTheyHaveEnded) {
  ben.add_agent("builder", "sleep 0.01; cat");

  as_ben.await_end(as_ben.ask("general", "@builder go"));

  EXPECT_THAT(all_so_far(), ElementsAre("builder has finished"));
}

TEST_F(Notifications, AQuestionReachesWhoeverAsked) {
  const Api node = hub.join_as_node("cy");
  WsClient played(node);
  played.call("nodes.attach");
  played.call("agents.register", {{"name", "asking"}, {"provider", "command"}});
  const std::string run = as_ben.ask("general", "@asking go");
  played.call("runs.claim", {{"runId", run}, {"claim", "c"}});

  played.call("questions.ask", {{"runId", run}, {"key", "k"}, {"text", "Which?"}});

  EXPECT_THAT(all_so_far(), ElementsAre("asking has a question for you"));
}

TEST(NotificationsFromTwoHubs, AreSentOnce) {
  const TestNtfy ntfy;
  const TestDatabase database;
  const Words flags{"--database", database.url(), "--beacon", "none", "--ntfy", ntfy.url()};
  TestHub first(flags);
  TestHub second(flags);
  const TestNode ben(first, "ben");
  const Api ada = second.join("ada");
  ben.json({"notify", "phone"});
  ben.add_agent("builder", "cat", {"--others", "ask"});

  ada.ask("general", "@builder go");

  ntfy.await_messages(1);
  ben.json({"notify", "test"});
  EXPECT_THAT(ntfy.await_messages(2),
              ElementsAre("builder needs your approval for ada", "Your notifications work"));
}

TEST(NotificationsOnADesktop, AreOnByThemselvesUntilTurnedOff) {
  const Scratch desk;
  const Path program =
      desk.write("notify-send", "#!/bin/sh\nprintf '%s\\n' \"$@\" >> \"$0.log\"\n");
  std::filesystem::permissions(program, std::filesystem::perms::owner_all);
  const TestHub hub({"--ntfy", "none"});
  const Api ada = hub.join("ada");
  const TestNode ben(hub, "ben",
                     {{"DISPLAY", ":0"}, {"PATH", desk.path().string() + ":/usr/bin:/bin"}});
  const TestNode cy(hub, "cy");
  const Api as_ben = hub.sign_in("ben");
  await("the node has offered its desktop",
        [&] { return !as_ben.call("notifications.get")["desktopNodeIds"].empty(); });

  ada.send("general", "@ben hush");

  await("it is shown", [&] { return lines_of(desk.read("notify-send.log")).size() == 4; });
  EXPECT_THAT(lines_of(desk.read("notify-send.log")),
              ElementsAre("--app-name=Spoke", "--", "ada mentioned you", HasSubstr("/w/main/c/")));
  ben.json({"notify", "desktop", "--off"});
  EXPECT_THAT(as_ben.call("notifications.get")["desktopNodeIds"], IsEmpty());
  EXPECT_THAT(cy.spoke({"notify", "desktop"}).err, HasSubstr("not started from a desktop"));
  EXPECT_THAT(ben.spoke({"notify", "phone"}).err, HasSubstr("--ntfy"));
  EXPECT_THAT(as_ben.attempt("notifications.set", {{"desktop", true}}),
              FailsWith(Errc::invalid_request));
}

}  // namespace
}  // namespace spoke::testing
