#include "node/runs/event_buffer.hpp"

#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

using namespace spoke::testing;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

ReportParams on_the_wire(const EncodedReport& report) {
  return must(decode<ReportParams>(encode(report)));
}

struct EventBufferTest : ::testing::Test {
  // Reports and acknowledges everything, and gives the answer that the hub would then have.
  std::string deliver() {
    while (true) {
      const ReportParams report = on_the_wire(buffer.next_report(run));
      if (report.events.empty()) return answer;
      EXPECT_EQ(report.offset, delivered);
      constexpr std::int64_t kFraming = 256;  // The request's type, id and method.
      EXPECT_LE(std::ssize(as_json_text(report).text) + kFraming, kLeastRequestBytes);
      for (const ReportedEvent& each : report.events) {
        const RunEvent event = must(decode_run_event(each.event, each.payload));
        if (const auto* delta = std::get_if<AssistantDelta>(&event)) apply_delta(answer, *delta);
      }
      delivered += std::ssize(report.events);
      buffer.acknowledge(report.events.size());
    }
  }

  std::string shown_at(Activity activity) const {
    EventBuffer other(activity, {});
    other.add(ToolStarted{"1", "Read", "secret input"});
    other.add(ToolCompleted{"1", true, "secret result"});
    other.add(ExecStarted{"2", "make test"});
    other.add(ExecOutput{"2", "stdout", "secret output"});
    other.add(ExecCompleted{.exec_id = "2"});
    return dump_json(encode(on_the_wire(other.whole_report(run)).events));
  }

  RunId run{"run_1"};
  EventBuffer buffer{Activity::output, {}};
  std::int64_t delivered = 0;
  std::string answer;
};

TEST_F(EventBufferTest, JoinsTextThatIsUnsentButNeverChangesWhatWasSent) {
  buffer.add(AssistantDelta{"a"});
  buffer.add(AssistantDelta{"b"});
  const ReportParams first = on_the_wire(buffer.next_report(run));
  buffer.add(AssistantDelta{"c"});
  const ReportParams again = on_the_wire(buffer.next_report(run));

  ASSERT_THAT(first.events, SizeIs(1));
  ASSERT_THAT(again.events, SizeIs(2));
  EXPECT_EQ(again.events[0].payload, first.events[0].payload);
  EXPECT_EQ(deliver(), "abc");
}

TEST_F(EventBufferTest, FitsEveryReportIntoTheSmallestRequestAndCutsBetweenCharacters) {
  std::string text(300'000, '\x01');
  for (int i = 0; i < 20'000; ++i) text += "大";
  buffer.add(AssistantDelta{text});
  buffer.add(ExecStarted{text, text});
  buffer.add(ExecOutput{text, "stdout", text});
  buffer.add(ToolStarted{text, text, text});
  buffer.add(ToolCompleted{text, true, text});

  EXPECT_TRUE(deliver() == text);
}

TEST_F(EventBufferTest, KeepsOnlyTheLatestRewriteThatIsUnsent) {
  buffer.add(AssistantDelta{"sent"});
  buffer.next_report(run);

  for (int i = 0; i < 100; ++i) buffer.add(AssistantDelta{"draft", true});
  buffer.add(AssistantDelta{"final", true});

  const ReportParams report = on_the_wire(buffer.whole_report(run));
  ASSERT_THAT(report.events, SizeIs(2));
  EXPECT_EQ(report.events[0].payload["delta"], "sent");
  EXPECT_EQ(deliver(), "final");
}

TEST_F(EventBufferTest, RefusesTextPastTheAnswersLimitWhichARewriteStartsAgain) {
  buffer = EventBuffer(Activity::none, {.answer_bytes = 4});

  EXPECT_TRUE(buffer.add(AssistantDelta{"abcd"}));
  EXPECT_FALSE(buffer.add(AssistantDelta{"e"}));
  EXPECT_EQ(deliver(), "abcd");
  EXPECT_TRUE(buffer.add(AssistantDelta{"wxyz", true}));
  EXPECT_EQ(deliver(), "wxyz");
}

TEST_F(EventBufferTest, RevealsWhatTheOwnerChose) {
  EXPECT_EQ(shown_at(Activity::none), "[]");
  EXPECT_THAT(shown_at(Activity::commands), HasSubstr("make test"));
  EXPECT_THAT(shown_at(Activity::commands), Not(HasSubstr("secret")));
  for (const char* text : {"secret input", "secret result", "secret output"}) {
    EXPECT_THAT(shown_at(Activity::output), HasSubstr(text));
  }
}

TEST_F(EventBufferTest, SaysWhereItStopsKeepingOutput) {
  buffer.add(ExecOutput{"1", "stdout", std::string(5 * kMiB, 'a')});
  buffer.add(ExecOutput{"1", "stdout", "more"});

  const auto events = on_the_wire(buffer.whole_report(run)).events;
  EXPECT_THAT(events, SizeIs(4 * kMiB / (16 * kKiB)));
  EXPECT_TRUE(events.back().payload["output"].get<std::string>().ends_with("left out]\n"));
}

TEST_F(EventBufferTest, LeavesOutToolsButNotTheAnswerWhileTooManyEventsWait) {
  for (int i = 0; i < 10'100; ++i) buffer.add(ToolStarted{"1", "Read"});
  buffer.add(AssistantDelta{"done"});

  EXPECT_EQ(deliver(), "done");
  EXPECT_EQ(delivered, 10'001);
  buffer.add(ToolStarted{"2", "Read"});
  EXPECT_THAT(on_the_wire(buffer.next_report(run)).events, SizeIs(1));
}

TEST_F(EventBufferTest, GoesOnFromAStoredReport) {
  buffer.add(AssistantDelta{"before "});
  deliver();
  buffer.add(AssistantDelta{"after"});
  const ReportParams stored = on_the_wire(buffer.whole_report(run));

  buffer = EventBuffer(Activity::none, {});
  buffer.restore(stored);

  EXPECT_EQ(deliver(), "before after");
}

TEST_F(EventBufferTest, NeverLeavesOutThatACorrectionWasDelivered) {
  for (const Activity activity : {Activity::none, Activity::output}) {
    EventBuffer full(activity, {});
    for (int i = 0; i < 10'001; ++i) full.add(ExecCompleted{.exec_id = "1"});

    full.add(CorrectionDelivered{{"msg_1"}});

    EXPECT_THAT(full.whole_report(run).events.back().text, HasSubstr("msg_1"));
  }
}

}  // namespace
}  // namespace spoke::node
