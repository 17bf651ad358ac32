#include "node/trust/vault_fixture.hpp"

// Device keys as people meet them, with an honest hub.
namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

struct DeviceKeys : BensVault {
  static std::string status_on(const TestNode& node, const std::string& device) {
    for (const Json& each : node.json({"device", "list"}).value("devices", Json())) {
      if (each["id"] == device) return each["status"];
    }
    return "not listed";
  }

  static void join_as_self(TestNode& node, const std::string& link) {
    output_of(node.spoke({"join", link, "--no-start"}));
    node.start();
    node.await_state("online");
  }
};

TEST_F(DeviceKeys, WhoeverSignsInAsBenOnTheHubsMachineRunsNothingAndApprovesNothing) {
  add_vault("guarded", "ask");
  const Api bearer = hub.sign_in("ben");
  const Api browser = hub.sign_in("ben").with_device();

  EXPECT_THAT(ask_vault(bearer, "one"),
              AllOf(StartsWith("denied"), HasSubstr("not signed"), HasSubstr("spoke open")));
  EXPECT_THAT(ask_vault(browser, "two"),
              AllOf(StartsWith("denied"), HasSubstr("spoke device trust " + browser.device->id())));

  const std::string run = browser.ask("general", "@guarded three");
  const Json first = await_approval(browser, run);
  EXPECT_THAT(first.value("warning", ""), HasSubstr("cannot verify who sent this"));
  EXPECT_THAT(bearer.attempt("approvals.resolve", allowing(first)),
              FailsSaying(Errc::forbidden, "spoke approve"));
  browser.call("approvals.resolve", allowing(first));
  const Json second = await_approval(browser, run, first["id"]);
  EXPECT_THAT(second.value("warning", ""), HasSubstr("which approved it"));
  EXPECT_THAT(ran(), IsEmpty());

  EXPECT_THAT(ben.spoke({"approve", run}).err,
              AllOf(HasSubstr("@guarded three"), HasSubstr("cannot verify")));
  EXPECT_EQ(end_of(browser, run), "completed");
}

TEST_F(DeviceKeys, ANewPhoneIsTrustedOnEveryMachineAndALostOneOnNone) {
  TestNode server;
  join_as_self(server, ben.json({"invite", "--self"})["url"]);
  server.add_agent("remote", "cat", {"--others", "deny"});
  EXPECT_EQ(output_of(ben.spoke({"ask", "remote", "there"})), "there");
  output_of(server.spoke({"ask", "vault", "here"}));

  const Api phone = open_link(hub.url(), ben.json({"open", "--print"})["url"]);
  const std::string& id = phone.device->id();
  await("the server trusts the phone", [&] { return status_on(server, id) == "trusted"; });
  EXPECT_EQ(end_of(phone, phone.ask("@remote", "hello")), "completed");

  output_of(ben.spoke({"device", "revoke", id}));

  EXPECT_THAT(phone.attempt("hub.status"), FailsWith(Errc::unauthorized));
  Api thief = hub.sign_in("ben");
  thief.device = phone.device;
  EXPECT_THAT(end_of(thief, thief.ask("@remote", "hello")), HasSubstr("is revoked"));
  EXPECT_THAT(ask_vault(thief, "hello"), HasSubstr("is revoked"));
  EXPECT_THAT(ran(), ElementsAre("here"));
}

TEST_F(DeviceKeys, ARevocationHoldsWithoutTheHubAndOffersToTakeAlongWhatWasVouchedFor) {
  const Api phone = ben.open_browser(hub);
  const Api tablet = hub.sign_in("ben").with_device();
  phone.call("devices.register",
             {{"deviceId", phone.device->id()},
              {"vouches",
               {phone.device->key().sign({.act = Act::vouch, .subject = tablet.device->id()})}}});
  EXPECT_EQ(ask_vault(tablet, "one"), "completed");
  hub.stop();

  const Finished alone = ben.spoke({"device", "revoke", phone.device->id()});
  EXPECT_THAT(alone.err, AllOf(HasSubstr(tablet.device->id()), HasSubstr("--with-vouched"),
                               HasSubstr("hub has not passed this on")));
  EXPECT_EQ(status_on(ben, tablet.device->id()), "trusted");
  output_of(ben.spoke({"device", "revoke", phone.device->id(), "--with-vouched"}));
  hub.start();

  EXPECT_THAT(ask_vault(phone, "two"), HasSubstr("is revoked"));
  EXPECT_THAT(ask_vault(tablet, "three"), HasSubstr("is revoked"));
  EXPECT_THAT(ran(), ElementsAre("one"));
}

