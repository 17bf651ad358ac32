#include "hub/methods/table.hpp"
#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

// Written apart from the method table, so that a new method or a changed role has to be meant.
// A viewer's methods that change something act on the viewer's own things alone.
const std::string kOpen = "hub.identify invites.accept invites.preview";
const std::map<Role, std::string> kLeastRoles{
    {Role::viewer,
     "agents.delete agents.get agents.list agents.report approvals.list approvals.request "
     "artifacts.download artifacts.get artifacts.list artifacts.read audit.list channels.get "
     "channels.join channels.leave channels.list events.list events.subscribe hub.status inbox.ack "
     "inbox.list instructions.get invites.create invites.list invites.revoke keys.list members.get "
     "members.list messages.get messages.list messages.search nodes.attach nodes.list nodes.revoke "
     "runs.await runs.claim runs.events runs.get runs.list runs.report runs.reportChange "
     "runs.wait tasks.get tasks.list threads.get threads.list tools.invoke tools.list tools.wait "
     "unread.list unread.mark usage.list sessions.list questions.list questions.ask "
     "runs.evidence devices.list devices.revoke devices.register hub.beacon "
     "notifications.get notifications.set notifications.test "
     "triggers.list triggers.get triggers.preview triggers.delete runs.chain runs.markSeen "
     "unread.mentions unread.markSeen instructions.report sessions.revoke sessions.end"},
    {Role::member,
     "agents.reconcile agents.register agents.update approvals.resolve artifacts.append "
     "artifacts.begin artifacts.discard artifacts.upload channels.create channels.open "
     "channels.update messages.delete messages.edit messages.forward messages.pin messages.react "
     "messages.send runs.cancel runs.retry tasks.cancel tasks.claim tasks.complete tasks.create "
     "tasks.fail tasks.progress tasks.retry tasks.update threads.cancel threads.send runs.steer "
     "questions.answer triggers.create triggers.update triggers.fire threads.handOver"},
    {Role::admin,
     "channels.delete hub.share instructions.set keys.create keys.revoke members.remove "
     "members.update tools.allow tools.deny webhooks.create webhooks.list webhooks.delete "
     "audit.access"}};

// The one that ends its caller's credential comes last.
std::vector<std::pair<std::string, Role>> closed_methods() {
  std::vector<std::pair<std::string, Role>> methods;
  for (const Role role : {Role::admin, Role::member, Role::viewer}) {
    for (const auto& name : split(kLeastRoles.at(role), " ")) methods.emplace_back(name, role);
  }
  return methods;
}

// A workspace with one of everything, and params that name them for any method.
struct EveryMethod : ::testing::Test, Team {
  EveryMethod() : Team({"--rate-limit", "0"}) {
    const Json channel = ada.call("channels.create", {{"name", "plans"}})["channel"];
    const Json file = ada.call("artifacts.upload", {{"name", "hush"}, {"data", "aHVzaA=="}});
    const Json sent = ada.call("messages.send", {{"channel", "plans"},
                                                 {"text", "@builder hush"},
                                                 {"artifactIds", {file["artifact"]["id"]}}});
    const Json run = sent["runs"][0];
    const Json approval = node.call("approvals.request", {{"runId", run["id"]}, {"key", "k"}});
    params = must(parse_json(R"({"name":"other","text":"x","title":"x","query":"hush","data":"eA==",
      "provider":"command","decision":"allow","role":"viewer","emoji":"x","lease":"x","claim":"x",
      "holder":"x","offset":0,"seq":1,"after":0,"timeoutMs":0,"gone":true,
      "deviceId":"0000-0000-0000-0000-0000-0000"})"));
    params.update({{"channel", channel["id"]},
                   {"artifactId", file["artifact"]["id"]},
                   {"messageId", sent["message"]["id"]},
                   {"threadId", sent["message"]["threadId"]},
                   {"runId", run["id"]},
                   {"agent", run["agentId"]},
                   {"nodeId", run["nodeId"]},
                   {"member", run["requesterId"]},
                   {"approvalId", approval["approval"]["id"]},
                   {"taskId", ada.call("tasks.create", {{"title", "hush"}})["task"]["id"]},
                   {"key", ada.call("keys.create", {{"name", "robot"}})["key"]["id"]},
                   {"trigger", ada.call("triggers.create", {{"name", "nightly"},
                                                            {"agent", "builder"},
                                                            {"channel", "plans"},
                                                            {"text", "hush"}})["trigger"]["id"]},
                   {"inviteId", ada.call("invites.create")["id"]}});
  }

