#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

struct Reading : ::testing::Test, Team {
  Reading() : Team({"--rate-limit", "0"}) {}

  Json post(const std::string& text, const std::string& channel = "general") const {
    return ada.send(channel, text)["message"];
  }

  void edit(const Json& message, const std::string& text) const {
    ada.call("messages.edit", {{"messageId", message["id"]}, {"text", text}});
  }

  void see(const Json& message) const {
    ben.call("unread.markSeen", {{"messageIds", {message["id"]}}});
  }

  Json unread() const { return ben.call("unread.list")["unread"].at(0); }
  Json mentions() const { return column(ben.call("unread.mentions")["messages"], "text"); }
};

TEST_F(Reading, TheMarkStopsAtTheFirstMessageThatWasNotSeen) {
  const Json first = post("one");
  const Json second = post("two");
  const Json third = post("three");

  see(first);
  see(third);

  EXPECT_EQ(unread()["count"], 1);
  EXPECT_EQ(unread()["first"]["id"], second["id"]);
  see(second);
  EXPECT_EQ(unread()["count"], 0);
  EXPECT_GE(unread()["readSeq"], third["seq"]);
}

TEST_F(Reading, AMentionIsCountedHoweverMuchFollowsIt) {
  const Json mention = post("@ben look");
  Json last;
  for (int n = 0; n < 510; ++n) last = post("more");

  see(last);

  EXPECT_GE(unread()["readSeq"], mention["seq"]);
  EXPECT_EQ(unread()["mentions"], 1);
  see(mention);
  EXPECT_EQ(unread()["mentions"], 0);
}

TEST_F(Reading, MentionsFollowEditsAndDeletions) {
  const Json plain = post("for nobody");
  const Json everyone = post("@all hello");
  const Json named = post("@ben hello");
  see(plain);
  see(named);

  edit(plain, "@ben after all");
  edit(named, "@ben hello again");

  EXPECT_THAT(mentions(), ElementsAre("@all hello", "@ben after all"));
  edit(plain, "for nobody again");
  ada.call("messages.delete", {{"messageId", everyone["id"]}});
  EXPECT_THAT(mentions(), IsEmpty());
  EXPECT_EQ(unread()["mentions"], 0);
}

TEST_F(Reading, AMentionInOthersDmIsNeitherListedNorMarked) {
  const Json hidden = post("about @ben and @all", "@cy");

  see(hidden);

  EXPECT_THAT(mentions(), IsEmpty());
  EXPECT_THAT(whole_log(ben), Not(HasSubstr(hidden["channelId"].get<std::string>())));
  EXPECT_THAT(ada.call("unread.mentions")["messages"], IsEmpty());
}

TEST_F(Reading, AThreadKeepsItsPlaceThroughTwoDeletedStarts) {
  const Json first = post("first");
  post("later");
  const auto reply = [&](const char* text) {
    return ada.call("threads.send", {{"threadId", first["threadId"]}, {"text", text}})["message"];
  };
  const Json second = reply("second");
  reply("third");

  for (const Json& each : {first, second}) ada.call("messages.delete", {{"messageId", each["id"]}});

  const Json page = ben.call("threads.list", {{"channel", "general"}, {"limit", 1}});
  EXPECT_THAT(column(page["threads"], "preview"), ElementsAre("third"));
  EXPECT_EQ(page["threads"][0]["startDeleted"], true);
  const Json next =
      ben.call("threads.list", {{"channel", "general"}, {"cursor", page["nextCursor"]}});
  EXPECT_THAT(column(next["threads"], "preview"), ElementsAre("later"));
}

}  // namespace
}  // namespace spoke::testing
