#include <fmt/core.h>

#include "hub/domain/audience.hpp"
#include "hub/domain/capacity.hpp"
#include "hub/domain/chain.hpp"
#include "hub/domain/handles.hpp"
#include "hub/domain/rate_limit.hpp"
#include "hub/domain/search_query.hpp"
#include "hub/domain/waking.hpp"
#include "shared/api/mentions.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::hub {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using testing::FailsSaying;
using testing::FailsWith;
using ::testing::IsEmpty;

const PrincipalId kAda{"ada"};
const PrincipalId kBen{"ben"};
const PrincipalId kBuilder{"builder"};
const PrincipalId kReviewer{"reviewer"};
const PrincipalId kTester{"tester"};

TEST(Mentions, AreNotAddressesPackagesEscapesOrCode) {
  for (const char* text : {"ops@builder.example",
                           "ops@builder",
                           "josé@builder",
                           "@builder.example",
                           "@builder@host",
                           "https://example.test/@builder",
                           "https://example.test/?to=@builder",
                           "(www.example.test?to=@builder)",
                           "[link](/people/@builder)",
                           "@builder/pkg",
                           "\\@builder",
                           "@builder\\_two",
                           "`@builder`",
                           "``a ` @builder``",
                           "```\n@builder\n```",
                           "~~~\n@builder",
                           "    @builder",
                           "@@builder",
                           "@builderé",
                           "@",
                           "@ builder"}) {
    EXPECT_THAT(find_mentions(text), IsEmpty()) << text;
  }
}

TEST(Mentions, StandAmongPunctuationEmphasisAndUnspacedScripts) {
  for (const char* text : {"@builder,",
                           "(@builder)",
                           "@Builder.",
                           "ありがとう@builder",
                           "@builderさん",
                           "@builder @BUILDER",
                           "_@builder_",
                           "**@builder**",
                           "__@builder__",
                           "«@builder»",
                           "@builder's turn",
                           "@builder...",
                           "- @builder",
                           "# @builder",
                           "`code` @builder",
                           "one ` tick @builder",
                           "```\ncode\n```\n@builder",
                           "https://example.test\n@builder",
                           "a\r\n@builder\r\n",
                           "<b>@builder</b>",
                           "awww.@builder"}) {
    EXPECT_THAT(find_mentions(text), ElementsAre("builder")) << text;
  }
}

TEST(Mentions, TakeTheWholeHandleAndKeepTheirOrder) {
  EXPECT_THAT(find_mentions("@builder-two,@my_bot and @a"),
              ElementsAre("builder-two", "my_bot", "a"));
  EXPECT_THAT(find_mentions("@" + std::string(32, 'a')), ElementsAre(std::string(32, 'a')));
  EXPECT_THAT(find_mentions("@" + std::string(33, 'a')), IsEmpty());
}

TEST(Mentions, AreFoundInTheLongestMessageThatIsOneWord) {
  constexpr std::size_t kLongest = std::size_t{256} * 1024;
  EXPECT_THAT(find_mentions(std::string(kLongest, '@') + " @builder"), ElementsAre("builder"));
  std::string word;
  while (word.size() < kLongest) word += "@a,";
  EXPECT_THAT(find_mentions(word), ElementsAre("a"));
  EXPECT_THAT(find_mentions("https://example.test/?" + word), IsEmpty());
}

// Each of these once held the hub's writer for seconds or minutes.
TEST(Mentions, AreFoundInMarkdownThatIsMadeToBeSlow) {
  constexpr std::size_t kHalf = std::size_t{128} * 1024;
  const auto half_of = [](std::string_view piece) {
    std::string text;
    while (text.size() < kHalf) text += piece;
    return text;
  };
  for (const std::string& text :
       {fmt::format("[x]: y\n\n{}a{}", half_of("["), half_of("]")),
        fmt::format("[x]: {}\n{}", half_of("&a;"), half_of("[x]")),
        fmt::format("{}a{}", half_of("- "), half_of("\n")), half_of("[a]\n")}) {
    EXPECT_THAT(find_mentions(text + "\n\n`@code` @builder"), ElementsAre("builder"));
  }
}

