#include "hub/dispatch/request_json.hpp"

#include "shared/api/frames.hpp"

namespace spoke::hub {

Result<Json> params_in(std::string_view body, const Limits& limits) {
  if (body.empty()) return Json::object();
  SPOKE_CHECK(check_json_values(body, limits.input.json_values));
  return parse_json(body, limits.input.json_depth);
}

Result<std::vector<Json>> frames_in(std::string_view message, const Limits& limits) {
  SPOKE_CHECK(check_json_values(message, limits.input.json_values));
  return parse_frames(message, limits.input.json_depth);
}

}  // namespace spoke::hub