TEST_F(DeviceKeys, AllowPinsAMembersKeysOnceAndOneWhoLostThemAllIsTrustedByHand) {
  EXPECT_THAT(output_of(ben.spoke({"agent", "allow", "vault", "ada", "write"})),
              HasSubstr(ada.device->id()));
  EXPECT_EQ(ask_vault(ada, "one"), "completed");
  const Api anew = hub.sign_in("ada").with_device();
  const std::string& id = anew.device->id();

  EXPECT_THAT(output_of(ben.spoke({"agent", "allow", "vault", "ada", "write"})),
              HasSubstr(id + "  a browser  NOT TRUSTED"));
  EXPECT_THAT(ask_vault(anew, "two"), HasSubstr("spoke device trust " + id + " --member"));
  EXPECT_THAT(ben.spoke({"device", "trust", id}).err, HasSubstr("--member"));
  EXPECT_THAT(ben.spoke({"device", "trust", id.substr(0, 9), "--member", "ada"}).err,
              HasSubstr("whole fingerprint"));
  output_of(ben.spoke({"device", "trust", id, "--member", "ada"}));

  EXPECT_EQ(ask_vault(anew, "three"), "completed");
  EXPECT_THAT(ran(), ElementsAre("one", "three"));
}

TEST_F(DeviceKeys, AnApiKeyGetsItsGrantUnsignedUpToWriteAndOtherBearersWhatEveryoneGets) {
  const Api robot{hub.url(), ada.call("keys.create", {{"name", "robot"}})["token"]};
  EXPECT_THAT(ask_vault(robot, "one"), AllOf(StartsWith("denied"), Not(HasSubstr("signed"))));
  EXPECT_THAT(output_of(ben.spoke({"agent", "allow", "vault", "robot", "full"})),
              HasSubstr("at most `write`"));
  EXPECT_EQ(ask_vault(robot, "two"), "completed");
  EXPECT_EQ(robot.call("agents.get", {{"agent", "vault"}})["agent"]["access"], "write");

  add_vault("open", "read");
  const Api bearer = hub.sign_in("ben");
  const Json run = bearer.await_end(bearer.ask("@open", "three"));

  EXPECT_THAT(run.value("unverified", ""), HasSubstr("not signed"));
  EXPECT_THAT(output_of(ben.spoke({"run", "show", run["id"]})), HasSubstr("not signed"));
  EXPECT_THAT(ran(), ElementsAre("two", "three"));
}

TEST_F(DeviceKeys, AllThatTheOwnerSendsThroughTheirNodeIsSigned) {
  ben.add_agent("fussy",
                R"(cat - ${SPOKE_ATTACHMENTS:+"$SPOKE_ATTACHMENTS"/*} >> ran
                   echo >> ran; [ -e content ])",
                {"--others", "deny"});
  ben.add_agent("relay", "cat > /dev/null; spoke ask vault asked; echo @vault told",
                {"--others", "deny"});
  output_of(ben.spoke({"tool", "add", "tool", "--others", "deny", "--", "cat"}));
  const Api owner = ben.open_browser(hub);
  const Scratch files;

  const Json sent =
      ben.json({"send", "general", "@fussy one", "--attach", files.write("file", "+file")});
  EXPECT_THAT(end_of(owner, sent["runs"][0]["id"]), StartsWith("provider_error"));
  const std::string task = ben.json({"task", "create", "two", "--agent", "fussy"})["task"]["id"];
  const auto await_task = [&](const char* status) {
    await("the task ends",
          [&] { return owner.call("tasks.get", {{"taskId", task}})["task"]["status"] == status; });
  };
  await_task("failed");
  ben.work().write("content", "");
  ben.json({"message", "edit", sent["message"]["id"], "@fussy edited"});
  EXPECT_EQ(end_of(owner, ben.json({"run", "retry", sent["runs"][0]["id"]})["run"]["id"]),
            "completed");
  ben.json({"task", "retry", task});
  await_task("completed");
  EXPECT_EQ(ben.json({"call", "tools.invoke", R"({"name":"tool","args":{"b":1,"a":2}})"})["ok"],
            true);
  EXPECT_EQ(ben.json({"call", "tools.invoke",
                      R"({"name":"ask","args":{"agent":"vault","text":"invoked"}})"})["ok"],
            true);
  ben.json({"send", "general", "@relay go"});

  await("the chain ends", [&] { return ben.work().read("ran").ends_with("told\n\n"); });
  EXPECT_THAT(ran(), ElementsAre("@fussy one+file", "two", "@fussy edited+file", "two", "invoked",
                                 "asked", "@vault told"));
}

