#include "shared/base/codec.hpp"

#include "shared/api/frames.hpp"
#include "shared/api/run_events.hpp"
#include "shared/testing/expect.hpp"

namespace spoke {
namespace {

using testing::FailsSaying;
using testing::FailsWith;
using testing::must;

struct Part {
  std::int64_t size = 0;
};
BOOST_DESCRIBE_STRUCT(Part, (), (size))

struct Sample {
  ThreadId thread_id;
  std::optional<RunStatus> status;
  std::optional<TimePoint> due_at;
  Nullable<std::string> next_cursor;
  std::vector<Part> parts;
  bool urgent = false;
};
BOOST_DESCRIBE_STRUCT(Sample, (), (thread_id, status, due_at, next_cursor, parts, urgent))

Result<Sample> sample(std::string_view text) {
  return decode<Sample>(parse_json(text));
}

auto refused(const char* words) {
  return FailsSaying(Errc::invalid_request, words);
}

std::string nested(std::size_t depth) {
  return std::string(depth, '[') + std::string(depth, ']');
}

TEST(ParseJson, RefusesNestingPastTheLimit) {
  EXPECT_TRUE(parse_json(nested(64), 64));
  EXPECT_THAT(parse_json(nested(65), 64), refused("depth limit of 64"));
  EXPECT_THAT(parse_json(nested(200'000)), refused("depth limit"));
}

TEST(ParseJson, DoesNotCountBracketsInStrings) {
  EXPECT_TRUE(parse_json(R"(["\"[[[[", "\\", "{{{{"])", 1));
  EXPECT_THAT(parse_json(R"(["]]]]\\", [[]]])", 2), refused("depth limit"));
}

TEST(ParseJson, SaysWhatIsWrongWithoutQuotingTheInput) {
  const auto cut = parse_json(R"({"token": "hunter2)");
  EXPECT_THAT(cut, refused("malformed JSON at byte"));
  EXPECT_THAT(cut, ::testing::Not(refused("hunter2")));
  EXPECT_THAT(parse_json(""), refused("malformed JSON"));
  EXPECT_THAT(parse_json("\"\xFF\""), refused("invalid UTF-8"));
  EXPECT_THAT(parse_json("1e999"), refused("out of range"));
}

TEST(DumpJson, ReplacesInvalidUtf8) {
  EXPECT_EQ(dump_json("x\xFFy"), "\"x�y\"");
}

TEST(Codec, ReadsBackEveryKindOfFieldInCamelCase) {
  constexpr std::string_view kText =
      R"({"dueAt":"2030-01-31T12:00:00.250Z","nextCursor":"c","parts":[{"size":-3}],)"
      R"("status":"timed_out","threadId":"t","urgent":true})";
  EXPECT_EQ(dump_json(encode(must(sample(kText)))), kText);
}

TEST(Codec, LeavesOutAnEmptyOptionalButWritesANullable) {
  EXPECT_EQ(dump_json(encode(must(sample(R"({"threadId":"t","status":null,"extra":1})")))),
            R"({"nextCursor":null,"parts":[],"threadId":"t","urgent":false})");
}

TEST(JsonText, ReadsAsTheEncodedTreeDoes) {
  for (const Sample& each :
       {Sample{}, Sample{{"t"}, RunStatus::timed_out, current_time(), "c,", {{-3}, {4}}, true}}) {
    EXPECT_EQ(must(parse_json(as_json_text(each).text)), encode(each));
  }
  const Json tree = must(parse_json(
      R"({"a\"":[[],{},null,false,-1,18446744073709551615,0.1,","],"b":{"c":"\u0000\\é"}})"));
  EXPECT_EQ(as_json_text(tree).text, dump_json(tree));
}

TEST(JsonText, WritesEveryByteAsTheLibraryDoes) {
  for (int byte = 0; byte < 256; ++byte) {
    const std::string text = std::string(40, 'a') + static_cast<char>(byte) + "z";
    EXPECT_EQ(as_json_text(text).text, dump_json(text));
  }
}

TEST(Codec, NamesTheFieldThatIsWrong) {
  EXPECT_THAT(sample("[]"), refused("the params must be a JSON object"));
  EXPECT_THAT(sample("{}"), refused("`threadId` is required"));
  EXPECT_THAT(sample(R"({"threadId":7})"), refused("`threadId` must be a string"));
  EXPECT_THAT(sample(R"({"threadId":"a\u0000"})"), refused("`threadId` must not hold a NUL"));
  EXPECT_THAT(sample(R"({"thread_id":"t"})"), refused("`thread_id` is spelt `threadId`"));
  EXPECT_THAT(sample(R"({"threadId":"t","status":"x"})"),
              refused("`status` must be one of queued"));
  EXPECT_THAT(sample(R"({"threadId":"t","dueAt":"noon"})"), refused("`dueAt` must be a time"));
  EXPECT_THAT(sample(R"({"threadId":"t","urgent":1})"), refused("`urgent` must be true or false"));
  EXPECT_THAT(sample(R"({"threadId":"t","parts":{}})"), refused("`parts` must be an array"));
  EXPECT_THAT(sample(R"({"threadId":"t","parts":[{}]})"), refused("`parts[].size` is required"));
}

TEST(Codec, NeitherRoundsNorWrapsANumber) {
  EXPECT_THAT(decode<Part>(parse_json(R"({"size":1.9})")), refused("`size` must be a whole"));
  EXPECT_THAT(decode<Part>(parse_json(R"({"size":9223372036854775808})")), refused("too large"));
}

TEST(Frames, AMessageHoldsOneFrameOrMany) {
  EXPECT_EQ(must(parse_frames(R"({"id":"1"})", 2)).size(), 1U);
  EXPECT_EQ(must(parse_frames(R"([{"id":"1"},{"id":"2"}])", 2)).size(), 2U);
}

TEST(Frames, AResponseCarriesItsResultOrItsError) {
  const auto through = [](const Result<Json>& result) {
    return response_result(must(parse_json(response_frame("1", result))));
  };
  EXPECT_EQ(dump_json(must(through(Json("yes")))), R"("yes")");
  EXPECT_THAT(through(fail(Errc::conflict, "taken", "wait")),
              FailsSaying(Errc::conflict, "taken (wait)"));
}

TEST(Frames, AResponseOfAnotherShapeIsAFailure) {
  for (const char* text : {"7", "[]", R"("ok")", "null", R"({"ok":false})"}) {
    EXPECT_THAT(response_result(must(parse_json(text))), FailsWith(Errc::invalid_request)) << text;
  }
}

TEST(Frames, AnHttpAnswerThatIsNotSpokesMayPass) {
  EXPECT_THAT(http_result(403, error_body({.code = Errc::forbidden})), FailsWith(Errc::forbidden));
  EXPECT_THAT(http_result(502, "<html>"), FailsSaying(Errc::unavailable, "502"));
  EXPECT_THAT(http_result(200, "<html>"), FailsWith(Errc::unavailable));
}

TEST(RunEvents, AreDecodedByName) {
  const RunEvent sent = ExecOutput{.exec_id = "e", .stream = "stderr", .output = "oops"};
  const auto received = must(decode_run_event(
      event_name(sent), std::visit([](const auto& each) { return encode(each); }, sent)));
  EXPECT_EQ(std::get<ExecOutput>(received).output, "oops");
  EXPECT_THAT(decode_run_event("run.completed", Json::object()), refused("`event`"));
}

}  // namespace
}  // namespace spoke
