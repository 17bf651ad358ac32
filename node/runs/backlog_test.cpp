#include "node/runs/backlog.hpp"

#include "shared/api/frames.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

using namespace spoke::testing;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

struct BacklogTest : ::testing::Test {
  // Reports and acknowledges everything, and gives the answer that the hub would then have.
  std::string deliver() {
    while (true) {
      const ReportParams report = backlog.next_report(run);
      if (report.events.empty()) return answer;
      EXPECT_EQ(report.offset, delivered);
      const std::string frame = request_frame("1", {"runs.report", encode(report)});
      EXPECT_LE(std::ssize(frame), kLeastRequestBytes);
      for (const ReportedEvent& each : report.events) {
        const RunEvent event = must(decode_run_event(each.event, each.payload));
        if (const auto* delta = std::get_if<AssistantDelta>(&event)) apply_delta(answer, *delta);
      }
      delivered += std::ssize(report.events);
      backlog.acknowledge(report.events.size());
    }
  }

  std::string shown_at(Activity activity) const {
    Backlog other(activity, {});
    other.add(ToolStarted{"1", "Read", "secret input"});
    other.add(ToolCompleted{"1", true, "secret result"});
    other.add(ExecStarted{"2", "make test"});
    other.add(ExecOutput{"2", "stdout", "secret output"});
    other.add(ExecCompleted{.exec_id = "2"});
    return dump_json(encode(other.whole_report(run).events));
  }

  RunId run{"run_1"};
  Backlog backlog{Activity::output, {}};
  std::int64_t delivered = 0;
  std::string answer;
};

TEST_F(BacklogTest, JoinsTextThatIsUnsentButNeverChangesWhatWasSent) {
  backlog.add(AssistantDelta{"a"});
  backlog.add(AssistantDelta{"b"});
  const ReportParams first = backlog.next_report(run);
  backlog.add(AssistantDelta{"c"});
  const ReportParams again = backlog.next_report(run);

  ASSERT_THAT(first.events, SizeIs(1));
  ASSERT_THAT(again.events, SizeIs(2));
  EXPECT_EQ(again.events[0].payload, first.events[0].payload);
  EXPECT_EQ(deliver(), "abc");
}

TEST_F(BacklogTest, FitsEveryReportIntoTheSmallestRequestAndCutsBetweenCharacters) {
  std::string text(300'000, '\x01');
  for (int i = 0; i < 20'000; ++i) text += "大";
  backlog.add(AssistantDelta{text});
  backlog.add(ExecStarted{text, text});
  backlog.add(ExecOutput{text, "stdout", text});
  backlog.add(ToolStarted{text, text, text});
  backlog.add(ToolCompleted{text, true, text});

  EXPECT_TRUE(deliver() == text);
}

TEST_F(BacklogTest, KeepsOnlyTheLatestRewriteThatIsUnsent) {
  backlog.add(AssistantDelta{"sent"});
  backlog.next_report(run);

  for (int i = 0; i < 100; ++i) backlog.add(AssistantDelta{"draft", true});
  backlog.add(AssistantDelta{"final", true});

  const ReportParams report = backlog.whole_report(run);
  ASSERT_THAT(report.events, SizeIs(2));
  EXPECT_EQ(report.events[0].payload["delta"], "sent");
  EXPECT_EQ(deliver(), "final");
}

TEST_F(BacklogTest, RefusesTextPastTheAnswersLimitWhichARewriteStartsAgain) {
  backlog = Backlog(Activity::none, {.answer_bytes = 4});

  EXPECT_TRUE(backlog.add(AssistantDelta{"abcd"}));
  EXPECT_FALSE(backlog.add(AssistantDelta{"e"}));
  EXPECT_EQ(deliver(), "abcd");
  EXPECT_TRUE(backlog.add(AssistantDelta{"wxyz", true}));
  EXPECT_EQ(deliver(), "wxyz");
}

TEST_F(BacklogTest, RevealsWhatTheOwnerChose) {
  EXPECT_EQ(shown_at(Activity::none), "[]");
  EXPECT_THAT(shown_at(Activity::commands), HasSubstr("make test"));
  EXPECT_THAT(shown_at(Activity::commands), Not(HasSubstr("secret")));
  for (const char* text : {"secret input", "secret result", "secret output"}) {
    EXPECT_THAT(shown_at(Activity::output), HasSubstr(text));
  }
}

TEST_F(BacklogTest, SaysWhereItStopsKeepingOutput) {
  backlog.add(ExecOutput{"1", "stdout", std::string(5 * kMiB, 'a')});
  backlog.add(ExecOutput{"1", "stdout", "more"});

  const auto events = backlog.whole_report(run).events;
  EXPECT_THAT(events, SizeIs(4 * kMiB / (16 * kKiB)));
  EXPECT_TRUE(events.back().payload["output"].get<std::string>().ends_with("left out]\n"));
}

TEST_F(BacklogTest, LeavesOutToolsButNotTheAnswerWhileTooManyEventsWait) {
  for (int i = 0; i < 10'100; ++i) backlog.add(ToolStarted{"1", "Read"});
  backlog.add(AssistantDelta{"done"});

  EXPECT_EQ(deliver(), "done");
  EXPECT_EQ(delivered, 10'001);
  backlog.add(ToolStarted{"2", "Read"});
  EXPECT_THAT(backlog.next_report(run).events, SizeIs(1));
}

TEST_F(BacklogTest, GoesOnFromAStoredReport) {
  backlog.add(AssistantDelta{"before "});
  deliver();
  backlog.add(AssistantDelta{"after"});
  const ReportParams stored = backlog.whole_report(run);

  backlog = Backlog(Activity::none, {});
  backlog.restore(stored);

  EXPECT_EQ(deliver(), "before after");
}

}  // namespace
}  // namespace spoke::node