  PlayedNode node{ben, "builder"};
  Json params;
};

TEST(LeastRoles, AreWrittenDownForExactlyTheMethodsThatThereAre) {
  Words listed = split(kOpen, " ");
  for (const auto& [name, role] : closed_methods()) listed.push_back(name);
  Words served;
  for (const hub::Method& method : hub::all_methods()) served.emplace_back(method.name);
  EXPECT_THAT(served, ::testing::UnorderedElementsAreArray(listed));
}

TEST_F(EveryMethod, RefusesTheAnonymousAndTheRemoved) {
  ada.call("members.remove", {{"member", "cy"}});
  const std::string before = whole_log(ada);
  for (const auto& [name, role] : closed_methods()) {
    EXPECT_THAT(Api{hub.url()}.attempt(name, params), FailsWith(Errc::unauthorized)) << name;
    EXPECT_THAT(cy.attempt(name, params), FailsWith(Errc::unauthorized)) << name;
  }
  EXPECT_EQ(whole_log(ada), before);
}

TEST_F(EveryMethod, RefusesExactlyThoseBelowItsRole) {
  for (const Role held : {Role::viewer, Role::member, Role::admin}) {
    const Api caller = admit(std::string(name_of(held)), std::string(name_of(held)));
    for (const auto& [name, least] : closed_methods()) {
      const auto refusal = FailsSaying(Errc::forbidden, "needs the role");
      if (held < least) {
        EXPECT_THAT(caller.attempt(name, params), refusal) << name;
      } else {
        EXPECT_THAT(caller.attempt(name),
                    ::testing::AllOf(Not(refusal), Not(FailsWith(Errc::unauthorized))))
            << name;
      }
    }
  }
}

TEST_F(EveryMethod, LetsAViewerChangeNothingOfOthers) {
  const Api viewer = hub.join("vi", "viewer");
  const Json seq = ada.call("hub.status")["seq"];
  for (const auto& [name, role] : closed_methods()) std::ignore = viewer.attempt(name, params);
  EXPECT_THAT(ada.call("events.list", {{"after", seq}})["events"], IsEmpty());
  EXPECT_THAT(column(ada.call("invites.list")["invites"], "id"),
              ::testing::Contains(params["inviteId"]));
}

TEST_F(EveryMethod, ShowsAnotherWorkspacesAdminNothingAndLetsThemChangeNothing) {
  const Json link = hub.invite({"--role", "admin", "--workspace", "elsewhere"});
  const Json joined =
      Api{hub.url()}.call("invites.accept", {{"invite", link}, {"name", "zed"}, {"node", "z"}});
  const Api stranger{hub.url(), joined["token"]};
  const std::string before = whole_log(ada);
  for (const auto& [name, role] : closed_methods()) {
    const auto result = stranger.attempt(name, params);
    EXPECT_THAT(result, Not(FailsWith(Errc::unauthorized))) << name;
    const std::string shown = result ? dump_json(*result) : result.error().message;
    for (const char* secret : {"hush", "aHVzaA", "plans", "builder", "robot", "\"ada\""}) {
      EXPECT_THAT(shown, Not(HasSubstr(secret))) << name;
    }
  }
  EXPECT_EQ(whole_log(ada), before);
}

}  // namespace
}  // namespace spoke::testing
