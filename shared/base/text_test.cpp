#include "shared/base/text.hpp"

#include "shared/testing/expect.hpp"

namespace spoke {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;

constexpr std::string_view kEveryWidth = "aé€😀z";

TEST(TextDecoder, GivesOnlyWholeCharactersWhenFedAByteAtATime) {
  TextDecoder decoder;
  std::vector<std::string> pieces;
  for (const char byte : kEveryWidth) {
    if (auto text = decoder.feed({&byte, 1}); !text.empty()) pieces.push_back(text);
  }
  EXPECT_THAT(pieces, ElementsAre("a", "é", "€", "😀", "z"));
  EXPECT_EQ(decoder.finish(), "");
}

TEST(TextDecoder, GivesTheSameTextWhereverTheStreamIsCut) {
  for (std::size_t cut = 0; cut <= kEveryWidth.size(); ++cut) {
    TextDecoder decoder;
    std::string text = decoder.feed(kEveryWidth.substr(0, cut));
    text += decoder.feed(kEveryWidth.substr(cut));
    EXPECT_EQ(text, kEveryWidth) << cut;
  }
}

TEST(TextDecoder, MarksACharacterThatNeverEnds) {
  TextDecoder decoder;
  EXPECT_EQ(decoder.feed("ok\xF0\x9F"), "ok");
  EXPECT_EQ(decoder.finish(), "�");
}

TEST(TextDecoder, TurnsAnyPairOfBytesIntoTextAndKeepsWhatFollows) {
  for (int first = 0; first < 256; ++first) {
    for (const int second : {0x00, 0x41, 0x80, 0xA0, 0xBF, 0xC2, 0xE0, 0xF4, 0xFF}) {
      TextDecoder decoder;
      std::string text = decoder.feed(std::string(1, static_cast<char>(first)));
      text += decoder.feed(std::string(1, static_cast<char>(second)));
      text += decoder.feed("!");
      ASSERT_TRUE(is_utf8(text) && text.ends_with('!')) << first << " " << second;
    }
  }
}

TEST(ToText, ReplacesNulSurrogatesAndOverlongForms) {
  EXPECT_EQ(to_text("x\0y"s), "x�y");
  EXPECT_EQ(to_text("x\xFFy"), "x�y");
  EXPECT_EQ(to_text("x\xED\xA0\x80y"), "x�y");
  EXPECT_EQ(to_text("x\xC0\xAFy"), "x�y");
}

TEST(CutText, EndsBetweenCharacters) {
  EXPECT_EQ(cut_text(kEveryWidth, 0), "");
  EXPECT_EQ(cut_text(kEveryWidth, 2), "a");
  EXPECT_EQ(cut_text(kEveryWidth, 9), "aé€");
  EXPECT_EQ(cut_text(kEveryWidth, 10), "aé€😀");
  EXPECT_EQ(cut_text(kEveryWidth, 11), kEveryWidth);
}

TEST(Printable, DisarmsWhatATerminalWouldObey) {
  EXPECT_EQ(printable("\x1B[2Jx\x1B]52;c;aGk=\a"), "x");
  EXPECT_EQ(printable("\x1B[1;31mred\x1B]0;title\x1B\\!"), "red!");
  EXPECT_EQ(printable("\x1B]0;no end\nnext \x1B[3"), "]0;no end\nnext [3");
  EXPECT_EQ(printable("x\ry\b\x7F"), "xy");
  EXPECT_EQ(printable("\xC2\x9BK"), "K");
  EXPECT_EQ(printable("\x9BK"), "�K");
  EXPECT_EQ(printable("x\xE2\x80\xAEy\xE2\x80\xAC"), "xy");
}

TEST(Printable, KeepsLinesTabsAndJoinedEmoji) {
  constexpr std::string_view kText = "one\n\ttwo 👩‍💻 שלום";
  EXPECT_EQ(printable(kText), kText);
  EXPECT_EQ(printable_line("one\r\n\ttwo"), "one  two");
}

TEST(Split, LeavesOutEmptyPieces) {
  EXPECT_THAT(split(", a,, b ,", ", "), ElementsAre("a", "b"));
  EXPECT_THAT(split("", ","), ElementsAre());
}

std::vector<std::string> lines_of(std::string_view bytes, std::size_t piece) {
  std::vector<std::string> lines;
  LineSplitter splitter(5);
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    splitter.feed(bytes.substr(at, piece), [&](std::string_view line, bool whole) {
      lines.push_back(std::string(line) + (whole ? "" : "..."));
    });
  }
  return lines;
}

TEST(LineSplitter, ReportsALongLineOnceAndGoesOnHoweverTheBytesArrive) {
  for (const std::size_t piece : {1U, 3U, 100U}) {
    EXPECT_THAT(lines_of("one\r\n\nfar too long\nfive5\nunfi", piece),
                ElementsAre("one", "", "far t...", "five5"));
  }
}

}  // namespace
}  // namespace spoke