TEST(Mentions, TakeOnlyTheFirstBracketsOfALongTextForLinks) {
  const std::string text = "[a](@first) " + std::string(10'000, '[') + "\n\n[b](@last)";
  EXPECT_THAT(find_mentions(text), ElementsAre("last"));
}

TEST(Handles, AreLowerCaseAndOfOneToThirtyTwoPlainCharacters) {
  EXPECT_EQ(clean_handle(" @Ada_2-b ").value(), "ada_2-b");
  EXPECT_TRUE(clean_handle(std::string(32, 'a')));
  EXPECT_THAT(clean_handle(std::string(33, 'a')), FailsSaying(Errc::invalid_request, "1 to 32"));
  for (const char* name : {"", "@", "a b", "a+b", "josé", "All", "spoke"}) {
    EXPECT_THAT(clean_handle(name), FailsWith(Errc::invalid_request)) << name;
  }
}

TEST(Handles, ThatAreTakenComeWithAFreeOneThatFits) {
  const auto taken = [](const std::string& name) { return name.ends_with("-2"); };
  EXPECT_EQ(handle_taken("ada", taken).value().hint, "`ada-3` is free");
  EXPECT_EQ(handle_taken(std::string(32, 'a'), taken).value().hint,
            "`" + std::string(30, 'a') + "-3` is free");
}

TEST(ChannelNames, CannotPoseAsAnId) {
  EXPECT_EQ(clean_channel_name("#DM_ideas").value(), "dm_ideas");
  EXPECT_THAT(clean_channel_name(new_id("channel")), FailsSaying(Errc::invalid_request, "id"));
}

TEST(ChannelNames, OfProjectsAreAlwaysValid) {
  EXPECT_EQ(project_channel_name("My App"), "project-my-app");
  EXPECT_EQ(project_channel_name("Договор Café"), "project-dogovor-cafe");
  EXPECT_EQ(project_channel_name("..."), "project-unnamed");
  EXPECT_NE(project_channel_name("旧版"), project_channel_name("新版"));
  EXPECT_TRUE(clean_channel_name(project_channel_name("旧版")));
  EXPECT_TRUE(clean_channel_name(project_channel_name(std::string(200, 'x'))));
}

Waking from(const PrincipalId& author, PrincipalKind kind, Waking rest) {
  rest.author = {author, author.value, kind};
  rest.agents = {kBuilder, kReviewer};
  return rest;
}

std::vector<PrincipalId> woken_by_ada(const Waking& message) {
  return agents_to_wake(from(kAda, PrincipalKind::member, message));
}

std::vector<PrincipalId> woken_by_builder(const Waking& message) {
  return agents_to_wake(from(kBuilder, PrincipalKind::agent, message));
}

TEST(Waking, ReachesMentionedAgentsButNeverTheAuthor) {
  const Waking message{.mentioned = {kBen, kReviewer, kBuilder, kTester}};
  EXPECT_THAT(woken_by_ada(message), ElementsAre(kReviewer, kBuilder));
  EXPECT_THAT(woken_by_builder(message), ElementsAre(kReviewer));
  EXPECT_THAT(agents_to_wake(from({"spoke"}, PrincipalKind::system, message)), IsEmpty());
}

TEST(Waking, OfEveryoneIsForPeople) {
  EXPECT_THAT(woken_by_ada({.mentions_everyone = true}), ElementsAre(kBuilder, kReviewer));
  EXPECT_THAT(woken_by_builder({.mentions_everyone = true}), IsEmpty());
}

TEST(Waking, InADmReachesOnlyTheOtherParty) {
  EXPECT_THAT(woken_by_ada({.mentioned = {kReviewer}, .parties = {kAda, kBuilder}}),
              ElementsAre(kBuilder));
  EXPECT_THAT(woken_by_ada({.mentions_everyone = true, .parties = {kAda, kBen}}), IsEmpty());
  EXPECT_THAT(woken_by_builder({.parties = {kBuilder, kReviewer}}), ElementsAre(kReviewer));
  EXPECT_THAT(woken_by_builder({.is_answer = true, .parties = {kBuilder, kReviewer}}), IsEmpty());
}

TEST(Waking, ByAFollowUpNeedsAPersonAndOneAgentInTheThread) {
  EXPECT_THAT(woken_by_ada({.thread_agents = {kReviewer}}), ElementsAre(kReviewer));
  EXPECT_THAT(woken_by_ada({.mentioned = {kBen}, .thread_agents = {kReviewer}}), IsEmpty());
  EXPECT_THAT(woken_by_ada({.thread_agents = {kBuilder, kReviewer}}), IsEmpty());
  EXPECT_THAT(woken_by_builder({.thread_agents = {kReviewer}}), IsEmpty());
}

TEST(Audience, MustHoldEveryoneWhomAReaderStandsFor) {
  EXPECT_TRUE(may_see({kAda}, {}));
  EXPECT_TRUE(may_see({kAda, kBuilder}, {kBuilder, kAda}));
  EXPECT_FALSE(may_see({kBen, kBuilder}, {kBuilder, kAda}));
}

TEST(Chain, GathersEachOwnerOnce) {
  const spoke::Run run{.origin_id = kAda, .chain_member_ids = {kAda}, .depth = 2};
  EXPECT_THAT(chain_after(run, kBen).members, ElementsAre(kAda, kBen));
  EXPECT_THAT(chain_after(run, kAda).members, ElementsAre(kAda));
  EXPECT_EQ(chain_after(run, kAda).depth, 2);
}

TEST(Chain, AllowsFiveDeepTwentyRunsAndSixtyUnpromptedAnHour) {
  EXPECT_FALSE(spent_budget({.depth = 4}, 19, {}));
  EXPECT_EQ(spent_budget({.depth = 5}, 5, {}).value().code, "loop_limit");
  EXPECT_EQ(spent_budget({.depth = 1}, 20, {}).value().code, "loop_limit");
  EXPECT_FALSE(spent_hourly_cap(59, {}));
  EXPECT_EQ(spent_hourly_cap(60, {}).value().code, "loop_limit");
}

// A run of the first agent has started and waits for one of the second, and so on. The last run,
// whose id is its place, has not started.
std::vector<OpenRun> line_of_waits(const std::vector<PrincipalId>& agents) {
  std::vector<OpenRun> runs;
  for (const PrincipalId& agent : agents) {
    const std::string place = std::to_string(runs.size());
    OpenRun run{.id = {place}, .agent = agent, .thread = {place}, .started = true};
    if (!runs.empty()) run.awaited_by = runs.back().id;
    runs.push_back(std::move(run));
  }
  runs.back().started = false;
  return runs;
}

TEST(Deadlock, IsSeenInARingOfWaitsOfAnyLength) {
  EXPECT_THAT(deadlocked(line_of_waits({kBuilder, kReviewer, kTester, kBuilder}), {"3"}),
              ElementsAre(RunId{"3"}));
  EXPECT_THAT(deadlocked(line_of_waits({kBuilder, kReviewer, kBuilder}), {"1"}),
              ElementsAre(RunId{"2"}));
  EXPECT_THAT(deadlocked(line_of_waits({kBuilder, kBuilder}), {"1"}), ElementsAre(RunId{"1"}));
  EXPECT_THAT(deadlocked(line_of_waits({kBuilder, kReviewer, kTester}), {"2"}), IsEmpty());
}

TEST(Deadlock, OfOtherRunsFailsNoRunThatHasRoom) {
  auto runs = line_of_waits({kReviewer, kTester, kReviewer});
  runs.push_back({.id = {"apart"}, .agent = kBuilder, .thread = {"apart"}});
  EXPECT_THAT(deadlocked(runs, {"apart"}), IsEmpty());
}

int taken_at_once(TokenBucket& bucket, const RateLimit& limit, TimePoint now) {
  int taken = 0;
  while (taken < 10'000 && !bucket.take(limit, now)) ++taken;
  return taken;
}

constexpr TimePoint kNoon{12h};

TEST(RateLimit, AllowsABurstAndThenItsRate) {
  TokenBucket bucket;
  EXPECT_EQ(taken_at_once(bucket, {}, kNoon), 2000);
  EXPECT_EQ(bucket.take({}, kNoon), 5ms);
  EXPECT_EQ(taken_at_once(bucket, {}, kNoon + 1s), 200);
  EXPECT_EQ(taken_at_once(bucket, {}, kNoon + 1h), 2000);
}

TEST(RateLimit, RefillsAfterTheClockIsSetBack) {
  TokenBucket bucket;
  EXPECT_EQ(taken_at_once(bucket, {2, 3}, kNoon), 3);
  EXPECT_EQ(taken_at_once(bucket, {2, 3}, kNoon - 1h), 0);
  EXPECT_EQ(taken_at_once(bucket, {2, 3}, kNoon - 1h + 1s), 2);
}

TEST(RateLimit, OfZeroIsOff) {
  TokenBucket bucket;
  EXPECT_EQ(taken_at_once(bucket, {0, 1}, kNoon), 10'000);
}

TEST(SearchQuery, KeepsPunctuationOutOfTheIndexAndLooksForItInTheText) {
  const SearchQuery query = parse_search(R"( My_var 100% "two words" " OR )");
  EXPECT_THAT(query.phrases, ElementsAre("My var", "100", "two words", "OR"));
  EXPECT_THAT(query.literals, ElementsAre("my_var", "100%", "\""));
  EXPECT_TRUE(holds_literals(query, "\"100% of MY_VAR"));
  EXPECT_FALSE(holds_literals(query, "\"100 of MY_VAR"));
}

TEST(SearchQuery, TakesEachCharacterOfAnUnspacedScriptAsAWord) {
  EXPECT_EQ(indexed_words("git東京go, naïve"), "git 東 京 go naïve");
  EXPECT_EQ(indexed_words("gitไทยgo"), "git ไ ท ย go");
}

}  // namespace
}  // namespace spoke::hub
