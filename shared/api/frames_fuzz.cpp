#include "shared/api/frames.hpp"

#include "shared/api/messages.hpp"
#include "shared/api/run_events.hpp"
#include "shared/base/codec.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

namespace spoke {
namespace {

using testing::require;

constexpr std::int64_t kDepth = 8;

std::int64_t depth_of(const Json& value) {
  if (!value.is_structured()) return 0;
  std::int64_t deepest = 0;
  for (const Json& item : value) deepest = std::max(deepest, depth_of(item));
  return deepest + 1;
}

template <class T>
void check_decoding(const Json& json) {
  const auto value = decode<T>(json);
  if (!value) return require(value.error().code == Errc::invalid_request, "a mismatch is named");
  const auto written = parse_json(as_json_text(*value).text);
  require(written == encode(*value), "both writers agree");
  const auto again = decode<T>(written);
  require(again && encode(*again) == encode(*value), "a record survives being written and read");
}

void check_frame(const Json& frame) {
  require(depth_of(frame) <= kDepth + 1, "no frame is nested past the limit");
  require(parse_json(as_json_text(frame).text) == frame, "a tree survives being written and read");
  check_decoding<Request>(frame);
  check_decoding<Event>(frame);
  const auto result = response_result(frame);
  const auto relayed = parse_json(response_frame(1, result)).and_then(response_result);
  require(result ? relayed == *result : !relayed && relayed.error().code == result.error().code,
          "an answer survives being passed on");
  if (const auto request = decode<Request>(frame)) check_decoding<SendParams>(request->params);
  if (const auto event = decode<Event>(frame)) {
    check_decoding<Message>(event->payload);
    check_decoding<Run>(event->payload);
    const auto reported = decode_run_event(event->event, event->payload);
    require(!reported || event_name(*reported) == event->event, "a run event keeps its name");
  }
}

void check(std::string_view message) {
  require(parse_json(as_json_text(std::string(message)).text).has_value(),
          "any bytes are written as a valid string");
  const auto frames = parse_frames(message, kDepth);
  if (!frames) return require(is_utf8(frames.error().message), "a refusal can be sent");
  for (const Json& frame : *frames) check_frame(frame);
}

}  // namespace
}  // namespace spoke

SPOKE_FUZZ(spoke::check)
