#include "shared/api/frames.hpp"

#include <fmt/core.h>

#include "shared/base/text.hpp"

namespace spoke {
namespace {

struct ErrorBody {
  Error error;
};
BOOST_DESCRIBE_STRUCT(ErrorBody, (), (error))

}  // namespace

std::string response_frame(const Json& id, const Result<Json>& result) {
  if (!result) {
    return fmt::format(R"({{"type":"res","id":{},"ok":false,"error":{}}})", dump_json(id),
                       as_json_text(result.error()).text);
  }
  return fmt::format(R"({{"type":"res","id":{},"ok":true,"payload":{}}})", dump_json(id),
                     dump_json(*result));
}

Result<std::vector<Json>> parse_frames(std::string_view message, std::int64_t max_depth) {
  SPOKE_TRY(json, parse_json(message, max_depth, trim(message).starts_with('[') ? 2 : 1));
  if (json.is_array()) return std::move(json.get_ref<Json::array_t&>());
  std::vector<Json> frames;
  frames.push_back(std::move(json));
  return frames;
}

Result<Json> response_result(Json frame) {
  if (frame.is_object() && frame["ok"] == true) return std::move(frame["payload"]);
  SPOKE_TRY(body, decode_reply<ErrorBody>(frame));
  return fail(body.error);
}

std::string error_body(const Error& error) {
  return as_json_text(ErrorBody{error}).text;
}

Result<Json> http_result(int status, std::string_view body) {
  auto json = parse_json(body);
  if (status == 200 && json) return json;
  if (auto refusal = decode_reply<ErrorBody>(json)) return fail(refusal->error);
  return fail(Errc::unavailable,
              fmt::format("the server answered HTTP {}, and not as Spoke does", status));
}

}  // namespace spoke
