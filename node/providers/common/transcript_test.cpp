#include "node/providers/common/transcript.hpp"

#include "node/providers/testing/recorded_turn.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

struct TranscriptTest : Test {
  TurnRecord record;
  Transcript transcript{[this](RunEvent event) { record.events.push_back(std::move(event)); }};
};

TEST_F(TranscriptTest, SettlingAddsOnlyWhatWasNotStreamed) {
  transcript.say("one ");
  transcript.settle_message("one two");
  transcript.settle_message("three");

  EXPECT_EQ(record.text(), "one two\n\nthree");
  for (const auto& event : record.events) EXPECT_FALSE(std::get<AssistantDelta>(event).replace);
}

TEST_F(TranscriptTest, AMessageThatWasRestartedIsReplacedAndEarlierOnesStay) {
  transcript.settle_message("first");
  transcript.say("sec");
  transcript.say("second");
  transcript.settle_message("second");

  EXPECT_EQ(record.text(), "first\n\nsecond");
}

TEST_F(TranscriptTest, LongTextComesInSmallValidPieces) {
  std::string text;
  while (text.size() < 100 * kKiB) text += "大";
  transcript.say(text + '\0');

  EXPECT_EQ(record.text(), text + "\uFFFD");
  for (const auto& event : record.events) {
    EXPECT_THAT(std::get<AssistantDelta>(event).delta,
                AllOf(Truly(is_utf8), SizeIs(Le(16 * kKiB))));
  }
}

TEST_F(TranscriptTest, SnapshotsOfOutputBecomeIncrements) {
  transcript.start_exec("1", "count");
  transcript.start_exec("1", "count");
  transcript.show_output("1", "a");
  transcript.show_output("1", "a");
  transcript.show_output("1", "ab");
  transcript.show_output("1", "(cut)");
  transcript.complete_exec("1", 0, false);
  transcript.complete_exec("1", 0, false);

  EXPECT_THAT(record.activity(), ElementsAre("exec.started count", "exec.output a", "exec.output b",
                                             "exec.completed 0"));
}

TEST_F(TranscriptTest, ClosingCompletesWhatIsOpen) {
  transcript.start_tool("1", "Read", "");
  transcript.start_exec("2", "make");
  transcript.close();

  EXPECT_THAT(record.activity(), ElementsAre("tool.started Read", "exec.started make",
                                             "tool.completed failed", "exec.completed none"));
}

TEST_F(TranscriptTest, RefusesToGrowWithoutEnd) {
  for (int i = 0; i < 256; ++i) transcript.start_tool(std::to_string(i), "Read", "");
  EXPECT_THROW(transcript.start_exec("one more", "ls"), std::length_error);
  EXPECT_THROW(transcript.say(std::string(64 * kMiB + 1, 'x')), std::length_error);
}

}  // namespace
}  // namespace spoke::node
