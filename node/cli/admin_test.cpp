#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

struct Administering : ::testing::Test {
  Administering() {
    ada.join(hub.invite({"--role", "admin"}), "ada");
    ada.start();
    ada.await_state("online");
  }

  std::string say(const Words& words) const { return output_of(ada.spoke(words)); }

  Scratch files;
  TestHub hub;
  TestNode ada{{{"BROWSER", files / "a browser"}}};
};

TEST_F(Administering, ChangesAChannelAndDeletesItOnlyWhenTold) {
  say({"channel", "create", "ops"});
  say({"channel", "edit", "ops", "--name", "alerts", "--topic", "what broke"});
  EXPECT_THAT(say({"channel", "list"}), AllOf(HasSubstr("alerts"), HasSubstr("what broke")));

  say({"channel", "archive", "alerts"});
  EXPECT_THAT(say({"channel", "list"}), Not(HasSubstr("alerts")));
  EXPECT_THAT(ada.spoke({"send", "alerts", "hi"}).err, HasSubstr("is archived"));

  EXPECT_EQ(ada.spoke({"channel", "delete", "alerts"}).code, 2);
  EXPECT_THAT(say({"channel", "list", "--all"}), HasSubstr("alerts"));
  say({"channel", "delete", "alerts", "--yes"});
  EXPECT_THAT(say({"channel", "list", "--all"}), Not(HasSubstr("alerts")));
}

TEST_F(Administering, ListsAndEndsOnesSignIns) {
  const Api one = hub.sign_in("ada");
  const Api other = hub.sign_in("ada");
  const std::string id = one.call("sessions.list")["sessions"][0]["id"];
  EXPECT_THAT(say({"sign-in", "list"}), HasSubstr(id));
  EXPECT_EQ(ada.spoke({"sign-in", "revoke"}).code, 2);

  say({"sign-in", "revoke", id});
  EXPECT_THAT(one.attempt("hub.status"), FailsWith(Errc::unauthorized));
  other.call("hub.status");

  EXPECT_EQ(say({"sign-in", "revoke", "--all"}), "Sign-ins ended: 1");
  EXPECT_THAT(other.attempt("hub.status"), FailsWith(Errc::unauthorized));
}

TEST_F(Administering, MarksTheUsageOfAnAgentThatIsGone) {
  ada.add_agent("echo", "cat");
  say({"ask", "echo", "hello"});
  EXPECT_THAT(say({"usage"}), AllOf(HasSubstr("echo"), Not(HasSubstr("former"))));
  say({"agent", "remove", "echo"});
  EXPECT_THAT(say({"usage"}), HasSubstr("echo (former)"));
}

TEST_F(Administering, ShowsWhatHappenedToAMessageInItsHistory) {
  const std::string id = ada.json({"send", "general", "frist"})["message"]["id"];
  say({"message", "edit", id, "first"});
  say({"message", "pin", id});
  say({"message", "react", id, "ok"});
  say({"message", "forward", id, "general"});
  EXPECT_THAT(say({"history", "general", "--ids", "--pinned"}),
              AllOf(HasSubstr(id), HasSubstr("edited  pinned  ok 1\n  first"),
                    Not(HasSubstr("forwarded"))));
  say({"message", "delete", id});
  EXPECT_THAT(say({"history", "general"}),
              AllOf(HasSubstr("forwarded from ada"), Not(HasSubstr("edited"))));
}

TEST_F(Administering, EndsTheAccessOfKeysMembersAndInvites) {
  const Api key{hub.url(), say({"key", "create", "ci", "--role", "viewer"})};
  EXPECT_EQ(key.call("hub.status")["role"], "viewer");
  say({"key", "revoke", "ci"});
  EXPECT_THAT(key.attempt("hub.status"), FailsWith(Errc::unauthorized));

  const Api ben = hub.join("ben");
  say({"member", "role", "ben", "viewer"});
  EXPECT_EQ(ben.call("hub.status")["role"], "viewer");
  say({"member", "remove", "ben"});
  EXPECT_THAT(say({"member", "list"}), AllOf(HasSubstr("ada"), Not(HasSubstr("ben"))));

  const std::string invite = ada.json({"invite"})["id"];
  EXPECT_THAT(say({"invite", "list"}), HasSubstr(invite));
  say({"invite", "revoke", invite});
  EXPECT_EQ(say({"invite", "list"}), "There are none.");
  EXPECT_THAT(say({"node", "list"}), HasSubstr("yes"));
}

TEST_F(Administering, RetriesARunAndAuditsBoth) {
  ada.add_agent("flaky", "test -e tried && echo fine || { touch tried; exit 1; }");
  const Api ben = hub.join("ben");
  const std::string first = ben.ask("general", "@flaky go");
  ASSERT_EQ(ben.await_end(first)["status"], "failed");

  const std::string second = ada.json({"run", "retry", first})["run"]["id"];

  EXPECT_EQ(ben.await_end(second)["text"], "fine\n");
  EXPECT_THAT(say({"audit"}), AllOf(HasSubstr(first), HasSubstr(second)));
}

TEST_F(Administering, OpensABrowserOnAOneUseLinkThatIsNotInItsArguments) {
  const std::string seen = files / "seen";
  must(write_file(files / "a browser", "#!/bin/sh\n{ echo \"$@\"; cat \"$1\"; } >'" + seen +
                                           ".new' && mv '" + seen + ".new' '" + seen + "'\n"));
  std::filesystem::permissions(files / "a browser", std::filesystem::perms::owner_all);

  const std::string link = say({"open"});

  EXPECT_THAT(link, StartsWith(hub.url() + "/join#"));
  await("the browser", [&] { return read_file(seen).has_value(); });
  EXPECT_THAT(must(read_file(seen)),
              AllOf(StartsWith(ada.home() + "/sign-in.html\n"), HasSubstr("url=" + link)));
  const Api browser{hub.url()};
  EXPECT_EQ(browser.call("invites.accept", {{"invite", link}})["member"]["name"], "ada");
  EXPECT_THAT(browser.attempt("invites.accept", {{"invite", link}}), FailsWith(Errc::unauthorized));
}

}  // namespace
}  // namespace spoke::testing