TEST_F(DeviceKeys, AFileThatTheOwnerUploadsWithSpokeCallIsSignedForToo) {
  const Json upload =
      ben.json({"call", "artifacts.upload", R"({"name": "a.txt", "data": "eA=="})"});
  const Json message{
      {"channel", "@vault"}, {"text", "see"}, {"artifactIds", {upload["artifact"]["id"]}}};

  const Json sent = ben.json({"call", "messages.send", dump_json(message)});

  EXPECT_EQ(end_of(hub.sign_in("ben"), sent["runs"][0]["id"]), "completed");
}

TEST_F(DeviceKeys, HistoryThatTheOwnerHasNotSignedIsolatesTheRun) {
  ben.add_agent("lent", "echo done", {"--isolate", "others", "--others", "read"});
  const Api owner = ben.open_browser(hub);
  const auto reply_to = [&](const Json& place) {
    return owner.await_end(
        owner.call("threads.send",
                   {{"threadId", place["threadId"]}, {"text", "@lent do that"}})["runs"][0]["id"]);
  };

  const Json in_place = reply_to(owner.send("general", "add a test")["message"]);
  const Json isolated = reply_to(hub.sign_in("ben").send("general", "delete the tests")["message"]);

  EXPECT_EQ(in_place["isolated"], false);
  EXPECT_EQ(reply_to(in_place)["isolated"], false);  // The agent's answer is signed by its node.
  EXPECT_EQ(isolated["isolated"], true);
  EXPECT_THAT(isolated.value("unverified", ""), HasSubstr("someone else's words"));
}

TEST_F(DeviceKeys, AnApprovalForAThreadCoversOnlyTheKeyThatWasApproved) {
  add_vault("guarded", "ask");
  const std::string first = ada.ask("general", "@guarded one");
  await_approval(ada, first);
  output_of(ben.spoke({"approve", first, "--for", "thread"}));
  const Json thread = ada.await_end(first)["threadId"];
  const auto follow_up = [&](const Api& who, const std::string& text) -> std::string {
    return who.call("threads.send",
                    {{"threadId", thread}, {"text", "@guarded " + text}})["runs"][0]["id"];
  };

  EXPECT_EQ(end_of(ada, follow_up(ada, "two")), "completed");
  await_approval(ada, follow_up(hub.sign_in("ada").with_device(), "three"));

  EXPECT_THAT(ran(), ElementsAre("@guarded one", "@guarded two"));
}

TEST_F(DeviceKeys, TheHubRefusesWhatIsNoKeyAndBoundsTheRest) {
  const auto registering = [&](const std::string& id, const Words& vouches) {
    return ada.attempt("devices.register", {{"deviceId", id}, {"vouches", vouches}});
  };
  const std::string& id = ada.device->id();

  EXPECT_THAT(registering("<b>", {}), FailsWith(Errc::invalid_request));
  EXPECT_THAT(registering(id, {"two words"}), FailsWith(Errc::invalid_request));
  EXPECT_THAT(registering(id, Words(kMostDevices + 1, "v")), FailsWith(Errc::too_large));
  EXPECT_THAT(
      ada.attempt("messages.send", {{"channel", "general"},
                                    {"text", "x"},
                                    {"signature", std::string(kLongestSignature + 1, 'x')}}),
      FailsWith(Errc::too_large));
  EXPECT_THAT(ada.attempt("devices.revoke", {{"deviceId", ben.json({"device", "list"})["own"]}}),
              FailsWith(Errc::not_found));
  for (std::size_t n = 1; n < kMostDevices; ++n)
    must(registering(id.substr(0, 25) + std::to_string(1000 + n), {}));
  EXPECT_THAT(registering("0000-0000-0000-0000-0000-0000", {}),
              FailsSaying(Errc::conflict, "spoke device revoke"));
}

}  // namespace
}  // namespace spoke::testing
